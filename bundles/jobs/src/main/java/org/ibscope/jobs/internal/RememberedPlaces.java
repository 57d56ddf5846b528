package org.ibscope.jobs.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.site.UnseenCables;

/** Where hosts were cabled, or should be, set against the fabric as it is. A cable's near end is the one that was asked about. */
final class RememberedPlaces {
    private final Fabric fabric;
    private final Planes planes;
    private final Map<String, List<RememberedCable>> byHost;
    private final Map<String, List<RememberedCable>> bySwitch;

    RememberedPlaces(List<RememberedCable> cables, Fabric fabric) {
        this.fabric = fabric;
        planes = Planes.of(fabric);
        byHost = cables.stream()
                .flatMap(RememberedCable::bothWays)
                .filter(cable -> !cable.near().isSwitch())
                .collect(Collectors.groupingBy(cable ->
                        HostName.parse(cable.near().name()).map(HostKinds::host).orElse("")));
        bySwitch = cables.stream()
                .flatMap(RememberedCable::bothWays)
                .filter(cable -> cable.near().isSwitch() && node(cable.near()).isEmpty())
                .collect(Collectors.groupingBy(cable -> cable.near().name()));
    }

    /** Not those of an adapter that has since gone to another host. */
    List<RememberedCable> cables(String host) {
        String key = MatchedHosts.key(host);
        return byHost.getOrDefault(key, List.of()).stream()
                .filter(cable -> HostName.parse(cable.near().name())
                        .map(AskedName.of(host)::allows)
                        .orElse(true))
                .filter(cable -> node(cable.near())
                        .flatMap(HostName::of)
                        .map(HostKinds::host)
                        .orElse(key)
                        .equals(key))
                .toList();
    }

    /** The host's adapters that are in the fabric without its name, as they are while it boots. Their planes are merged. */
    List<Node> nameless(String host) {
        return cables(host).stream()
                .flatMap(cable -> port(cable.near()).stream())
                .filter(port -> port.peer() != null)
                .map(Port::node)
                .distinct()
                .toList();
    }

    /** The fabric's ports that led to a switch which it does not have. */
    List<PortId> toward(String lostSwitch) {
        return bySwitch.getOrDefault(lostSwitch, List.of()).stream()
                .flatMap(cable -> place(cable.far()).stream())
                .distinct()
                .toList();
    }

    Optional<Node> node(UnseenCables.End end) {
        return Optional.ofNullable(end.guid()).map(fabric::node);
    }

    /** Empty if its node is not in the fabric. A topology file has no {@link #port} where there is no cable. */
    Optional<PortId> place(UnseenCables.End end) {
        return node(end).flatMap(any -> RememberedCable.id(end)).map(planes::whole);
    }

    /** With its planes merged. */
    Optional<Port> port(UnseenCables.End end) {
        return RememberedCable.id(end).map(planes::whole).map(planes.merged()::port);
    }
}
