package org.ibscope.jobs.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * Finds the lines of a stream that hold one of some texts. It works on bytes in one pass, since decoding every line is
 * several times too slow without the optimising compiler, which the launcher turns off.
 */
final class MarkedLines {
    /** How much of a line is handed over, on each side of its marker. */
    private static final int REACH = 1024;

    private static final int BLOCK = 1 << 16;
    private static final long ONES = 0x0101010101010101L, LOW_BITS = ONES * 0x7f;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[][] markers;
    /** By the hash of four bytes at a marker's first four offsets, so that only every fourth position needs a look. */
    private final boolean[] isInMarker = new boolean[1 << 14];

    private final byte[] buffer = new byte[BLOCK + 2 * REACH];
    private long line = 1;

    private MarkedLines(List<String> texts) {
        markers = texts.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
        for (byte[] marker : markers) {
            for (int offset = 0; offset < 4; offset++) {
                isInMarker[
                        hash(ByteBuffer.wrap(marker)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .getInt(offset))] = true;
            }
        }
    }

    /** Hands over each with its number. A carriage return, as from a progress bar, ends a line but does not count one. */
    static void read(InputStream in, List<String> markers, ObjLongConsumer<String> reader) throws IOException {
        new MarkedLines(markers).read(in, reader);
    }

    private void read(InputStream in, ObjLongConsumer<String> reader) throws IOException {
        int at = 0, size = 0;
        while (true) {
            size += in.readNBytes(buffer, size, buffer.length - size);
            boolean isLast = size < buffer.length;
            int limit = isLast ? size : size - REACH;
            while ((at = nextMarker(at, limit, size)) < limit) {
                int start = lineStart(at), end = lineEnd(at, Math.min(size, at + REACH));
                reader.accept(new String(buffer, start, end - start, UTF_8), line);
                at = end;
            }
            if (isLast) {
                return;
            }
            int dropped = limit - REACH;
            System.arraycopy(buffer, dropped, buffer, 0, size - dropped);
            at -= dropped;
            size -= dropped;
        }
    }

    private int lineStart(int marker) {
        byte[] bytes = buffer;
        int at = marker, first = Math.max(0, marker - REACH);
        while (at - 8 >= first && !hasControl((long) WORDS.get(bytes, at - 8))) {
            at -= 8;
        }
        while (at > first && !endsLine(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    private int lineEnd(int marker, int limit) {
        byte[] bytes = buffer;
        int at = marker;
        while (at + 8 <= limit && !hasControl((long) WORDS.get(bytes, at))) {
            at += 8;
        }
        while (at < limit && !endsLine(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Whether one of eight bytes is below 14, as those that end a line are. */
    private static boolean hasControl(long word) {
        return ((word - ONES * 14) & ~word & ~LOW_BITS) != 0;
    }

    /** Where the next marker starts, or at least {@code limit}. It counts the lines that it passes, eight bytes at a time. */
    private int nextMarker(int from, int limit, int size) {
        byte[] bytes = buffer;
        boolean[] table = isInMarker;
        long lines = 0;
        int at = from, found = -1;
        for (; at + 8 <= limit; at += 8) {
            long word = (long) WORDS.get(bytes, at);
            if (table[hash((int) word)] || table[hash((int) (word >>> 32))]) {
                found = firstMarker(Math.max(from, at - 3), at + 5, size);
                if (found >= 0) {
                    break;
                }
            }
            // A byte that was a line feed becomes 1, and any other 0. The product adds them up in its top byte.
            long rest = word ^ (ONES * '\n');
            lines += ((~(((rest & LOW_BITS) + LOW_BITS) | rest | LOW_BITS) >>> 7) * ONES) >>> 56;
        }
        if (found < 0) {
            found = firstMarker(Math.max(from, at - 3), limit, size);
        }
        int end = found < 0 ? Math.max(from, limit) : found;
        for (; at < end; at++) {
            lines += bytes[at] == '\n' ? 1 : 0;
        }
        line += lines;
        return end;
    }

    private int firstMarker(int from, int limit, int size) {
        for (int at = from; at < limit; at++) {
            if (startsMarker(at, size)) {
                return at;
            }
        }
        return -1;
    }

    private boolean startsMarker(int at, int size) {
        for (byte[] marker : markers) {
            if (marker[0] == buffer[at]
                    && Arrays.equals(buffer, at, Math.min(size, at + marker.length), marker, 0, marker.length)) {
                return true;
            }
        }
        return false;
    }

    private static int hash(int fourBytes) {
        return (fourBytes * 0x9e3779b1) >>> 18;
    }

    private static boolean endsLine(byte each) {
        return each == '\n' || each == '\r';
    }
}
