package org.ibscope.pma;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.ibscope.mad.pm.Counter;

/**
 * What a port counted within one sample.
 *
 * @param counts in the order asked for; data in 4-byte words
 * @param max the value at which a count sticks
 */
public record Sample(Duration duration, Map<Counter, Long> counts, long max) {
    public Sample {
        counts = Collections.unmodifiableMap(new LinkedHashMap<>(counts));
    }

    /** One count, as a change from zero. */
    public Change change(Counter counter) {
        long count = requireNonNull(counts.get(counter));
        return count >= max
                ? new Change(counter, Change.Kind.SATURATED, 0, duration)
                : new Change(counter, Change.Kind.COUNTED, count, duration);
    }
}
