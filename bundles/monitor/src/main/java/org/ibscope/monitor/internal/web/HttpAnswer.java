package org.ibscope.monitor.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.ibscope.util.Json;

/** What a request gets. The body is made as it is sent. */
record HttpAnswer(int status, String type, Body body) {
    static final String JSON = "application/json";

    @FunctionalInterface
    interface Body {
        void write(OutputStream out) throws IOException;
    }

    static HttpAnswer text(int status, String type, String text) {
        return new HttpAnswer(status, type + "; charset=utf-8", out -> out.write(text.getBytes(UTF_8)));
    }

    static HttpAnswer refusal(int status, String reason) {
        return text(status, "text/plain", reason + "\n");
    }

    static HttpAnswer json(Json json) {
        return new HttpAnswer(200, JSON, out -> out.write((json.line() + "\n").getBytes(UTF_8)));
    }
}
