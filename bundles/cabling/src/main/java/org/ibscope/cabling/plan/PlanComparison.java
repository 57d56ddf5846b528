package org.ibscope.cabling.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.site.PlanNotes;
import org.ibscope.fabric.site.PlannedCables;
import org.ibscope.fabric.site.UnseenCables;
import org.jspecify.annotations.Nullable;

/** How a fabric differs from a plan. What is unread on either side differs in nothing. */
public final class PlanComparison {
    private final CablingPlan plan;
    private final DeviceMatcher devices;
    private final Map<Link, PlannedCable> kept = new LinkedHashMap<>();
    private final List<Difference> differences = new ArrayList<>();
    private final Map<PortId, FarEnd> farEnds = new HashMap<>();
    private final Map<PortId, PlanNotes.Note> notes = new HashMap<>();
    private final UnseenCables unseen;
    private final List<PlacedCable> rows;
    private final Set<PlacedCable> hidden;

    /** @throws InputException if the plan contradicts itself, or has a name that several switches have */
    public PlanComparison(CablingPlan plan, Fabric fabric) {
        this.plan = plan;
        devices = new DeviceMatcher(plan, fabric);
        Set<PlacedCable> open = new LinkedHashSet<>();
        rows = PlacedCable.all(plan, devices, fabric);
        for (PlacedCable row : rows) {
            row.bothWays()
                    .filter(way -> way.a() != null && !way.cable().a().note().equals(PlanNotes.Note.NONE))
                    .forEach(way -> notes.put(way.a(), way.cable().a().note()));
            Link link = Optional.ofNullable(row.a())
                    .map(fabric::port)
                    .filter(port -> port.peer() != null && port.peer().id().equals(row.b()))
                    .map(Link::of)
                    .orElse(null);
            if (link == null) {
                open.add(row);
            } else {
                kept.put(link, row.cable());
            }
        }
        open.stream().flatMap(PlacedCable::bothWays).forEach(row -> noteFarEnd(row, fabric));
        Set<Link> strays = CablingPlan.cablesOf(fabric)
                .filter(link -> !kept.containsKey(link))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        List<Difference> miswires = Miswires.take(open, strays, fabric, devices);
        hidden = hidden(List.copyOf(open), new UnreadPorts(fabric));
        differences.addAll(
                missing(open.stream().filter(row -> !hidden.contains(row)).toList()));
        differences.addAll(miswires);
        differences.addAll(extra(List.copyOf(strays)));
        differences.addAll(devices.replaced());
        unseen = AbsentDevices.cables(open, this::has, fabric);
    }

    private void noteFarEnd(PlacedCable row, Fabric fabric) {
        PlannedCable.End far = row.cable().b();
        PortId found = row.b();
        if (row.a() != null) {
            farEnds.put(
                    row.a(),
                    found == null
                            ? new FarEnd(far.device().toString(), null, far.port())
                            : FarEnd.of(requireNonNull(fabric.node(found.node())), found.port()));
        }
    }

    /** For each port that is not cabled as planned, where it should lead. */
    public Map<PortId, FarEnd> farEnds() {
        return Collections.unmodifiableMap(farEnds);
    }

    /** The gravest first. */
    public List<Difference> differences() {
        return Collections.unmodifiableList(differences);
    }

    /** The cables that are as planned. */
    public Map<Link, PlannedCable> kept() {
        return Collections.unmodifiableMap(kept);
    }

    public <D extends Difference> Stream<D> all(Class<D> kind) {
        return differences.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The ports whose planned cables lead to switches, whether they are in place or not. */
    public Stream<PortId> portsToSwitches(Fabric fabric) {
        Set<Object> planned = AbsentDevices.switches(
                rows.stream().filter(row -> row.ports().count() < 2).toList());
        return rows.stream()
                .flatMap(PlacedCable::bothWays)
                .filter(row -> row.b() == null
                        ? planned.contains(row.cable().b().device().key())
                        : requireNonNull(fabric.node(row.b().node())).isSwitch())
                .flatMap(row -> Stream.ofNullable(row.a()));
    }

    /** Each cable of the plan once. */
    List<PlacedCable> rows() {
        return rows;
    }

    /** Whether a cable is not in sight, but may be in a part that was not read. */
    boolean isHidden(PlacedCable row) {
        return hidden.contains(row);
    }

    PlanNotes notes() {
        return new PlanNotes(Map.copyOf(notes));
    }

    PlannedCables cables() {
        return new PlannedCables(rows.stream()
                .map(row -> new PlannedCables.Cable(
                        end(row.cable().a(), row.a()), end(row.cable().b(), row.b()), isHidden(row)))
                .toList());
    }

    private static PlannedCables.End end(PlannedCable.End planned, @Nullable PortId found) {
        return new PlannedCables.End(
                planned.device().toString(), planned.port(), planned.label(), planned.note(), found);
    }

    UnseenCables unseen() {
        return unseen;
    }

    CablingPlan plan() {
        return plan;
    }

    boolean has(PlannedDevice device) {
        return !devices.of(device).isEmpty();
    }

    private Stream<PlannedDevice> absent(PlacedCable row) {
        return row.cable().ends().stream().map(PlannedCable.End::device).filter(device -> !has(device));
    }

    private Set<PlacedCable> hidden(List<PlacedCable> open, UnreadPorts unread) {
        return Tally.clusters(open, row -> absent(row).map(PlannedDevice::key)).stream()
                .filter(some ->
                        unread.hides(some.stream().flatMap(PlacedCable::ports).toList()))
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }

    private List<Difference.Missing> missing(List<PlacedCable> gone) {

        // A host that is off takes all its adapters along.
        return Tally.clusters(gone, row -> absent(row).flatMap(PlanComparison::causes)).stream()
                .map(some -> new Difference.Missing(
                        some, some.stream().flatMap(this::absent).distinct().toList()))
                .sorted(Comparator.comparingInt(missing -> -missing.cables().size()))
                .toList();
    }

    private static Stream<Object> causes(PlannedDevice device) {
        return Stream.concat(Stream.of(device.key()), device.host().stream());
    }

    private Stream<Node> unplanned(Link link) {
        return link.ends().stream().map(Port::node).filter(node -> !devices.isPlanned(node));
    }

    private List<Difference.Extra> extra(List<Link> strays) {
        List<UnreadPorts> unread = plan.fabrics().stream().map(UnreadPorts::new).toList();
        List<Link> fresh = Tally.clusters(strays, this::unplanned).stream()
                .filter(links -> unread.stream()
                        .noneMatch(each -> each.hides(links.stream()
                                .flatMap(link -> link.ends().stream())
                                .map(Port::id)
                                .toList())))
                .flatMap(List::stream)
                .toList();
        return Tally.clusters(
                        fresh, link -> unplanned(link).map(PlannedDevice::of).flatMap(PlanComparison::causes))
                .stream()
                .map(links -> new Difference.Extra(
                        links,
                        links.stream().flatMap(this::unplanned).distinct().toList()))
                .sorted(Comparator.comparingInt(extra -> -extra.cables().size()))
                .toList();
    }
}
