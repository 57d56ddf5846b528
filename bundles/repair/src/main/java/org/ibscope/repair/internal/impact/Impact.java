package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/**
 * What an outage would do.
 *
 * @param fabric with its planes merged
 * @param isDown the cables that count as out already
 * @param planesLost the chips of XDR switches that lose their last uplink, while other planes keep one
 * @param manager the subnet manager's port; null if that is not known
 */
public record Impact(
        Fabric fabric,
        Planes planes,
        Tiers tiers,
        Outage outage,
        Predicate<Link> isDown,
        CutOff cutOff,
        List<UplinkLoss> uplinks,
        List<Node> planesLost,
        @Nullable Port manager) {
    /** Cables that are isolated, or up but not Active, count as out. */
    public static Impact of(Snapshot snapshot, Outage outage) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        Tiers tiers = Tiers.of(fabric);
        IsolatedCables isolated = IsolatedCables.of(snapshot);
        Set<PortId> down =
                isolated.cables().stream().flatMap(IsolatedCables.Cable::ends).collect(Collectors.toSet());
        // Before a subnet manager has run, no link is Active, and all will be.
        boolean isManaged = fabric.links().stream().anyMatch(cable -> cable.a().isActive());
        Predicate<Port> isOut =
                port -> down.contains(port.id()) || (isManaged && port.info() != null && !port.isActive());
        Predicate<Link> isDown = cable -> (isOut.test(cable.a()) || isOut.test(cable.b()))
                && !outage.cables().contains(cable);
        Port manager = manager(fabric);
        Node anchor = Stream.of(manager, fabric.origin())
                .filter(Objects::nonNull)
                .map(port -> port.node().isSwitch() ? port : port.peer())
                .filter(Objects::nonNull)
                .map(Port::node)
                .findFirst()
                .orElse(null);
        List<UplinkLoss> uplinks = UplinkLoss.of(fabric, tiers, isolated, isDown, outage);
        return new Impact(
                fabric,
                Planes.of(snapshot.fabric()),
                tiers,
                outage,
                isDown,
                CutOff.of(fabric, tiers, isDown, outage, anchor),
                uplinks,
                uplinks.stream()
                        .flatMap(loss -> loss.chipsCutOff(Planes.of(snapshot.fabric())))
                        .toList(),
                manager);
    }

    private static @Nullable Port manager(Fabric fabric) {
        int lid = Optional.ofNullable(fabric.origin())
                .map(Port::info)
                .map(info -> info.getInt(PortInfo.SM_LID))
                .orElse(0);
        return fabric.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> lid != 0 && port.lid().value() == lid)
                .findFirst()
                .orElse(null);
    }

    private boolean cutsOff(@Nullable Port port) {
        return port != null
                && (cutOff.ports().contains(port)
                        || cutOff.switches().contains(port.node())
                        || outage.switches().contains(port.node()));
    }

    /** A switch that runs the subnet manager may go without cutting off any other node. */
    public boolean cutsOffAnything() {
        return !cutOff.isEmpty() || !planesLost.isEmpty() || cutsOffManager();
    }

    public boolean cutsOffManager() {
        return cutsOff(manager);
    }

    public boolean cutsOffOrigin() {
        return cutsOff(fabric.origin());
    }

    /** The hosts that keep no cable to the rest. */
    public Set<String> hostsLost() {
        Set<String> lost = names(cutOff.ports().stream());
        lost.removeAll(names(hostPorts().filter(port -> !cutOff.ports().contains(port))));
        return lost;
    }

    /** Those that keep some. */
    Set<String> hostsWeakened() {
        Set<String> weakened = names(cutOff.ports().stream());
        weakened.removeAll(hostsLost());
        return weakened;
    }

    Stream<Port> hostPorts() {
        return fabric.nodes().stream()
                .filter(node -> !node.isSwitch() && !node.isBuiltIn())
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() != null && !isDown.test(requireNonNull(Link.of(port))));
    }

    /** An adapter that names no host goes by its GUID. */
    static Set<String> names(Stream<Port> ports) {
        return ports.map(port -> HostName.of(port.node())
                        .map(HostName::host)
                        .orElseGet(() -> port.node().guid().toString()))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
