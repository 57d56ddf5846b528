package org.ibscope.fabric.hardware;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.jspecify.annotations.Nullable;

/** The errors that a cable itself causes, and how many are too many. */
public final class LinkErrors {
    /** What the specification allows a link. */
    public static final double BIT_ERROR_RATE = 1e-12;

    /** How often a reboot, or a reload of the driver, takes a link down. */
    public static final int DOWNS_OF_A_RESTART = 2;

    private static final Map<Counter, Integer> GRAVE = new EnumMap<>(Map.of(
            Counter.SYMBOL_ERRORS, 1000,
            Counter.LINK_RECOVERIES, 100,
            Counter.LINK_DOWNED, 100,
            Counter.RCV_ERRORS, 1000,
            Counter.LINK_INTEGRITY_ERRORS, 10,
            Counter.BUFFER_OVERRUNS, 10));

    public static final Set<Counter> COUNTERS = Collections.unmodifiableSet(GRAVE.keySet());

    private LinkErrors() {}

    /** With no error in this time, the port counters show {@link #BIT_ERROR_RATE} with 95% confidence. */
    public static Duration timeToProve(@Nullable LinkRate rate) {
        double oneLaneOfSdr = 2.5e9 / Byte.SIZE;
        double bytes = rate == null ? oneLaneOfSdr : rate.signalBytesPerSecond().orElse(oneLaneOfSdr);
        return Duration.ofMillis(Math.round(1000 * 3 / BIT_ERROR_RATE / Byte.SIZE / bytes));
    }

    /** The total that is grave unless it is known to be old, and the count that is grave in an hour. */
    public static long grave(Counter counter) {
        return requireNonNull(GRAVE.get(counter));
    }
}
