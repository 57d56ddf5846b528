package org.ibscope.monitor.internal.metrics;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Some metrics, ready to be written in Prometheus's text format. */
@FunctionalInterface
interface Series {
    void write(OutputStream out) throws IOException;

    /** Renders now what will be written many times, and keeps it compressed. */
    static Series rendered(Series series) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream text =
                new BufferedOutputStream(new DeflaterOutputStream(packed, deflater, 1 << 16), 1 << 16)) {
            series.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        byte[] bytes = packed.toByteArray();
        return out -> {
            try (InputStream text = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
                text.transferTo(out);
            }
        };
    }
}
