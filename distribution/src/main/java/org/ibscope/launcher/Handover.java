package org.ibscope.launcher;

import java.util.HashMap;
import java.util.Map;
import org.ibscope.caller.ServiceHost;

/**
 * What a command takes from a service that cannot run it, so that it still reaches the service's subnet and state.
 *
 * @param device the service's -C, or empty
 * @param port its -P, or 0
 * @param state its state folder; empty if the command keeps its own
 * @param settings framework properties for a run that records, which has them unless it has its own
 */
record Handover(String device, String port, String state, Map<String, String> settings) {
    Handover(String device, String port, String state) {
        this(device, port, state, Map.of());
    }

    static final Handover NOTHING = new Handover("", "0", "");

    static Handover decode(String text) {
        String[] fields = text.split("\t(?=ibscope\\.)", -1), parts = fields[0].split(" ", 3);
        Map<String, String> settings = new HashMap<>();
        for (int i = 1; i < fields.length; i++) {
            String[] setting = fields[i].split("=", 2);
            settings.put(setting[0], setting.length == 2 ? setting[1] : "");
        }
        return parts.length == 3 ? new Handover(parts[0], parts[1], parts[2], settings) : NOTHING;
    }

    String encode() {
        StringBuilder text = new StringBuilder(String.join(" ", device, port, state));
        settings.forEach(
                (name, value) -> text.append('\t').append(name).append('=').append(value));
        return text.toString();
    }

    Map<String, String> localPort() {
        return Map.of(ServiceHost.DEVICE, device, ServiceHost.PORT, port);
    }
}
