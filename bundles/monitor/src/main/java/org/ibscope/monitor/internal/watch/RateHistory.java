package org.ibscope.monitor.internal.watch;

import java.util.Map;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchListener;

/** Keeps each port's rates from the sweeps that it hears of. */
public final class RateHistory implements WatchListener {
    private volatile RecentRates recent = RecentRates.EMPTY;

    @Override
    public synchronized void swept(SweepResult sweep) {
        recent = recent.plus(
                sweep.ended(), sweep.snapshot().get(Counters.class).orElse(new Counters(Map.of(), Map.of())));
    }

    public RecentRates recent() {
        return recent;
    }
}
