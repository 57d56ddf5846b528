package org.ibscope.nodecheck.internal;

import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.pm.Counter;
import org.jspecify.annotations.Nullable;

/**
 * How much an error counter may grow. The limit is a rate, so that it does not depend on how often node-check runs.
 *
 * @param burst how far the count may be ahead of {@code perHour}
 */
record ErrorLimit(long burst, double perHour) {
    private static final double DAILY = 1.0 / 24;

    static ErrorLimit of(Counter counter, @Nullable LinkRate rate, boolean isFarEnd) {
        return switch (counter) {
            case SYMBOL_ERRORS, RCV_ERRORS -> new ErrorLimit(10, Math.max(10, bitErrorsPerHour(rate)));
            case LINK_RECOVERIES -> new ErrorLimit(2, 2);
            // The host's end counts each real flap too, and forgets its own restarts.
            case LINK_DOWNED -> isFarEnd ? new ErrorLimit(LinkErrors.DOWNS_OF_A_RESTART, 2) : new ErrorLimit(0, DAILY);
            // These count only once errors have passed a limit in the port.
            default -> new ErrorLimit(0, DAILY);
        };
    }

    /** From HDR on, NVIDIA allows far less than the specification. */
    private static double bitErrorsPerHour(@Nullable LinkRate rate) {
        LinkSpeed speed = rate == null ? null : rate.speed();
        return rate == null || speed == null || speed.compareTo(LinkSpeed.HDR) >= 0
                ? 0
                : rate.signalBytesPerSecond().orElse(0) * Byte.SIZE * 3600 * LinkErrors.BIT_ERROR_RATE;
    }
}
