package org.ibscope.replay.internal;

import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;

/**
 * Something that a transport was asked about its host. A note has this, and a {@code value} or an {@code error}.
 *
 * @param device null, with port 0, if it is not about one
 */
record Question(String call, @Nullable String device, int port) {
    static final Question DEVICES = new Question("devices", null, 0),
            NAMES = new Question("deviceNames", null, 0),
            FABRIC_PORTS = new Question("fabricPorts", null, 0);
    static final String CHOOSE = "choose", CHOOSE_ACCESSIBLE = "chooseAccessible", FACTS = "driverFacts", OPEN = "open";

    static Question about(String call, LocalPort port) {
        return new Question(call, port.device(), port.number());
    }

    static Question read(JsonInput note) {
        return new Question(
                note.get("call").text(),
                note.get("device").optional().map(HostJson::text).orElse(null),
                note.get("port").number(255));
    }

    Json json() {
        return Json.object().put("call", call).put("device", device).put("port", port);
    }
}
