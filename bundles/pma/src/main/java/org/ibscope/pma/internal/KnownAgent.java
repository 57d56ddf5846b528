package org.ibscope.pma.internal;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.PmCapability;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;

/**
 * What repeated sweeps remember of one agent. Some keep their errors only in PortCounters, which doubles the questions.
 * If such an agent's sum over all ports has not moved, no port's errors have, and the last answers still hold. If the sum is zero, so is each port.
 */
final class KnownAgent {
    /** So that an agent whose sum leaves something out hides it only for a while. */
    private static final int MOST_REUSES = 15;

    /** Which counters it is asked for in which attribute. */
    final Set<Counter> wide = EnumSet.noneOf(Counter.class), narrow = EnumSet.noneOf(Counter.class);

    final boolean keepsCasts;
    final boolean sums;

    /** By port. Each was read after {@link #sum} first had its present value. */
    private final Map<Integer, CounterValues> narrowValues = new HashMap<>();

    private @Nullable Data<PortCounters> sum;
    private int sweeps;
    private @Nullable CounterValues zeros;

    /** @param phase spreads the agents' full readings over the sweeps */
    KnownAgent(Data<ClassPortInfo> info, Set<Counter> wanted, int phase) {
        wanted.stream()
                .filter(counter -> counter.isKeptBy(info))
                .forEach(counter -> (counter.isWideIn(info) ? wide : narrow).add(counter));
        keepsCasts = PmCapability.EXTENDED_CASTS.in(info);
        sums = PmCapability.ALL_PORT_SELECT.in(info) && !wide.isEmpty() && !narrow.isEmpty();
        sweeps = phase;
    }

    /** Takes this sweep's sum, or null if none was read. */
    void summed(@Nullable Data<PortCounters> now, long nanos) {
        Data<PortCounters> before = sum;
        boolean still = before != null
                && now != null
                && narrow.stream()
                        .map(Counter::narrow)
                        .allMatch(field -> now.get(field) == before.get(field) && now.get(field) != field.max());
        boolean isDue = ++sweeps % (MOST_REUSES + 1) == 0 && before != null;
        if (isDue || !still) {
            narrowValues.clear();
        }
        zeros = now != null && !isDue && narrow.stream().allMatch(counter -> now.get(counter.narrow()) == 0)
                ? CounterValues.of(now, narrow, Counter::narrow, nanos)
                : null;
        sum = now;
    }

    /** Null if the port must be asked. */
    @Nullable
    CounterValues stillHolds(int port) {
        return zeros != null ? zeros : narrowValues.get(port);
    }

    void remember(int port, CounterValues values) {
        if (sum != null) {
            narrowValues.put(port, values);
        }
    }
}
