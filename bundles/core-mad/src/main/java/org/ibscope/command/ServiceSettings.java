package org.ibscope.command;

import java.util.Optional;
import java.util.function.Supplier;
import org.osgi.annotation.versioning.ProviderType;

/** What serve hands down to the commands of its clients. */
@ProviderType
public interface ServiceSettings {
    /** For serve: offers something that it has read, such as its plan, for as long as it runs. */
    <T> void offer(Class<T> type, Supplier<T> latest);

    /**
     * For serve, once it has made its offers and holds the state folder: opens the socket.
     *
     * @param device the -C of clients that give none; empty if the service has none
     * @param port the same for -P; 0 if it has none
     */
    void takeClients(String device, int port);

    /** What serve offers. Empty for a command that is not run for a client. */
    <T> Optional<T> offered(Class<T> type);
}
