package org.ibscope.counters.internal;

import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.pma.Performance;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** In serve, prepares the reading of a scan's counters. That asks the subnet administrator, for which no sweep should wait. */
@Component
public final class CounterPreparer implements Collector {
    private final Performance performance;
    private final MadService mad;

    @Activate
    public CounterPreparer(@Reference Performance performance, @Reference MadService mad) {
        this.performance = performance;
        this.mad = mad;
    }

    /** It sorts before the counters' own collector, which thus sees what this one adds. */
    @Override
    public String name() {
        return "counter agents";
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        return context.previous().isEmpty()
                ? snapshot
                : snapshot.with(
                        CounterReader.class, CounterReader.failFast(performance, mad, snapshot.fabric(), context));
    }
}
