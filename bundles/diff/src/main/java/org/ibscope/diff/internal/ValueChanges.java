package org.ibscope.diff.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;

/** The LIDs and measurements that both snapshots have, and that differ. */
final class ValueChanges {
    private record Place(PortId port, List<String> labels) {
        static Place of(Measurement value) {
            return new Place(value.port(), value.labels());
        }
    }

    private ValueChanges() {}

    static Stream<DiffEntry> between(Snapshot old, Snapshot now) {
        return Stream.concat(
                now.measurements().quantities().stream().flatMap(quantity -> measured(quantity, old, now)),
                lids(old.fabric(), now.fabric()));
    }

    /** The quantities that only the first has. */
    static List<Quantity> onlyIn(Snapshot one, Snapshot other) {
        return one.measurements().quantities().stream()
                .filter(quantity -> other.measurements().of(quantity).isEmpty())
                .toList();
    }

    private static Stream<DiffEntry> measured(Quantity quantity, Snapshot old, Snapshot now) {
        Map<Place, Measurement> earlier =
                old.measurements().of(quantity).stream().collect(Collectors.toMap(Place::of, value -> value));
        return now.measurements().of(quantity).stream()
                .flatMap(after -> Stream.ofNullable(earlier.get(Place.of(after)))
                        .filter(before -> differ(before, after))
                        .map(before -> new DiffEntry(
                                DiffEntry.Kind.CHANGED,
                                now.fabric().name(after.port()) + ": "
                                        + (quantity.change().isEmpty() ? "" : quantity.change() + ": ") + after.name()
                                        + " from " + before + " to " + after,
                                List.of(now.fabric().json(after.port())),
                                Map.of(
                                        "quantity",
                                        quantity.id(),
                                        "labels",
                                        after.labels(),
                                        "before",
                                        before.text(),
                                        "after",
                                        after.text()))));
    }

    private static boolean differ(Measurement before, Measurement after) {
        double tolerance = after.quantity().tolerance();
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
