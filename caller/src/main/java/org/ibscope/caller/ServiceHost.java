package org.ibscope.caller;

import java.io.IOException;

/** The process of a service, as its command sees it. */
public interface ServiceHost {
    /** Names of the settings that hold the service's -C and -P. */
    String DEVICE = "ibscope.service.device", PORT = "ibscope.service.port";

    /**
     * Opens the socket, unless it is open.
     *
     * @param device the -C of clients that give none; empty if the service has none
     * @param port the same for -P; 0 if it has none
     */
    void takeClients(String device, int port) throws IOException;

    /** The command's bundle, or one that it needs, went while it ran or was not there. */
    void lostCommand(boolean whileItRan);
}
