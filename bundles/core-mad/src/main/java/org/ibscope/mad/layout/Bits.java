package org.ibscope.mad.layout;

/** Big-endian numbers at any bit offset. */
final class Bits {
    private Bits() {}

    static void requireWidth(String name, int width) {
        if (width < 1 || width > 64) {
            throw new IllegalArgumentException(name + " must be 1 to 64 bits wide");
        }
    }

    static long max(int width) {
        return -1L >>> (64 - width);
    }

    static long read(byte[] bytes, int offset, int width) {
        long value = 0;
        if (((offset | width) & 7) == 0) {
            // Whole bytes, as most fields are.
            for (int at = offset >> 3, end = at + (width >> 3); at < end; at++) {
                value = (value << 8) | (bytes[at] & 0xff);
            }
            return value;
        }
        for (int at = offset, end = offset + width; at < end; ) {
            int count = Math.min(8 - (at & 7), end - at);
            int shift = 8 - (at & 7) - count;
            value = (value << count) | ((bytes[at >> 3] >> shift) & ((1 << count) - 1));
            at += count;
        }
        return value;
    }

    static void write(Member<?> member, byte[] bytes, int offset, long value) {
        if ((value & ~max(member.width())) != 0) {
            throw new IllegalArgumentException(
                    Long.toUnsignedString(value) + " does not fit the " + member.width() + " bits of " + member);
        }
        if (((offset | member.width()) & 7) == 0) {
            long rest = value;
            for (int first = offset >> 3, at = first + (member.width() >> 3) - 1; at >= first; at--, rest >>>= 8) {
                bytes[at] = (byte) rest;
            }
            return;
        }
        for (int at = offset, end = offset + member.width(); at < end; ) {
            int count = Math.min(8 - (at & 7), end - at);
            int shift = 8 - (at & 7) - count;
            int mask = ((1 << count) - 1) << shift;
            int part = (int) (value >>> (end - at - count)) << shift;
            bytes[at >> 3] = (byte) ((bytes[at >> 3] & ~mask) | (part & mask));
            at += count;
        }
    }

    /** JSON numbers are doubles to most readers, so what is wider than 32 bits goes as its text. */
    static Object json(long value, int width, Format format) {
        return width > 32 ? format.text(value, width) : (Object) value;
    }
}
