package org.ibscope.nodecheck.internal;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.pm.Counter;
import org.jspecify.annotations.Nullable;

/**
 * How much an error counter may grow. The limit is a rate, so that it does not depend on how often node-check runs.
 *
 * @param burst how far the count may be ahead of {@code perHour}
 * @param suspectTotal a total that does not pass until it is known to be old
 */
record ErrorLimit(long burst, double perHour, long suspectTotal) {
    static final Set<Counter> COUNTERS = Collections.unmodifiableSet(EnumSet.of(
            Counter.SYMBOL_ERRORS,
            Counter.LINK_RECOVERIES,
            Counter.LINK_DOWNED,
            Counter.RCV_ERRORS,
            Counter.LINK_INTEGRITY_ERRORS,
            Counter.BUFFER_OVERRUNS));

    /** How often a reboot, or a reload of the driver, takes a link down. */
    static final int DOWNS_OF_A_RESTART = 2;

    /** What the specification allows a link. From HDR on, NVIDIA allows far less. */
    private static final double BIT_ERROR_RATE = 1e-12;

    private static final double DAILY = 1.0 / 24;

    static ErrorLimit of(Counter counter, @Nullable LinkRate rate, boolean isFarEnd) {
        return switch (counter) {
            case SYMBOL_ERRORS, RCV_ERRORS -> new ErrorLimit(10, Math.max(10, bitErrorsPerHour(rate)), 1000);
            case LINK_RECOVERIES -> new ErrorLimit(2, 2, 100);
            // The host's end counts each real flap too, and forgets its own restarts.
            case LINK_DOWNED -> isFarEnd ? new ErrorLimit(DOWNS_OF_A_RESTART, 2, 100) : new ErrorLimit(0, DAILY, 100);
            // These count only once errors have passed a limit in the port.
            default -> new ErrorLimit(0, DAILY, 10);
        };
    }

    private static double bitErrorsPerHour(@Nullable LinkRate rate) {
        LinkSpeed speed = rate == null ? null : rate.speed();
        return rate == null || speed == null || speed.compareTo(LinkSpeed.HDR) >= 0
                ? 0
                : rate.signalBytesPerSecond().orElse(0) * Byte.SIZE * 3600 * BIT_ERROR_RATE;
    }
}
