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

/** One metric's series, ready to be written in Prometheus's text format. */
interface Series {
    /** The one metric's, as it is written. */
    String name();

    void write(OutputStream out) throws IOException;

    @FunctionalInterface
    interface Lines {
        void write(OutputStream out) throws IOException;
    }

    static Series of(String name, Lines lines) {
        return new Series() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public void write(OutputStream out) throws IOException {
                lines.write(out);
            }
        };
    }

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
        return of(series.name(), out -> {
            try (InputStream text = new InflaterInputStream(new ByteArrayInputStream(bytes))) {
                text.transferTo(out);
            }
        });
    }
}
