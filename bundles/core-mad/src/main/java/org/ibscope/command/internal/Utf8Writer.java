package org.ibscope.command.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;

/** Encodes strings as they are. OutputStreamWriter first widens each to chars, which is slow without the full compiler. */
final class Utf8Writer extends Writer {
    private final OutputStream out;

    /** The first half of a character whose second is yet to come, or nothing. */
    private String held = "";

    Utf8Writer(OutputStream out) {
        this.out = out;
    }

    @Override
    public void write(String text, int offset, int length) throws IOException {
        String part = text.substring(offset, offset + length);
        String all = held.isEmpty() ? part : held + part;
        int end = all.length();
        if (end > 0 && Character.isHighSurrogate(all.charAt(end - 1))) {
            end--;
        }
        held = all.substring(end);
        out.write(all.substring(0, end).getBytes(UTF_8));
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        write(new String(text, offset, length), 0, length);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
