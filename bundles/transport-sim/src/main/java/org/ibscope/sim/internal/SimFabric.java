package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.HostList;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** The simulated subnets as their managers would leave them. Synchronize on it to use any node or port. */
final class SimFabric {
    private static final int MELLANOX = 0x2c9, SWITCH_X = 0xc738, CONNECT_X3 = 0x1003;

    final List<SimNode> nodes = new ArrayList<>();
    final MinHopRoutes routes = new MinHopRoutes(nodes);
    final Multicast multicast = new Multicast(this);
    final List<SimListener> listeners = new ArrayList<>();
    final SimTraps traps = new SimTraps(this);
    final AgentRegistry agents;

    /** Seeded, so that a run with loss can be repeated. */
    final Random random = new Random(1);

    /** Where the simulated host is, and its subnet manager too. */
    SimPort local;

    boolean managed = true;

    private final long started = System.nanoTime();
    private final List<SimSubnet> subnets = new ArrayList<>();
    /** The planes of an XDR adapter share the LID of the first. This maps each other plane to that first one. */
    private final Map<SimPort, SimPort> laterPlanes = new LinkedHashMap<>();

    /** The local ports, and the one that they were looked up for. */
    private Map.@Nullable Entry<SimPort, List<SimPort>> hostPorts;

    SimFabric(Fabric fabric, AgentRegistry agents) {
        this.agents = agents;
        if (fabric.nodes().isEmpty()) {
            throw new InputException("the topology has no node to simulate");
        }
        boolean hasFdr10 = fabric.links().stream()
                .map(Link::rate)
                .anyMatch(rate -> rate != null && rate.speed() == LinkSpeed.FDR10);
        Map<Node, SimNode> simulated = new HashMap<>();
        for (Node node : fabric.nodes()) {
            SimNode added = new SimNode(node, identity(node, hasFdr10));
            nodes.add(added);
            simulated.put(node, added);
        }
        Function<Port, SimPort> twin = port -> requireNonNull(simulated.get(port.node())).ports[port.number()];
        for (Link link : fabric.links()) {
            LinkRate rate = link.rate();
            for (Port end : link.ends()) {
                SimPort port = twin.apply(end);
                port.cable = twin.apply(requireNonNull(end.peer()));
                port.enabled =
                        rate == null || rate.width() == null || rate.speed() == null ? SimPort.DEFAULT_RATE : rate;
                port.active = port.enabled;
                port.cableRate = port.enabled;
            }
        }
        Planes planes = Planes.of(fabric);
        fabric.nodes(NodeType.CA).stream()
                .flatMap(node -> node.ports().stream())
                .filter(planes::isLaterPlane)
                .forEach(port -> laterPlanes.put(
                        twin.apply(port), twin.apply(planes.planes(port.id()).get(0))));
        equalizeModels();
        Port origin = fabric.origin();
        local = origin != null
                ? twin.apply(origin)
                : nodes.stream()
                        .filter(node -> !node.isSwitch() && !node.model.isBuiltIn())
                        .flatMap(node -> node.externalPorts().stream())
                        .filter(SimPort::isUp)
                        .findFirst()
                        .orElse(nodes.get(0).endPorts().get(0));
        findSubnets();
        assignLids(-1);
        // Every adapter joins the broadcast group, as it does with IP over InfiniBand.
        nodes.stream()
                .filter(node -> node.model.type() == NodeType.CA)
                .flatMap(node -> node.endPorts().stream())
                .filter(SimPort::isUp)
                .forEach(port -> multicast.join(MftRecord.FIRST_MLID, port));
    }

    /** Fills in what a text file leaves out of NodeInfo. */
    private static Data<NodeInfo> identity(Node node, boolean hasFdr10) {
        Data.Builder<NodeInfo> info =
                node.info().toBuilder().set(NodeInfo.BASE_VERSION, 1).set(NodeInfo.CLASS_VERSION, 1);
        if (node.info().get(NodeInfo.PARTITION_CAP) == 0) {
            info.set(NodeInfo.PARTITION_CAP, node.isSwitch() ? 8 : 128);
        }
        if (hasFdr10 && node.info().get(NodeInfo.VENDOR_ID) == 0) {
            // A scan asks only Mellanox devices about FDR10, so a node of unknown make must pass for one.
            info.set(NodeInfo.VENDOR_ID, MELLANOX).set(NodeInfo.DEVICE_ID, node.isSwitch() ? SWITCH_X : CONNECT_X3);
        }
        return info.build();
    }

    /** A switch joins all its ports, and an adapter only its planes. A port without a cable counts as in the first subnet. */
    private void findSubnets() {
        Map<SimPort, List<SimPort>> planes =
                laterPlanes.keySet().stream().collect(Collectors.groupingBy(laterPlanes::get));
        Stream<SimPort> starts = nodes.stream()
                .sorted(Comparator.comparing(SimNode::isSwitch))
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.node.isSwitch() || port.cable != null);
        for (SimPort start : Stream.concat(Stream.of(local), starts).toList()) {
            if (start.subnet != null) {
                continue;
            }
            SimSubnet subnet = new SimSubnet(this, start);
            subnets.add(subnet);
            for (Deque<SimPort> queue = new ArrayDeque<>(List.of(start)); !queue.isEmpty(); ) {
                SimPort port = queue.remove();
                if (port.subnet == null) {
                    SimPort whole = laterPlanes.getOrDefault(port, port);
                    (port.node.isSwitch()
                                    ? Stream.of(port.node.ports)
                                    : Stream.concat(Stream.of(whole), planes.getOrDefault(whole, List.of()).stream()))
                            .forEach(each -> {
                                each.subnet = subnet;
                                Optional.ofNullable(each.cable).ifPresent(queue::add);
                            });
                }
            }
        }
    }

    SimSubnet subnetOf(SimPort port) {
        return Objects.requireNonNullElse(port.subnet, subnets.get(0));
    }

    /** Where the manager of a port's subnet runs. */
    SimPort manager(SimPort port) {
        return subnetOf(port).manager();
    }

    /** A file has only active rates. So each port supports the best rate at which any device of its model runs. */
    private void equalizeModels() {
        Map<List<Long>, List<SimPort>> byModel = nodes.stream()
                .flatMap(node -> Arrays.stream(node.ports))
                .collect(Collectors.groupingBy(port -> List.of(
                        port.node.info.get(NodeInfo.NODE_TYPE),
                        port.node.info.get(NodeInfo.VENDOR_ID),
                        port.node.info.get(NodeInfo.DEVICE_ID))));
        for (List<SimPort> ports : byModel.values()) {
            LinkRate best = LinkRate.of(
                    Collections.max(ports.stream()
                            .map(port -> requireNonNull(port.enabled.width()))
                            .toList()),
                    Collections.max(ports.stream()
                            .map(port -> requireNonNull(port.enabled.speed()))
                            .toList()));
            for (SimPort port : ports) {
                port.supported = best;
                port.enabled = port.cable == null ? best : port.enabled;
            }
        }
    }

    /**
     * Keeps the file's LIDs where they are valid and free, and gives the other ports new ones.
     *
     * @param hostLmc the LMC of every port but the switches', or -1 for the file's
     */
    void assignLids(int hostLmc) {
        subnets.forEach(SimSubnet::forgetLids);
        List<SimPort> left = new ArrayList<>();
        for (SimNode node : nodes) {
            for (SimPort port : node.endPorts()) {
                Port model = node.model.port(port.number);
                port.lmc = hostLmc >= 0 && !node.isSwitch() ? hostLmc : model == null ? 0 : model.lmc();
                if ((node.isSwitch() || port.cable != null)
                        && !laterPlanes.containsKey(port)
                        && (model == null
                                || !subnetOf(port).claim(port, model.lid().value()))) {
                    left.add(port);
                }
            }
        }
        int next = 1;
        for (SimPort port : left) {
            while (!subnetOf(port).claim(port, next)) {
                if (++next > Lid.MAX_UNICAST) {
                    throw new InputException(
                            "the topology needs more than the " + Lid.MAX_UNICAST + " LIDs of a subnet");
                }
            }
        }
        laterPlanes.forEach((plane, first) -> plane.lid = first.lid);
    }

    /** One of an adapter's planes that is up, in place of its first. */
    SimPort workingPlane(SimPort first) {
        return first.node.externalPorts().stream()
                .filter(plane -> plane.isUp() && first.equals(laterPlanes.get(plane)))
                .findFirst()
                .orElse(first);
    }

    /** The ports with a LID that the manager of a subnet can reach. */
    Stream<SimPort> endPorts(SimSubnet subnet) {
        return nodes.stream()
                .filter(node -> !node.dead)
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> subnet.equals(port.subnet) && port.isUp() && entry(port) != null)
                // Planes that share a GUID are one port to the subnet manager.
                .filter(port -> !laterPlanes.containsKey(port)
                        || !laterPlanes.get(port).guid.equals(port.guid)
                        || port.equals(subnet.owner(port.lid)));
    }

    /** The port at which a packet from its manager enters the target's node. Null if there is no route. */
    @Nullable
    SimPort entry(SimPort target) {
        return follow(manager(target), target, target.lid, SimPort::peer);
    }

    /**
     * Forwards a packet to one of a port's LIDs. {@code cross} maps an exit port to the next entry port, or to null if
     * the packet is lost.
     */
    @Nullable
    SimPort follow(SimPort from, SimPort target, int lid, Function<SimPort, @Nullable SimPort> cross) {
        SimPort at = from;
        for (int hops = 0; at != null && !at.endPort().equals(target); hops++) {
            // A snapshot's tables may have a loop.
            if (hops > nodes.size()) {
                return null;
            }
            SimPort out = at.node.isSwitch() ? routes.outPort(at.node, target, lid) : at.equals(from) ? at : null;
            at = out == null || out.number == 0 ? null : cross.apply(out);
        }
        return at;
    }

    /** The simulated host's adapters: the one that it is attached by, then the others that name the same host. */
    List<SimNode> localAdapters() {
        Optional<String> host = HostName.of(local.node.model).map(HostName::host);
        return Stream.concat(
                        Stream.of(local.node),
                        nodes.stream()
                                .filter(node -> host.isPresent()
                                        && !node.equals(local.node)
                                        && HostName.of(node.model)
                                                .map(HostName::host)
                                                .equals(host))
                                .sorted(Comparator.comparing(node -> node.model.description(), HostList.ORDER)))
                .toList();
    }

    /** The ports of an adapter that its host can open. */
    List<SimPort> localPorts(SimNode adapter) {
        return adapter.endPorts().stream()
                .filter(port ->
                        port.equals(local) || (!laterPlanes.containsKey(port) && !port.equals(laterPlanes.get(local))))
                .toList();
    }

    List<SimPort> localEndPorts() {
        Map.Entry<SimPort, List<SimPort>> known = hostPorts;
        if (known == null || !known.getKey().equals(local)) {
            known = Map.entry(
                    local,
                    localAdapters().stream()
                            .flatMap(adapter -> localPorts(adapter).stream())
                            .toList());
            hostPorts = known;
        }
        return known.getValue();
    }

    /** A port's LID as the port reports it. */
    int lidOf(SimPort port) {
        return managed ? port.endPort().lid : 0;
    }

    int smLid(SimPort port) {
        return lidOf(manager(port));
    }

    /** Seconds since the simulation began. */
    double now() {
        return (System.nanoTime() - started) / 1e9;
    }
}
