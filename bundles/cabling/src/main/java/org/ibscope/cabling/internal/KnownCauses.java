package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.cabling.plan.Difference;
import org.ibscope.cabling.plan.PlacedCable;
import org.ibscope.cabling.plan.PlanComparison;
import org.ibscope.cabling.plan.UnreadPorts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.mad.Guid;

/** The empty ports that another check reports, so that one cause gives one finding. */
final class KnownCauses {
    static final Evidence UNREAD = Evidence.missing(
            "some of its cables may be in a part of the fabric that was not read", "Run again when that part answers.");
    static final Evidence LEFT_TO_PLAN = Evidence.exempt("the plan has the cables in question, so cabling judges them");

    private final Planes planes;
    private final Fabric fabric;
    private final UnreadPorts unread;
    private final IsolatedCables isolated;
    private final Set<PortId> missingByPlan, misplacedByPlan, asPlanned = new HashSet<>();
    private final Set<String> plannedHosts;
    /** By switch, how many cables to other switches the plan gives it. */
    private final Map<Guid, Long> plannedTrunks;
    /** If so the tiers may be misjudged, and with them any count of uplinks. */
    private final boolean hasMisplacedTrunk;

    KnownCauses(Snapshot snapshot) {
        planes = Planes.of(snapshot.fabric());
        fabric = planes.merged();
        isolated = IsolatedCables.of(snapshot);
        unread = new UnreadPorts(fabric);
        Optional<PlanComparison> plan = snapshot.get(PlanComparison.class);
        List<PlacedCable> missing = plan.stream()
                .flatMap(comparison -> comparison.all(Difference.Missing.class))
                .flatMap(each -> each.cables().stream())
                .toList();
        missingByPlan =
                missing.stream().flatMap(PlacedCable::ports).map(planes::whole).collect(Collectors.toSet());
        misplacedByPlan = plan.stream()
                .flatMap(comparison -> comparison.farEnds().keySet().stream())
                .map(planes::whole)
                .filter(port -> !missingByPlan.contains(port))
                .collect(Collectors.toSet());
        Set<PortId> toSwitches = plan.stream()
                .flatMap(comparison -> comparison.portsToSwitches(snapshot.fabric()))
                .map(planes::whole)
                .collect(Collectors.toSet());
        plannedTrunks = toSwitches.stream().collect(Collectors.groupingBy(PortId::node, Collectors.counting()));
        hasMisplacedTrunk = toSwitches.stream()
                .filter(this::isMisplaced)
                .anyMatch(port -> requireNonNull(fabric.node(port.node())).isSwitch());

        plannedHosts = Stream.concat(
                        missing.stream(),
                        plan.stream()
                                .flatMap(comparison -> comparison.all(Difference.Stranger.class))
                                .map(Difference.Stranger::planned))
                .flatMap(row -> row.cable().ends().stream())
                .flatMap(end -> end.device().host().stream())
                .collect(Collectors.toSet());
        plan.ifPresent(comparison -> comparison
                .kept()
                .keySet()
                .forEach(link -> asPlanned.add(planes.whole(link.a().id()))));
    }

    /** Why no check of shape can judge a snapshot. */
    static Optional<Evidence> obstacle(Snapshot snapshot) {
        // The scan drops the cables of switches that share a GUID. Such a gap has more than the two ports of two hosts.
        if (snapshot.gaps().stream()
                .anyMatch(gap ->
                        gap.cause() == Gap.Cause.DUPLICATE_GUID && gap.ports().size() > 2)) {
            return Optional.of(
                    Evidence.missing("nodes share a GUID, so their cables are not known", "Fix that first."));
        }
        return new UnreadPorts(snapshot.fabric()).isAnywhere() ? Optional.of(UNREAD) : Optional.empty();
    }

    /** Whether a port may have a cable that was not read. A link within an XDR switch is none. */
    boolean isUnread(PortId port) {
        return unread.hides(port) && planes.planes(port).stream().allMatch(plane -> plane.peer() == null);
    }

    /** Whether what is behind a port was not read, or is missing by the plan. */
    boolean isReported(PortId port) {
        return isUnread(port) || missingByPlan.contains(port);
    }

    /** Whether the plan's cable for a port is there, but in other ports. */
    private boolean isMisplaced(PortId port) {
        return misplacedByPlan.contains(port) && !isUnread(port);
    }

    boolean isMissingByPlan(PortId port) {
        return missingByPlan.contains(port);
    }

    boolean differsFromPlan(CabledHost.Seat seat) {
        return differsFromPlan(seat.port().id())
                || differsFromPlan(seat.adapter().id());
    }

    boolean differsFromPlan(PortId port) {
        return missingByPlan.contains(port) || isMisplaced(port);
    }

    /** Whether the plan has a port's cable. Ask at the switch's end, or at both. */
    boolean isAsPlanned(PortId port) {
        return asPlanned.contains(port);
    }

    boolean isDisabled(PortId id) {
        Port port = fabric.port(id);
        return (port != null && port.isDisabled()) || isolated.has(id, fabric);
    }

    boolean explains(PortId port) {
        return isReported(port) || isDisabled(port);
    }

    /** Whether the plan already shows that the host lacks an adapter. */
    boolean explains(CabledHost host) {
        return plannedHosts.contains(HostKinds.host(host.seats().get(0).name()));
    }

    /** Whether a leaf may have the usual uplinks once all is cabled as planned. The plan then tells best what to do. */
    boolean explains(ShortLeaves.ShortLeaf found) {
        long planned = plannedTrunks.getOrDefault(found.leaf().node().guid(), 0L);
        long others = found.leaf().cabled().stream()
                .filter(port -> Stream.of(port, requireNonNull(port.peer()))
                        .map(Port::id)
                        .noneMatch(end -> isAsPlanned(end) || differsFromPlan(end)))
                .count();
        return planned > 0 && (hasMisplacedTrunk || planned + others >= found.usual());
    }
}
