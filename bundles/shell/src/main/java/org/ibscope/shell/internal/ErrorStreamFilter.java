package org.ibscope.shell.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * A script's standard error. It drops the exceptions that Gogo's own commands print when they are stopped, and shows
 * the trace of {@code set -x} without the calls that {@link ScriptRewriter} adds.
 */
final class ErrorStreamFilter extends OutputStream {
    private static final Pattern STOPPED =
            Pattern.compile("\\w+: java\\.[a-z.]+(Interrupted|Closed)\\w*Exception.*\\s*");

    private static final Pattern ADDED_CALL = Pattern.compile("\\++ ?\\.(word|assign) ");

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
        String text = new String(bytes, offset, length, StandardCharsets.UTF_8);
        if (text.startsWith("+")) {
            if (!ADDED_CALL.matcher(text).lookingAt()) {
                err.write(ScriptRewriter.restore(text).getBytes(StandardCharsets.UTF_8));
            }
        } else if (!STOPPED.matcher(text).matches()) {
            err.write(bytes, offset, length);
        }
        err.flush();
    }
}
