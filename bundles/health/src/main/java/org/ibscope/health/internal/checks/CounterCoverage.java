package org.ibscope.health.internal.checks;

import java.util.Collection;
import java.util.List;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;

/** What a check of some counters has to go by at each port with a link. */
final class CounterCoverage {
    private static final Evidence UNREAD = Evidence.missing("its counters were not read", "Try perfquery there."),
            READ_ONCE = Evidence.missing("its counters were read only once, so growth does not show", "Check again."),
            NOTHING = Evidence.exempt("it keeps none of these counters"),
            NO_RATE = Evidence.missing("a threshold that is a rate needs two readings", "Add --window 10.");

    private final Counters counters;
    private final Thresholds thresholds;
    private final List<Counter> judged;
    private final boolean reportsStuck;

    private CounterCoverage(Snapshot snapshot, Collection<Counter> wanted, boolean reportsStuck) {
        counters = snapshot.get(Counters.class).orElseThrow();
        thresholds = Thresholds.of(snapshot);
        // A file may lack a column, and a whole fabric an optional counter.
        judged = wanted.stream()
                .filter(counter -> !thresholds.isOff(counter)
                        && counters.latest().values().stream()
                                .anyMatch(values -> values.get(counter).isPresent()))
                .toList();
        this.reportsStuck = reportsStuck;
    }

    /** For a check to which a counter at its maximum is a finding. */
    static Coverage ofCables(Snapshot snapshot, Collection<Counter> wanted) {
        CounterCoverage coverage = new CounterCoverage(snapshot, wanted, true);
        return Coverage.ofCables(
                snapshot.fabric(), cable -> coverage.at(cable.a()).and(coverage.at(cable.b())));
    }

    /** For a check of growth, which such a counter hides. */
    static Coverage ofPorts(Snapshot snapshot, Collection<Counter> wanted) {
        CounterCoverage coverage = new CounterCoverage(snapshot, wanted, false);
        return Coverage.ofPorts(
                snapshot.fabric().nodes().stream()
                        .filter(node -> !node.isBuiltIn())
                        .flatMap(node -> node.ports().stream())
                        .filter(port -> port.peer() != null || port.hasLink())
                        .toList(),
                coverage::at);
    }

    private Evidence at(Port port) {
        CounterValues latest = counters.latest().get(port.id());
        if (latest == null) {
            // A node within a switch need not keep counters.
            return port.node().isBuiltIn() ? NOTHING : UNREAD;
        }
        Evidence evidence = NOTHING;
        CounterValues earlier = counters.earlier().get(port.id());
        for (Counter counter : judged) {
            evidence = evidence.and(of(counter, latest, earlier));
        }
        return evidence;
    }

    private Evidence of(Counter counter, CounterValues latest, @Nullable CounterValues earlier) {
        if (latest.get(counter).isEmpty()) {
            return isOptional(counter)
                    ? NOTHING
                    : Evidence.missing("its " + counter + " was not read", "Try perfquery there.");
        }
        // A total of zero shows that nothing has grown, however short the window.
        if (latest.get(counter).orElseThrow() == 0) {
            return Evidence.JUDGED;
        }
        if (!counters.hasWindow()) {
            return thresholds.limitsRate(counter) ? NO_RATE : Evidence.JUDGED;
        }
        if (latest.isSaturated(counter)) {
            return reportsStuck
                    ? Evidence.JUDGED
                    : Evidence.missing(
                            counter + " is stuck at its maximum", "Clear it with perfquery -R, and check again.");
        }
        return earlier == null || earlier.get(counter).isEmpty() || earlier.nanos() == latest.nanos()
                ? READ_ONCE
                : Evidence.JUDGED;
    }

    /** An agent's ClassPortInfo says whether it keeps these. */
    private static boolean isOptional(Counter counter) {
        return counter == Counter.XMIT_WAIT || counter == Counter.QP1_DROPPED;
    }
}
