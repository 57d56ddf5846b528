package org.ibscope.health.internal.checks;

import java.util.Optional;
import java.util.Set;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Snapshot;

/** A check of the port counters. */
abstract class CounterCheck implements Check {
    @Override
    public Set<String> needs() {
        return Set.of(Counters.COLLECTOR);
    }

    @Override
    public boolean opensAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return Counters.lack(snapshot);
    }
}
