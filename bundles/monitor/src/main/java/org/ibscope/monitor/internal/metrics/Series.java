package org.ibscope.monitor.internal.metrics;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Some metrics, ready to be written in Prometheus's text format. */
@FunctionalInterface
interface Series {
    void write(OutputStream out) throws IOException;

    /** Renders now what will be written many times. */
    static Series rendered(Series series) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            series.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        byte[] bytes = text.toByteArray();
        // The JDK's server keeps a buffer of twice the largest write for as long as a connection lasts.
        int piece = 1 << 16;
        return out -> {
            for (int at = 0; at < bytes.length; at += piece) {
                out.write(bytes, at, Math.min(piece, bytes.length - at));
            }
        };
    }
}
