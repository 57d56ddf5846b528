package org.ibscope.launcher;

import java.util.Map;
import org.ibscope.caller.ServiceHost;

/**
 * What a command takes from a service that cannot run it, so that it still reaches the service's subnet and state.
 *
 * @param device the service's -C, or empty
 * @param port its -P, or 0
 * @param state its state folder; empty if the command keeps its own
 */
record Handover(String device, String port, String state) {
    static final Handover NOTHING = new Handover("", "0", "");

    static Handover decode(String text) {
        String[] parts = text.split(" ", 3);
        return parts.length == 3 ? new Handover(parts[0], parts[1], parts[2]) : NOTHING;
    }

    String encode() {
        return String.join(" ", device, port, state);
    }

    Map<String, String> localPort() {
        return Map.of(ServiceHost.DEVICE, device, ServiceHost.PORT, port);
    }
}
