package org.ibscope.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** How a file's text is encoded, and how many bytes its byte order mark takes. */
record Encoding(Charset charset, int markBytes) {
    /** What a mark announces; UTF-16 where every other byte is zero; or else UTF-8. */
    static Encoding of(byte[] start) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(new ByteArrayInputStream(start))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get()) {
            if (in.hasBOM()) {
                return new Encoding(
                        Charset.forName(in.getBOMCharsetName()), in.getBOM().length());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        boolean wide = start.length > 3 && (start[0] == 0) != (start[1] == 0) && (start[2] == 0) != (start[3] == 0);
        return new Encoding(!wide ? UTF_8 : start[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE, 0);
    }

    /** A byte that is no UTF-8 is taken for Windows-1252, in which spreadsheets and old editors save. */
    String decode(byte[] bytes) {
        String text = new String(bytes, markBytes, bytes.length - markBytes, charset);
        if (!charset.equals(UTF_8) || text.indexOf('\ufffd') < 0) {
            return text;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).position(markBytes);
        CharBuffer out = CharBuffer.allocate(bytes.length);
        CharsetDecoder strict = UTF_8.newDecoder();
        Charset windows = Charset.forName("windows-1252");
        while (strict.decode(in, out, true).isError()) {
            out.put(new String(new byte[] {in.get()}, windows));
        }
        return out.flip().toString();
    }
}
