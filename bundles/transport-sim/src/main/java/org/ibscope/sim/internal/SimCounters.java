package org.ibscope.sim.internal;

import java.util.EnumMap;
import java.util.Map;
import org.ibscope.mad.pm.Counter;

/** A port's counters, each of which may grow at a steady rate. Times are in seconds. */
final class SimCounters {
    private record Growth(long value, double since, double perSecond) {
        long at(double now) {
            return value + (long) ((now - since) * perSecond);
        }
    }

    private Map<Counter, Growth> counters = Map.of();

    long get(Counter counter, double now) {
        Growth growth = counters.get(counter);
        return growth == null ? 0 : growth.at(now);
    }

    void set(Counter counter, long value, double perSecond, double now) {
        if (counters.isEmpty()) {
            counters = new EnumMap<>(Counter.class);
        }
        counters.put(counter, new Growth(value, now, perSecond));
    }
}
