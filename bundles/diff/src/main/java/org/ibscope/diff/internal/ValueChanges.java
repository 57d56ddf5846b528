package org.ibscope.diff.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;

/** The LIDs and measurements that both snapshots have, and that differ. */
final class ValueChanges {
    private ValueChanges() {}

    static Stream<DiffEntry> between(Snapshot old, Snapshot now) {
        return Stream.concat(
                now.measurements().quantities().stream().flatMap(quantity -> measured(quantity, old, now)),
                lids(old.fabric(), now.fabric()));
    }

    /** Quantity.withoutDiff gives the largest tolerance. It is the only one that applies to text too. */
    static boolean isCompared(Quantity quantity) {
        return quantity.tolerance() != Double.MAX_VALUE;
    }

    /** The quantities that only the first has. */
    static List<Quantity> onlyIn(Snapshot one, Snapshot other) {
        return one.measurements().quantities().stream()
                .filter(quantity -> other.measurements().of(quantity).isEmpty())
                .toList();
    }

    private static Stream<DiffEntry> measured(Quantity quantity, Snapshot old, Snapshot now) {
        List<Measurement> earlier = old.measurements().of(quantity);
        if (!isCompared(quantity) || earlier.equals(now.measurements().of(quantity))) {
            return Stream.empty();
        }
        PortLabels labels = PortLabels.of(now);
        // The same change at both ends of a cable is one.
        Map<List<?>, List<Measurement>> changes = new LinkedHashMap<>();
        int next = 0;
        for (Measurement after : now.measurements().of(quantity)) {
            // Both are in the order of their places.
            while (next + 1 < earlier.size() && Measurement.BY_PLACE.compare(earlier.get(next), after) < 0) {
                next++;
            }
            Measurement before = next < earlier.size() ? earlier.get(next) : null;
            if (before != null && Measurement.BY_PLACE.compare(before, after) == 0 && differ(before, after)) {
                Object cable = Optional.ofNullable(now.fabric().port(after.port()))
                        .map(Link::of)
                        .<Object>map(link -> Set.copyOf(link.ends()))
                        .orElse(after.port());
                changes.computeIfAbsent(
                                List.of(cable, after.labels(), before.text(), after.text()),
                                unused -> new ArrayList<>())
                        .add(after);
            }
        }
        return changes.values().stream().map(ends -> {
            Measurement after = ends.get(0);
            Measurement before = earlier.get(Collections.binarySearch(earlier, after, Measurement.BY_PLACE));
            return new DiffEntry(
                    DiffEntry.Kind.CHANGED,
                    ends.stream().map(end -> labels.name(end.port())).collect(Collectors.joining(" <-> ")) + ": "
                            + (quantity.change().isEmpty() ? "" : quantity.change() + ": ") + after.name() + " from "
                            + (before.toString().equals(after.toString())
                                    ? before.text() + " to " + after.text()
                                    : before + " to " + after),
                    ends.stream().map(end -> labels.json(end.port())).toList(),
                    Map.of(
                            "quantity",
                            quantity.id(),
                            "labels",
                            after.labels(),
                            "before",
                            before.text(),
                            "after",
                            after.text()));
        });
    }

    private static boolean differ(Measurement before, Measurement after) {
        double tolerance = after.quantity().tolerance();
        if (before.equals(after)) {
            return false;
        }
        return (tolerance == 0 || after.quantity().kind() == Quantity.Kind.TEXT)
                ? !before.text().equals(after.text())
                : Math.abs(after.number() - before.number()) > tolerance;
    }

    /** A file may have no LIDs, so none on one side is no change. */
    private static Stream<DiffEntry> lids(Fabric old, Fabric now) {
        return now.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .sorted(Comparator.comparing(Port::id))
                .flatMap(after -> Stream.ofNullable(old.port(after.id()))
                        .filter(before -> before.lid().isUnicast()
                                && after.lid().isUnicast()
                                && !before.lid().equals(after.lid()))
                        .map(before -> new DiffEntry(
                                DiffEntry.Kind.CHANGED,
                                now.name(after.id()) + ": LID from " + before.lid() + " to " + after.lid(),
                                List.of(now.json(after.id())),
                                Map.of(
                                        "quantity",
                                        "lid",
                                        "labels",
                                        List.of(),
                                        "before",
                                        before.lid().toString(),
                                        "after",
                                        after.lid().toString()))));
    }
}
