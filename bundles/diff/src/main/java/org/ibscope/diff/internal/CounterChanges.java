package org.ibscope.diff.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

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

        /** A reboot clears the switch's counters, and takes each of its cables down once. */
        boolean followsFrom(Reboots reboots) {
            return (reboots.has(port) && after == 0)
                    || (counter == Counter.LINK_DOWNED && gain() == 1 && reboots.tookDown(port));
        }

        /** While a switch is away, its cables discard what is sent to them, and any switch may lack a route to what is behind it. */
        boolean isLossOf(Reboots reboots) {
            return gain() != 0
                    && ((counter == Counter.XMIT_DISCARDS && reboots.tookDown(port))
                            || (counter == Counter.RCV_RELAY_ERRORS && reboots.any()));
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

    /** Whether two readings of a port show if it had errors in between. Either may be absent. */
    static Evidence evidence(@Nullable CounterValues before, @Nullable CounterValues after, boolean wasRebooted) {
        if (after == null) {
            return Evidence.missing(before == null ? "neither side has counters" : "the new side has no counters", "");
        }
        if (before == null) {
            return Evidence.missing("the old side has no counters", "");
        }
        if (ERRORS.stream().anyMatch(after::isSaturated)) {
            return Evidence.missing(
                    "a counter is stuck at its maximum", "Clear it with perfquery -R, and save a new snapshot.");
        }
        if (wasRebooted) {
            return Evidence.exempt("its switch was rebooted, so only the errors since then are known");
        }
        if (wereCleared(before, after)) {
            return Evidence.missing(
                    "the counters were cleared in between, and what they had counted is lost", "Save a new snapshot.");
        }
        // A counter that is still zero has not grown, whatever it was.
        return ERRORS.stream()
                        .anyMatch(counter -> before.get(counter).isPresent()
                                ? after.get(counter).isEmpty()
                                : after.get(counter).orElse(0) != 0)
                ? Evidence.missing("one side lacks a counter that the other has", "")
                : Evidence.JUDGED;
    }

    static boolean wereCleared(CounterValues before, CounterValues after) {
        return ERRORS.stream()
                        .anyMatch(counter -> after.since(before, counter)
                                .filter(change -> change.kind() == Change.Kind.RESET)
                                .isPresent())
                || hasLostTraffic(before, after);
    }

    /** Error counters that were zero show no clearing, but the traffic does. A narrow counter on the new side shows nothing. */
    private static boolean hasLostTraffic(CounterValues before, CounterValues after) {
        return !after.isSaturated(Counter.XMIT_DATA)
                && after.get(Counter.XMIT_DATA).isPresent()
                && Long.compareUnsigned(
                                after.get(Counter.XMIT_DATA).getAsLong(),
                                before.get(Counter.XMIT_DATA).orElse(0) >>> 1)
                        < 0;
    }

    /** The largest growth first. */
    static List<DiffEntry> between(Counters old, Counters now, Fabric fabric, Reboots reboots) {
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
        steps.removeIf(step -> step.followsFrom(reboots));
        steps.sort(Comparator.comparing(Step::gain, Long::compareUnsigned)
                .reversed()
                .thenComparing(Step::port));
        List<Step> losses =
                steps.stream().filter(step -> step.isLossOf(reboots)).toList();
        return Stream.concat(
                        steps.stream().filter(step -> !step.isLossOf(reboots)).map(step -> step.event(fabric)),
                        losses.isEmpty() ? Stream.empty() : Stream.of(lostInReboot(losses, fabric)))
                .toList();
    }

    private static DiffEntry lostInReboot(List<Step> losses, Fabric fabric) {
        List<PortId> ports = losses.stream().map(Step::port).distinct().toList();
        return new DiffEntry(
                DiffEntry.Kind.CHANGED,
                "Packets were dropped, as is usual during a reboot: "
                        + Text.some(losses.stream()
                                .map(step -> fabric.name(step.port) + " (" + step.counter + " +"
                                        + Long.toUnsignedString(step.gain()) + ")")
                                .toList()),
                ports.stream().map(fabric::json).toList(),
                Map.of());
    }
}
