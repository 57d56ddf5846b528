package org.ibscope.monitor.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.ibscope.mad.Guid;

/**
 * One counter of many ports. These are a million lines on a large fabric, whose labels do not change between scans, so
 * they are written without the Prometheus client, which would make and escape each anew.
 */
final class PortCounts implements Series {
    private static final byte[] ZERO = "0.0\n".getBytes(UTF_8);
    private static final int CHUNK = 1 << 16, LONGEST_LINE = 256;

    private final String name;
    private final String help;
    private final List<byte[]> labels;
    private final double[] values;

    /**
     * With no values yet.
     *
     * @param name without {@code _total}
     * @param help with nothing to escape
     * @param labels from {@link #labels}, for each row
     */
    PortCounts(String name, String help, List<byte[]> labels) {
        this.name = name + "_total";
        this.help = help;
        this.labels = labels;
        values = new double[labels.size()];
        Arrays.fill(values, Double.NaN);
    }

    /** What stands between the name and the value. It takes only numbers, which need no escaping. Plane 0 is none. */
    static byte[] labels(Guid guid, int port, int plane) {
        return ("{guid=\"" + guid + (plane == 0 ? "" : "\",plane=\"" + plane) + "\",port=\"" + port + "\"} ")
                .getBytes(UTF_8);
    }

    /** NaN stands for a series that is absent. */
    void set(int row, double value) {
        values[row] = value;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void write(OutputStream out) throws IOException {
        if (Arrays.stream(values).allMatch(Double::isNaN)) {
            return;
        }
        out.write(("# HELP " + name + " " + help + "\n# TYPE " + name + " counter\n").getBytes(UTF_8));
        byte[] start = name.getBytes(UTF_8);
        ByteBuffer lines = ByteBuffer.wrap(new byte[CHUNK + LONGEST_LINE]);
        for (int row = 0; row < values.length; row++) {
            if (!Double.isNaN(values[row])) {
                lines.put(start)
                        .put(labels.get(row))
                        .put(values[row] == 0 ? ZERO : (values[row] + "\n").getBytes(UTF_8));
            }
            if (lines.position() >= CHUNK || row == values.length - 1) {
                out.write(lines.array(), 0, lines.position());
                lines.clear();
            }
        }
    }
}
