package org.ibscope.diff.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.pm.Counter;

/** What the error counters did between two snapshots. */
final class CounterChanges {
    /** Waits are no errors, and a scan itself can make a switch drop management packets. */
    private static final List<Counter> ERRORS = Arrays.stream(Counter.values())
            .filter(counter -> !counter.isTraffic())
            .filter(counter -> !Set.of(Counter.XMIT_WAIT, Counter.VL15_DROPPED, Counter.QP1_DROPPED)
                    .contains(counter))
            .toList();

    private record Step(PortId port, Counter counter, long before, long after, boolean saturated) {
        boolean cleared() {
            return Long.compareUnsigned(after, before) < 0;
        }

        /** At least. What a counter holds after it was cleared is all new. */
        long gain() {
            return cleared() ? after : after - before;
        }

        DiffEntry event(Fabric fabric) {
            String from = Long.toUnsignedString(before);
            String to = Long.toUnsignedString(after);
            String what = cleared()
                    ? "was " + from + " and has been cleared" + (after == 0 ? "" : "; it counted " + to + " since")
                    : gain() == 0
                            ? "is still " + to
                            : "+" + Long.toUnsignedString(gain()) + ", from " + from + " to " + to;
            return new DiffEntry(
                    gain() != 0 ? DiffEntry.Kind.GREW : cleared() ? DiffEntry.Kind.CLEARED : DiffEntry.Kind.SATURATED,
                    fabric.name(port) + ": " + counter + " " + what
                            + (saturated ? "; it is saturated, and counts no more until it is cleared" : ""),
                    List.of(fabric.json(port)),
                    Map.of(
                            "counter",
                            counter,
                            "before",
                            from,
                            "after",
                            to,
                            "cleared",
                            cleared(),
                            "saturated",
                            saturated));
        }
    }

    private CounterChanges() {}

    /** The largest growth first. */
    static List<DiffEntry> between(Counters old, Counters now, Fabric fabric) {
        List<Step> steps = new ArrayList<>();
        now.latest().forEach((port, values) -> {
            for (Counter counter : ERRORS) {
                OptionalLong before = old.total(port, counter);
                OptionalLong after = values.get(counter);
                if (before.isPresent() && after.isPresent() && (!before.equals(after) || values.isSaturated(counter))) {
                    steps.add(new Step(
                            port, counter, before.getAsLong(), after.getAsLong(), values.isSaturated(counter)));
                }
            }
        });
        return steps.stream()
                .sorted(Comparator.comparing(Step::gain, Long::compareUnsigned)
                        .reversed()
                        .thenComparing(Step::port))
                .map(step -> step.event(fabric))
                .toList();
    }
}
