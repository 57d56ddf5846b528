package org.ibscope.sim.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A port's counters by name, each of which may grow at a steady rate. Times are in seconds. */
final class SimCounters {
    private record Growth(long value, double since, double perSecond) {
        long at(double now) {
            return value + (long) ((now - since) * perSecond);
        }
    }

    private Map<String, Growth> counters = Map.of();

    long get(String counter, double now) {
        Growth growth = counters.get(counter);
        return growth == null ? 0 : growth.at(now);
    }

    void set(String counter, long value, double perSecond, double now) {
        if (counters.isEmpty()) {
            counters = new HashMap<>();
        }
        counters.put(counter, new Growth(value, now, perSecond));
    }

    void add(String counter, long more, double now) {
        set(counter, get(counter, now) + more, perSecond(counter), now);
    }

    /** Sets a counter to zero. It keeps its rate of growth. */
    void clear(String counter, double now) {
        if (counters.containsKey(counter)) {
            set(counter, 0, perSecond(counter), now);
        }
    }

    void clearAll(double now) {
        List.copyOf(counters.keySet()).forEach(counter -> clear(counter, now));
    }

    double perSecond(String counter) {
        Growth growth = counters.get(counter);
        return growth == null ? 0 : growth.perSecond;
    }
}
