package org.ibscope.nodecheck.internal;

import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.transport.DriverFacts;
import org.ibscope.pma.CounterValues;

/**
 * The error counters of one end of a cable, at one time.
 *
 * @param stuck those that are at their maximum
 */
record Counts(Instant at, Map<Counter, Long> values, Set<Counter> stuck) {
    static Counts of(Instant at, CounterValues read) {
        Map<Counter, Long> values = new EnumMap<>(Counter.class);
        LinkErrors.COUNTERS.forEach(counter ->
                read.get(counter).ifPresent(value -> values.put(counter, value & Long.MAX_VALUE)));
        return new Counts(
                at, values, values.keySet().stream().filter(read::isSaturated).collect(Collectors.toSet()));
    }

    static Counts of(Instant at, DriverFacts driver) {
        Map<Counter, Long> values = driver.errors();
        return new Counts(
                at,
                values,
                values.keySet().stream()
                        .filter(counter -> values.getOrDefault(counter, 0L)
                                == counter.narrow().max())
                        .collect(Collectors.toSet()));
    }

    /** Whether a counter could be growing so fast that a second look, a moment later, would show it. */
    boolean hasErrors() {
        return values.entrySet().stream()
                .anyMatch(each ->
                        each.getValue() > 0 && each.getKey() != Counter.LINK_DOWNED && !stuck.contains(each.getKey()));
    }
}
