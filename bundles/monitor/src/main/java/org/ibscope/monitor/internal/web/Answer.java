package org.ibscope.monitor.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.ibscope.util.Json;

/** What a request gets. The body is made as it is sent. */
record Answer(int status, String type, Body body) {
    static final String JSON = "application/json";

    @FunctionalInterface
    interface Body {
        void write(OutputStream out) throws IOException;
    }

    static Answer text(int status, String type, String text) {
        return new Answer(status, type + "; charset=utf-8", out -> out.write(text.getBytes(UTF_8)));
    }

    static Answer refusal(int status, String reason) {
        return text(status, "text/plain", reason + "\n");
    }

    static Answer json(Json json) {
        return new Answer(200, JSON, out -> out.write((json.line() + "\n").getBytes(UTF_8)));
    }
}
