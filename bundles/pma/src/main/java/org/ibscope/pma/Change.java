package org.ibscope.pma;

import java.time.Duration;
import java.util.OptionalDouble;
import org.ibscope.mad.pm.Counter;

/**
 * What a counter did between two readings.
 *
 * @param gain how much it grew, unsigned; 0 unless {@code kind} is COUNTED
 */
public record Change(Counter counter, Kind kind, long gain, Duration elapsed) {
    /** A data counter counts words of this size, whatever the link's width. */
    public static final int WORD_BYTES = 4;

    /** Whether the readings give a rate. */
    public enum Kind {
        COUNTED,
        /** It is stuck at its maximum, so what it missed is unknown. */
        SATURATED,
        /** It is lower than before: somebody cleared it. */
        RESET
    }

    /** Bytes a second for a data counter, and counts a second for another. Empty unless it was counted. */
    public OptionalDouble perSecond() {
        double amount = gain >= 0 ? gain : gain + 0x1p64;
        return kind == Kind.COUNTED && !elapsed.isZero()
                ? OptionalDouble.of(amount * (counter.isData() ? WORD_BYTES : 1) * 1e9 / elapsed.toNanos())
                : OptionalDouble.empty();
    }
}
