package org.ibscope.shell.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** A script's standard error, without the names of exceptions that Gogo's own commands print when they are stopped. */
final class ErrorStreamFilter extends OutputStream {
    private static final Pattern STOPPED =
            Pattern.compile("\\w+: java\\.[a-z.]+(Interrupted|Closed)\\w*Exception.*\\s*");

    private final OutputStream err;

    ErrorStreamFilter(OutputStream err) {
        this.err = err;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (!STOPPED.matcher(new String(bytes, offset, length, StandardCharsets.UTF_8))
                .matches()) {
            err.write(bytes, offset, length);
            err.flush();
        }
    }
}
