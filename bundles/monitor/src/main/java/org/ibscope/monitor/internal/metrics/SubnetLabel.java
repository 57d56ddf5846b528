package org.ibscope.monitor.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Set;

/** Passes one metric's text on, subnet after subnet. Each series gets the subnet's label, and the metric is described only once. */
final class SubnetLabel extends OutputStream {
    private final OutputStream out;
    private final ByteArrayOutputStream rest = new ByteArrayOutputStream();
    private final Set<String> comments = new HashSet<>();
    private String label = "";

    SubnetLabel(OutputStream out) {
        this.out = out;
    }

    /** What is written from now on is of this subnet. */
    SubnetLabel of(String subnet) {
        label = "subnet=\"" + subnet.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        return this;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int start = offset;
        for (int at = offset; at < offset + length; at++) {
            if (bytes[at] == '\n') {
                rest.write(bytes, start, at + 1 - start);
                out.write(labelled(rest.toString(UTF_8)).getBytes(UTF_8));
                rest.reset();
                start = at + 1;
            }
        }
        rest.write(bytes, start, offset + length - start);
    }

    private String labelled(String line) {
        if (line.startsWith("#")) {
            return comments.add(line) ? line : "";
        }
        int brace = line.indexOf('{'), blank = line.indexOf(' ');
        return brace >= 0 && brace < blank
                ? line.substring(0, brace + 1) + label + ',' + line.substring(brace + 1)
                : line.substring(0, blank) + '{' + label + '}' + line.substring(blank);
    }
}
