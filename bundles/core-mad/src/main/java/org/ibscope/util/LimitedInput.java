package org.ibscope.util;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;

/** A user's file on its way in. It holds all the limits, which docs/commands/files.md states, and stops at the first that is passed. */
final class LimitedInput extends InputStream {
    private static final long MIB = 1 << 20, GIB = 1 << 30;

    /** The topology of 40,000 hosts has 500,000 lines in 22 MB. */
    private static final Limits TEXT = new Limits(256 * MIB, 4_000_000, 1 << 16);

    private static final Limits BINARY = new Limits(TEXT.bytes, Long.MAX_VALUE, Long.MAX_VALUE);

    /** A snapshot is one line. In format 1, that of 40,000 hosts has 556 MB, and their tables add 200 MB. */
    private static final Limits JSON = new Limits(GIB, Long.MAX_VALUE, Long.MAX_VALUE);

    /** Forwarding tables, which are never held whole: a line for each switch and LID. */
    private static final Limits STREAMED = new Limits(64 * GIB, Long.MAX_VALUE, TEXT.lineBytes);

    private static final String GZIP = "1f8b08";

    /** What people give in place of text, by how it begins in hex. */
    private static final Map<String, String> FOREIGN = Map.of(
            GZIP,
            "compressed: unpack it first, or give <(zcat FILE)",
            "425a6839314159",
            "compressed: unpack it first, or give <(bzcat FILE)",
            "fd377a585a00",
            "compressed: unpack it first, or give <(xzcat FILE)",
            "28b52ffd",
            "compressed: unpack it first, or give <(zstdcat FILE)",
            "504b0304",
            "a zip archive or an office document: unpack it, or save it as CSV or plain text",
            "d0cf11e0a1b11ae1",
            "an office document: save it as CSV or plain text",
            "7b5c727466",
            "rich text: save it as plain text",
            "255044462d",
            "a PDF document, not plain text");

    private static final int START_BYTES = 512, SIGNATURE_BYTES = 8;

    private record Limits(long bytes, long lines, long lineBytes) {}

    final Encoding encoding;
    private final Path file;
    private final InputStream in;
    private final Limits limits;
    private long bytes;
    private long lineStart;
    private long feeds;
    private long returns;

    /**
     * Its caller closes {@code source}.
     *
     * @param size 0 if it is not known, as for a pipe
     */
    LimitedInput(Path file, InputStream source, long size, boolean streamed) throws IOException {
        this.file = file;
        byte[] start = source.readNBytes(START_BYTES);
        InputStream whole = rejoined(start, source);
        // Of all compressed files only JSON is read, for snapshots. The limits hold for what it unpacks to.
        if (!streamed && signature(start).startsWith(GZIP)) {
            InputStream unpacked = new GzipInput(whole);
            byte[] inner = unpacked.readNBytes(START_BYTES);
            if (JsonInput.isObject(UserFiles.text(inner))) {
                start = inner;
                whole = rejoined(inner, unpacked);
            }
        }
        in = whole;
        String signature = signature(start);
        for (Map.Entry<String, String> kind : FOREIGN.entrySet()) {
            if (signature.startsWith(kind.getKey())) {
                throw new InputException(file + " is " + kind.getValue());
            }
        }
        encoding = Encoding.of(start);
        String text = encoding.decode(start);
        // Zeros from the very start are no format, but a hole or a device.
        int zero = text.indexOf('\0');
        limits = streamed
                ? STREAMED
                : JsonInput.isObject(text) ? JSON : zero > 0 && zero < SIGNATURE_BYTES ? BINARY : TEXT;
        requireSize(size);
    }

    private static InputStream rejoined(byte[] start, InputStream rest) {
        // A terminal would wait for a second end of input.
        return new SequenceInputStream(
                new ByteArrayInputStream(start), start.length < START_BYTES ? nullInputStream() : rest);
    }

    private static String signature(byte[] start) {
        return HexFormat.of().formatHex(start, 0, Math.min(start.length, SIGNATURE_BYTES));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        if (limits.lineBytes < Long.MAX_VALUE) {
            for (int i = 0; i < count; i++) {
                byte value = buffer[offset + i];
                if (value == '\n' || value == '\r') {
                    requireLine(bytes + i);
                    lineStart = bytes + i + 1;
                    feeds += value == '\n' ? 1 : 0;
                    returns += value == '\r' ? 1 : 0;
                }
            }
        }
        bytes += Math.max(0, count);
        requireLine(bytes);
        requireSize(bytes);
        return count;
    }

    private void requireLine(long end) {
        long number = Math.max(feeds, returns) + 1;
        if (end - lineStart > limits.lineBytes) {
            throw new InputException(file + ", line " + number + ": it is longer than " + (limits.lineBytes >> 10)
                    + " KiB, so this is not the text that was expected");
        }
        if (number - 1 > limits.lines) {
            throw new InputException("cannot read " + file + ": it has more than " + Text.count(limits.lines, "line"));
        }
    }

    private void requireSize(long size) {
        if (size > limits.bytes) {
            throw new InputException("cannot read " + file + ": it is larger than "
                    + (limits.bytes < GIB ? limits.bytes / MIB + " MiB" : limits.bytes / GIB + " GiB"));
        }
    }
}
