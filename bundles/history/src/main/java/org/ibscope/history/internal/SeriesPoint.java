package org.ibscope.history.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * What one series did at one port in a stretch of time.
 *
 * @param low NaN for a series of which only peaks matter
 */
record SeriesPoint(int series, int port, double low, double mean, double high) {
    /** Joins the samples of a longer stretch, each with the weight of its own. */
    static final class Sum {
        private double low = Double.POSITIVE_INFINITY, high = Double.NEGATIVE_INFINITY, total, weight;

        void add(double lowest, double mean, double highest, double share) {
            low = Math.min(low, lowest);
            high = Math.max(high, highest);
            total += mean * share;
            weight += share;
        }

        SeriesPoint of(int series, int port) {
            return new SeriesPoint(series, port, low, total / weight, high);
        }
    }

    /**
     * A node's samples as bytes. Each is its series times 4 plus the number of its values, as a varint; its port; and the values: one if
     * all are equal, or else the mean, the high and perhaps the low. A value is the first three bytes of a float.
     */
    static byte[] encode(Collection<SeriesPoint> samples) {
        ByteBuffer out = ByteBuffer.allocate(15 * samples.size());
        for (SeriesPoint sample : samples) {
            int count = !Double.isNaN(sample.low) ? (bits(sample.low) == bits(sample.high) ? 1 : 3) : 2;
            int head = 4 * sample.series + count;
            for (; head >= 0x80; head >>>= 7) {
                out.put((byte) (head | 0x80));
            }
            out.put((byte) head).put((byte) sample.port);
            for (int i = 0; i < count; i++) {
                int bits = bits(i == 0 ? sample.mean : i == 1 ? sample.high : sample.low);
                out.putShort((short) (bits >> 8)).put((byte) bits);
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private static int bits(double value) {
        return (Float.floatToIntBits((float) Math.max(-1e38, Math.min(1e38, value))) + 0x80) >>> 8;
    }

    /** A row that breaks off gives the samples before the break. */
    static List<SeriesPoint> decode(byte[] bytes) {
        return decode(bytes, -1, Double.NEGATIVE_INFINITY);
    }

    /** Only the samples of one series, or with -1 of all, whose peak is at least some value. It is quick to skip the others. */
    static List<SeriesPoint> decode(byte[] bytes, int series, double lowestPeak) {
        List<SeriesPoint> samples = new ArrayList<>();
        for (int at = 0; at < bytes.length; ) {
            int head = 0;
            for (int shift = 0, next = 0x80; next >= 0x80 && at < bytes.length; shift += 7) {
                next = bytes[at++] & 0xff;
                head |= (next & 0x7f) << shift;
            }
            int count = head & 3;
            if (count == 0 || bytes.length - at < 1 + 3 * count) {
                break;
            }
            if (series < 0 || series == head >>> 2) {
                double high = value(bytes, at + (count > 1 ? 4 : 1));
                if (high >= lowestPeak) {
                    samples.add(new SeriesPoint(
                            head >>> 2,
                            bytes[at] & 0xff,
                            count == 1 ? high : count == 2 ? Double.NaN : value(bytes, at + 7),
                            value(bytes, at + 1),
                            high));
                }
            }
            at += 1 + 3 * count;
        }
        return samples;
    }

    private static double value(byte[] bytes, int at) {
        return Float.intBitsToFloat((bytes[at] << 24) | ((bytes[at + 1] & 0xff) << 16) | ((bytes[at + 2] & 0xff) << 8));
    }
}
