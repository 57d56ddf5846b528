package org.ibscope.health.internal.checks;

import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.internal.counters.CounterReader;
import org.ibscope.mad.MadService;
import org.ibscope.pma.Performance;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads the error counters of every port that has a link. */
@Component
public final class ErrorCountCollector implements Collector {
    private final Performance performance;
    private final MadService mad;

    @Activate
    public ErrorCountCollector(@Reference Performance performance, @Reference MadService mad) {
        this.performance = performance;
        this.mad = mad;
    }

    @Override
    public String name() {
        return "error counters";
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        CounterReader.Reading reading =
                new CounterReader(performance, mad, snapshot.fabric(), context).read(ErrorCountersCheck.judged());
        Snapshot result = reading.values().isEmpty()
                ? snapshot
                : snapshot.with(ErrorCounts.class, new ErrorCounts(reading.values()));
        for (Gap gap : reading.gaps()) {
            result = result.with(gap);
        }
        return result;
    }
}
