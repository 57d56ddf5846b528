package org.ibscope.certify.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.PlanNotes;
import org.ibscope.fabric.site.PlannedCables;
import org.jspecify.annotations.Nullable;

/** Lists each cable of a subnet and of its plan once. A cable in the wrong port is one cable, not a missing and an extra one. */
final class CableList {
    private final Planes planes;
    private final Fabric fabric;
    private final PortLabels labels;
    private final Map<PortId, String> serials, parts;
    private final Map<PortId, PlanNotes.Note> notes = new HashMap<>();
    private final Map<PortId, Link> unclaimed = new HashMap<>();

    private CableList(Snapshot snapshot) {
        planes = Planes.of(snapshot.fabric());
        fabric = planes.merged();
        labels = PortLabels.of(snapshot.withFabric(fabric));
        serials = texts(snapshot, CableSerial.QUANTITY);
        parts = texts(snapshot, CableSerial.PART);
        snapshot.get(PlanNotes.class)
                .ifPresent(plan -> plan.byPort().forEach((port, note) -> notes.put(planes.whole(port), note)));
        // A link to a node within a switch is no cable.
        fabric.links().stream()
                .filter(link -> link.ends().stream().noneMatch(end -> end.node().isBuiltIn()))
                .forEach(link -> link.ends().forEach(end -> unclaimed.put(end.id(), link)));
    }

    static List<Cable> of(Snapshot snapshot) {
        return new CableList(snapshot)
                .list(snapshot.get(PlannedCables.class)
                        .map(PlannedCables::cables)
                        .orElse(List.of()));
    }

    private Map<PortId, String> texts(Snapshot snapshot, Quantity quantity) {
        return snapshot.measurements().of(quantity).stream()
                .collect(Collectors.toMap(
                        value -> planes.whole(value.port()), Measurement::text, (first, plane) -> first));
    }

    private List<Cable> list(List<PlannedCables.Cable> plan) {
        Set<Set<PortId>> seen = new HashSet<>();
        // A plan may have a row for each plane.
        List<PlannedCables.Cable> rows = plan.stream()
                .filter(row -> ports(row).size() < 2 || seen.add(Set.copyOf(ports(row))))
                .filter(row -> ports(row).stream()
                        .map(fabric::port)
                        .noneMatch(port -> port != null && port.node().isBuiltIn()))
                .toList();
        IdentityHashMap<PlannedCables.Cable, Link> found = new IdentityHashMap<>();
        claim(rows, found, (row, link) -> link.ends().stream().map(Port::id).allMatch(ports(row)::contains));
        // The plug that was moved is more often the switch's.
        claim(
                rows,
                found,
                (row, link) -> link.ends().stream()
                        .anyMatch(end -> !end.node().isSwitch() && ports(row).contains(end.id())));
        claim(rows, found, (row, link) -> true);

        Map<String, Integer> repeats = new HashMap<>();
        List<Cable> cables = new ArrayList<>();
        for (PlannedCables.Cable row : rows) {
            String name = Stream.of(row.a(), row.b())
                    .map(end -> end.device() + ":" + (end.label().isEmpty() ? end.port() : end.label()))
                    .collect(Collectors.joining(" "));
            cables.add(planned(name + " " + repeats.merge(name, 1, Integer::sum), row, found.get(row)));
        }
        fabric.links().stream()
                .filter(link -> unclaimed.containsKey(link.a().id()))
                .sorted(Comparator.comparing(link -> link.a().node().name()))
                .forEach(link -> cables.add(found(
                        link.ends().stream().map(Port::id).sorted().toList().toString(),
                        "",
                        link,
                        plan.isEmpty() ? Cable.Place.AS_PLANNED : Cable.Place.NOT_PLANNED)));
        return cables;
    }

    /** Gives each row that has no cable yet one in its ports that fits. */
    private void claim(
            List<PlannedCables.Cable> rows,
            IdentityHashMap<PlannedCables.Cable, Link> found,
            BiPredicate<PlannedCables.Cable, Link> fits) {
        rows.stream()
                .filter(row -> !found.containsKey(row))
                .forEach(row -> ports(row).stream()
                        .flatMap(port -> Stream.ofNullable(unclaimed.get(port)))
                        .filter(link -> fits.test(row, link))
                        .findFirst()
                        .ifPresent(link -> {
                            found.put(row, link);
                            link.ends().forEach(end -> unclaimed.remove(end.id()));
                        }));
    }

    private List<PortId> ports(PlannedCables.Cable row) {
        return Stream.of(row.a(), row.b())
                .flatMap(end -> Stream.ofNullable(end.found()))
                .map(planes::whole)
                .toList();
    }

    private Cable planned(String key, PlannedCables.Cable row, @Nullable Link link) {
        String id = row.a().note().cableId().isEmpty()
                ? row.b().note().cableId()
                : row.a().note().cableId();
        if (link == null) {
            return new Cable(
                    key, id, end(row.a()), end(row.b()), "", row.isHidden() ? Cable.Place.HIDDEN : Cable.Place.MISSING);
        }
        boolean isInPlace = link.ends().stream().map(Port::id).allMatch(ports(row)::contains);
        return found(key, id, link, isInPlace ? Cable.Place.AS_PLANNED : Cable.Place.MISPLACED);
    }

    private Cable found(String key, String id, Link link, Cable.Place place) {
        return new Cable(key, id, end(link.a()), end(link.b()), Objects.toString(link.rate(), ""), place);
    }

    private CableEnd end(PlannedCables.End planned) {
        return Optional.ofNullable(planned.found())
                .map(planes::whole)
                .map(fabric::port)
                .map(this::end)
                .orElseGet(() -> new CableEnd(
                        null,
                        planned.device(),
                        planned.device(),
                        planned.port(),
                        planned.label(),
                        planned.note().rack(),
                        "",
                        ""));
    }

    private CableEnd end(Port port) {
        PortId id = port.id();
        return new CableEnd(
                id.node(),
                port.node().description(),
                fabric.name(new PortId(id.node(), 0)),
                id.port(),
                labels.at(id).orElse(""),
                notes.getOrDefault(id, PlanNotes.Note.NONE).rack(),
                serials.getOrDefault(id, ""),
                parts.getOrDefault(id, ""));
    }
}
