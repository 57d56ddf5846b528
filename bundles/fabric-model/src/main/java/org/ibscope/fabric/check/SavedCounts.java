package org.ibscope.fabric.check;

import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.pm.Counter;

/** The port counters in another tool's file. A {@link SnapshotReader} adds them to its snapshot, and checks judge them as totals. */
public record SavedCounts(Map<PortId, Counts> byPort) {
    /** {@code saturated} has those that are stuck at their maximum. */
    public record Counts(Map<Counter, Long> values, Set<Counter> saturated) {}
}
