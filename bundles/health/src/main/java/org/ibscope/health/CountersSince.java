package org.ibscope.health;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;

/** Port counters when a trial or a burn-in began, and now. */
public record CountersSince(Map<PortId, CounterValues> start, Map<PortId, CounterValues> now) {
    public static final List<Counter> ERRORS = Stream.of(Counter.values())
            .filter(counter -> !counter.isTraffic() && counter != Counter.XMIT_WAIT)
            .toList();

    /** A reboot takes a link down once or twice. */
    private static final int DOWNS_OF_A_REBOOT = 2;

    public static CountersSince of(Snapshot start, Snapshot now) {
        return new CountersSince(latest(start), latest(now));
    }

    public static Map<PortId, CounterValues> latest(Snapshot snapshot) {
        return snapshot.get(Counters.class).map(Counters::latest).orElse(Map.of());
    }

    /**
     * What they have gained, as a window that began at zero.
     *
     * @param showsStuck whether a counter that was stuck at the start shows as stuck, or as quiet
     */
    public Counters gains(Duration elapsed, boolean showsStuck) {
        Map<PortId, CounterValues> zeros = new HashMap<>(), gains = new HashMap<>();
        ports().forEach(port -> {
            Map<Counter, Long> zero = new EnumMap<>(Counter.class), gain = new EnumMap<>(Counter.class);
            Set<Counter> stuck = EnumSet.noneOf(Counter.class);
            for (Counter counter : Counter.values()) {
                gain(port, counter).ifPresent(count -> {
                    boolean isStuck = after(port).isSaturated(counter) && (showsStuck || count != 0);
                    zero.put(counter, 0L);
                    gain.put(counter, isStuck ? after(port).get(counter).orElseThrow() : count);
                    if (isStuck) {
                        stuck.add(counter);
                    }
                });
            }
            zeros.put(port, CounterValues.of(zero, Set.of(), 0));
            gains.put(port, CounterValues.of(gain, stuck, elapsed.toNanos()));
        });
        return new Counters(zeros, gains);
    }

    private Stream<PortId> ports() {
        return now.keySet().stream().filter(start::containsKey);
    }

    private CounterValues before(PortId port) {
        return requireNonNull(start.get(port));
    }

    private CounterValues after(PortId port) {
        return requireNonNull(now.get(port));
    }

    /** All that a counter holds is new if it was cleared. */
    private OptionalLong gain(PortId port, Counter counter) {
        OptionalLong old = before(port).get(counter), value = after(port).get(counter);
        return old.isEmpty() || value.isEmpty()
                ? OptionalLong.empty()
                : hasFallen(port, counter) ? value : OptionalLong.of(value.getAsLong() - old.getAsLong());
    }

    private boolean hasFallen(PortId port, Counter counter) {
        return after(port).get(counter).stream()
                .anyMatch(value ->
                        Long.compareUnsigned(value, before(port).get(counter).orElse(0)) < 0);
    }

    public boolean anyIsStuck() {
        return ports().anyMatch(port -> ERRORS.stream().anyMatch(after(port)::isSaturated));
    }

    /** Traffic counters do not tell: a performance manager clears the narrow ones every few seconds. */
    public boolean wereCleared() {
        return ports().anyMatch(port -> ERRORS.stream().anyMatch(counter -> hasFallen(port, counter)));
    }

    /** Both ends count a flap. After a reboot only the end that stayed up has counted it, or the other has begun anew. */
    public boolean showReboot() {
        LongSummaryStatistics downs = ports().flatMapToLong(port -> gain(port, Counter.LINK_DOWNED).stream())
                .summaryStatistics();
        return downs.getMax() > 0
                && downs.getMax() <= DOWNS_OF_A_REBOOT
                && (downs.getMin() == 0
                        || ports().anyMatch(port ->
                                Stream.of(Counter.values()).anyMatch(counter -> hasFallen(port, counter))));
    }
}
