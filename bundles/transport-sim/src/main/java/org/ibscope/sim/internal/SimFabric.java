package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** The simulated subnet as a subnet manager would leave it. Synchronize on it to use any node or port. */
final class SimFabric {
    private static final int MELLANOX = 0x2c9, SWITCH_X = 0xc738, CONNECT_X3 = 0x1003;

    final List<SimNode> nodes = new ArrayList<>();
    final MinHopRoutes routes = new MinHopRoutes(nodes);
    final Multicast multicast = new Multicast(this);
    final List<SimListener> listeners = new ArrayList<>();
    final AgentRegistry agents;

    /** Seeded, so that a run with loss can be repeated. */
    final Random random = new Random(1);

    /** Where the simulated host is, and its subnet manager too. */
    SimPort local;

    boolean managed = true;

    private final long started = System.nanoTime();
    private final @Nullable SimPort[] byLid = new SimPort[Lid.MAX_UNICAST + 1];
    /** The planes of an XDR adapter share the LID of the first. This maps each other plane to that first one. */
    private final Map<SimPort, SimPort> laterPlanes = new LinkedHashMap<>();

    private int topLid;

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
        Arrays.fill(byLid, null);
        topLid = 0;
        List<SimPort> left = new ArrayList<>();
        for (SimNode node : nodes) {
            for (SimPort port : node.endPorts()) {
                Port model = node.model.port(port.number);
                port.lmc = hostLmc >= 0 && !node.isSwitch() ? hostLmc : model == null ? 0 : model.lmc();
                if ((node.isSwitch() || port.cable != null)
                        && !laterPlanes.containsKey(port)
                        && (model == null || !claim(port, model.lid().value()))) {
                    left.add(port);
                }
            }
        }
        int next = 1;
        for (SimPort port : left) {
            while (!claim(port, next)) {
                if (++next > Lid.MAX_UNICAST) {
                    throw new InputException(
                            "the topology needs more than the " + Lid.MAX_UNICAST + " LIDs of a subnet");
                }
            }
        }
        laterPlanes.forEach((plane, first) -> plane.lid = first.lid);
    }

    private boolean claim(SimPort port, int base) {
        int end = base + (1 << port.lmc);
        if (base == 0
                || end > byLid.length
                || base % (1 << port.lmc) != 0
                || IntStream.range(base, end).anyMatch(lid -> byLid[lid] != null)) {
            return false;
        }
        Arrays.fill(byLid, base, end, port);
        port.lid = base;
        topLid = Math.max(topLid, end - 1);
        return true;
    }

    /** Gives a port other LIDs. Returns false, and changes nothing, if they are invalid or in use. */
    boolean move(SimPort port, int base, int lmc) {
        int oldLmc = port.lmc;
        Arrays.asList(byLid).replaceAll(owner -> port.equals(owner) ? null : owner);
        port.lmc = lmc;
        if (claim(port, base)) {
            return true;
        }
        port.lmc = oldLmc;
        claim(port, port.lid);
        return false;
    }

    /** The port that owns a LID, or null. */
    @Nullable
    SimPort owner(int lid) {
        SimPort owner = managed && lid < byLid.length ? byLid[lid] : null;
        return owner == null || owner.isUp()
                ? owner
                : owner.node.externalPorts().stream()
                        .filter(plane -> plane.isUp() && owner.equals(laterPlanes.get(plane)))
                        .findFirst()
                        .orElse(owner);
    }

    /** The ports with a LID that a subnet manager can reach. */
    Stream<SimPort> endPorts() {
        return nodes.stream()
                .filter(node -> !node.dead)
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> port.isUp() && entry(port) != null)
                // Planes that share a GUID are one port to the subnet manager.
                .filter(port -> !laterPlanes.containsKey(port)
                        || !laterPlanes.get(port).guid.equals(port.guid)
                        || port.equals(owner(port.lid)));
    }

    /** The port at which a packet from the local port enters the target's node. Null if there is no route. */
    @Nullable
    SimPort entry(SimPort target) {
        return follow(local, target, target.lid, SimPort::peer);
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

    int topLid() {
        return managed ? topLid : 0;
    }

    /** A port's LID as the port reports it. */
    int lidOf(SimPort port) {
        return managed ? port.endPort().lid : 0;
    }

    int smLid() {
        return lidOf(local);
    }

    /** Seconds since the simulation began. */
    double now() {
        return (System.nanoTime() - started) / 1e9;
    }
}
