package org.ibscope.cabling.internal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.cabling.plan.Difference;
import org.ibscope.cabling.plan.PlacedCable;
import org.ibscope.cabling.plan.PlanComparison;
import org.ibscope.cabling.plan.UnreadPorts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.HostKinds;
import org.ibscope.fabric.shape.IsolatedCables;

/** The empty ports that another check reports, so that one cause gives one finding. */
final class KnownCauses {
    private final Fabric fabric;
    private final UnreadPorts unread;
    private final IsolatedCables isolated;
    private final Set<PortId> planned;
    private final Set<String> plannedHosts;

    KnownCauses(Snapshot snapshot) {
        Planes planes = Planes.of(snapshot.fabric());
        fabric = planes.merged();
        isolated = IsolatedCables.of(snapshot);
        unread = new UnreadPorts(fabric);
        List<Difference.Missing> missing = snapshot.get(PlanComparison.class).stream()
                .flatMap(comparison -> comparison.all(Difference.Missing.class))
                .toList();
        planned = missing.stream()
                .flatMap(each -> each.cables().stream())
                .flatMap(PlacedCable::ports)
                .map(planes::whole)
                .collect(Collectors.toSet());
        plannedHosts = missing.stream()
                .flatMap(each -> each.absent().stream())
                .flatMap(device -> device.host().stream())
                .collect(Collectors.toSet());
    }

    /** Why no check of shape can judge a snapshot. */
    static Optional<String> obstacle(Snapshot snapshot) {
        // The scan drops the cables of switches that share a GUID. Such a gap has more than the two ports of two hosts.
        if (snapshot.gaps().stream()
                .anyMatch(gap ->
                        gap.cause() == Gap.Cause.DUPLICATE_GUID && gap.ports().size() > 2)) {
            return Optional.of("nodes share a GUID, so their cables are not known");
        }
        return new UnreadPorts(snapshot.fabric()).isAnywhere()
                ? Optional.of("any cable may be in the part that was not read")
                : Optional.empty();
    }

    /** Whether what is behind a port was not read, or is missing by the plan. */
    boolean isReported(PortId port) {
        return unread.hides(port) || planned.contains(port);
    }

    boolean isDisabled(PortId id) {
        Port port = fabric.port(id);
        return (port != null && port.isDisabled()) || isolated.has(id, fabric);
    }

    boolean explains(PortId port) {
        return isReported(port) || isDisabled(port);
    }

    /** Whether the plan already shows that the host lacks an adapter. */
    boolean explains(Host host) {
        return plannedHosts.contains(HostKinds.host(host.seats().get(0).name()));
    }
}
