package org.ibscope.diff.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.cabling.plan.CablingPlan;
import org.ibscope.cabling.plan.Difference;
import org.ibscope.cabling.plan.PlacedCable;
import org.ibscope.cabling.plan.PlanComparison;
import org.ibscope.cabling.plan.PlannedCable;
import org.ibscope.cabling.plan.PlannedDevice;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** The nodes and cables that came, went, moved or changed their rate. */
final class FabricChanges {
    private final Fabric old;
    private final Fabric now;
    private final List<DiffEntry> entries = new ArrayList<>();
    private final Coverage.Builder rates = new Coverage.Builder("cable");

    private FabricChanges(Fabric old, Fabric now) {
        this.old = old;
        this.now = now;
    }

    static FabricChanges between(Fabric old, Fabric now) {
        FabricChanges changes = new FabricChanges(old, now);
        PlanComparison comparison = new PlanComparison(CablingPlan.of(old, "the old fabric"), now);
        comparison.differences().forEach(changes::add);
        comparison.kept().forEach((link, cable) -> changes.rate(cable.rate(), link));
        return changes;
    }

    List<DiffEntry> entries() {
        return entries;
    }

    /** Whose rates could be compared. */
    Coverage rates() {
        return rates.build();
    }

    private void add(Difference difference) {
        if (difference instanceof Difference.Missing missing) {
            went(missing.cables().stream().map(PlacedCable::cable).toList(), missing.causes(), missing.absent());
        } else if (difference instanceof Difference.Extra extra) {
            came(extra.cables(), extra.causes(), extra.nodes());
        } else if (difference instanceof Difference.Stranger stranger) {
            PlannedCable cable = stranger.planned().cable();
            List<PlannedDevice> gone = Stream.of(cable.b().device())
                    .filter(device -> now.node(requireNonNull(device.guid())) == null)
                    .toList();
            List<Node> fresh = Stream.of(stranger.found().node())
                    .filter(node -> old.node(node.guid()) == null)
                    .toList();
            went(List.of(cable), gone, gone);
            came(List.of(requireNonNull(Link.of(stranger.at()))), fresh, fresh);
        } else if (difference instanceof Difference.Moved moved) {
            String plugs = moved.plugs().stream().map(this::move).collect(Collectors.joining("; "));
            entries.add(new DiffEntry(
                    DiffEntry.Kind.MOVED,
                    moved.now() + ": " + plugs,
                    ports(moved.now().ends().stream()),
                    Map.of("was", was(Stream.of(moved.planned().cable())))));
            rate(moved.planned().cable().rate(), moved.now());
        } else if (difference instanceof Difference.Swapped swap) {
            List<Port> ports = List.of(
                    swap.one(),
                    requireNonNull(swap.one().peer()),
                    swap.other(),
                    requireNonNull(swap.other().peer()));
            entries.add(new DiffEntry(
                    DiffEntry.Kind.MOVED,
                    "the cables in " + swap.one() + " and " + swap.other() + " were swapped, and lead to "
                            + ports.get(1) + " and " + ports.get(3),
                    ports(ports.stream()),
                    Map.of()));
            Stream.of(swap.one(), swap.other())
                    .map(port -> requireNonNull(port.peer()))
                    .forEach(far -> rate(
                            Optional.ofNullable(old.port(far.id()))
                                    .map(Link::of)
                                    .map(Link::rate)
                                    .orElse(null),
                            requireNonNull(Link.of(far))));
        } else if (difference instanceof Difference.Replaced replaced) {
            Guid before = requireNonNull(replaced.device().guid());
            Node node = replaced.node();
            entries.add(new DiffEntry(
                    DiffEntry.Kind.REPLACED,
                    replaced.device().name() + " (" + before + ") by " + node.shortName() + " (" + node.guid() + ")",
                    List.of(now.json(new PortId(node.guid(), 0))),
                    Map.of("was", List.of(old.json(new PortId(before, 0))))));
        }
    }

    private String move(Difference.Plug plug) {
        Port port = plug.now();
        return port.node().guid().equals(plug.planned().node())
                ? "on " + port.node() + ", from port " + plug.planned().port() + " to " + port.number()
                : "from " + now.name(plug.planned()) + " to " + port;
    }

    private void went(List<PlannedCable> cables, List<PlannedDevice> causes, List<PlannedDevice> nodes) {
        entries.add(new DiffEntry(
                DiffEntry.Kind.WENT,
                describe(cables, causes, nodes),
                was(cables.stream()),
                Map.of(
                        "nodes",
                        nodes.stream()
                                .map(device -> old.json(new PortId(requireNonNull(device.guid()), 0)))
                                .toList())));
    }

    private void came(List<Link> cables, List<Node> causes, List<Node> nodes) {
        entries.add(new DiffEntry(
                DiffEntry.Kind.CAME,
                describe(cables, causes, nodes),
                ports(cables.stream().flatMap(link -> link.ends().stream())),
                Map.of(
                        "nodes",
                        nodes.stream()
                                .map(node -> now.json(new PortId(node.guid(), 0)))
                                .toList())));
    }

    private static String describe(List<?> cables, List<?> causes, List<?> nodes) {
        int others = nodes.size() - causes.size();
        return (causes.isEmpty() ? "" : Text.some(causes) + ", with ")
                + (others == 0 ? "" : Text.count(others, "other node") + " and ")
                + (cables.size() == 1 ? "the cable " + cables.get(0) : Text.count(cables.size(), "cable"));
    }

    private void rate(@Nullable LinkRate before, Link link) {
        LinkRate after = link.rate();
        rates.add(
                link.a().id(),
                before == null || gbps(before) == 0
                        ? Evidence.exempt("the old side has no rate")
                        : after == null || gbps(after) == 0
                                ? Evidence.missing("the new side has no rate", "")
                                : Evidence.JUDGED);
        // What was not asked about FDR10 says QDR, and the two have one nominal speed.
        if (before != null && after != null && gbps(before) > 0 && gbps(after) > 0 && gbps(before) != gbps(after)) {
            entries.add(new DiffEntry(
                    gbps(after) < gbps(before) ? DiffEntry.Kind.SLOWED : DiffEntry.Kind.FASTER,
                    link + ": from " + before + " to " + after,
                    ports(link.ends().stream()),
                    Map.of("before", before, "after", after)));
        }
    }

    /** 0 if it is not known. */
    private static double gbps(LinkRate rate) {
        LinkWidth width = rate.width();
        LinkSpeed speed = rate.speed();
        return width == null || speed == null ? 0 : width.lanes() * speed.gbps();
    }

    private List<Json> ports(Stream<Port> ports) {
        return ports.map(Port::id).map(now::json).toList();
    }

    private List<Json> was(Stream<PlannedCable> cables) {
        return cables.flatMap(cable -> cable.ends().stream())
                .map(end -> old.json(new PortId(requireNonNull(end.device().guid()), end.port())))
                .toList();
    }
}
