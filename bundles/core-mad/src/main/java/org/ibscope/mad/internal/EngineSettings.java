package org.ibscope.mad.internal;

import java.util.Objects;
import java.util.function.Function;
import org.ibscope.mad.Request;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * What a site can set about the engine.
 *
 * @param timeoutMillis 0 unless the site has set one
 * @param writes whether the write gate is open
 */
record EngineSettings(
        int smpWindow, int generalWindow, int nodeWindow, int timeoutMillis, boolean writes, WriteLog log) {
    private static final int USUAL_MILLIS = 1000, BRIEF_MILLIS = 200;

    /** For a request whose session has no timeout of its own. */
    int timeoutMillis(Request<?> request) {
        return timeoutMillis > 0 ? timeoutMillis : request.isBrief() ? BRIEF_MILLIS : USUAL_MILLIS;
    }

    /** Reads the {@code ibscope.*} framework properties. */
    static EngineSettings of(Function<String, @Nullable String> properties) {
        return new EngineSettings(
                number(properties, "ibscope.window.smp", 8),
                number(properties, "ibscope.window.general", 64),
                number(properties, "ibscope.window.node", 2),
                number(properties, "ibscope.timeout", 0),
                Objects.requireNonNullElse(properties.apply("ibscope.writes"), "true")
                        .equals("true"),
                WriteLog.of(properties));
    }

    private static int number(Function<String, @Nullable String> properties, String name, int fallback) {
        String text = properties.apply(name);
        return text == null ? fallback : Numbers.parseInt(name, text, 1, Integer.MAX_VALUE);
    }
}
