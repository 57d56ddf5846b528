package org.ibscope.shell.internal;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.ibscope.util.Numbers;

/** The built-in tail, for the lines of one input. Gogo's misreads +N, and miscounts if the last line has no line end. */
final class Tail {
    private Tail() {}

    /** @param count N for the last N lines, or +N for all from line N */
    static void print(TextInput input, String count, PrintStream out) throws IOException {
        boolean fromStart = count.startsWith("+");
        int lines =
                Numbers.parseInt("the number of lines", count.replaceFirst("^[-+]?0*(?=.)", ""), 0, Integer.MAX_VALUE);
        Deque<byte[]> last = new ArrayDeque<>();
        try (InputStream in = new BufferedInputStream(input.open())) {
            long number = 0;
            for (byte[] line = readLine(in); line.length > 0 && !out.checkError(); line = readLine(in)) {
                if (!fromStart) {
                    last.add(line);
                    if (last.size() > lines) {
                        last.remove();
                    }
                } else if (++number >= lines) {
                    out.writeBytes(line);
                }
            }
        }
        last.forEach(out::writeBytes);
    }

    /** With its line end, as it is. Empty at the end of the input. */
    private static byte[] readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            line.write(next);
            if (next == '\n') {
                break;
            }
        }
        return line.toByteArray();
    }
}
