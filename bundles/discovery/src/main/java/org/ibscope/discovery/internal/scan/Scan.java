package org.ibscope.discovery.internal.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.PortProbe;
import org.ibscope.discovery.ScanListener;
import org.ibscope.discovery.internal.scan.ScanFailures.Loss;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One scan. All of it runs on the caller's thread. */
final class Scan {
    private static final Logger LOG = LoggerFactory.getLogger(Scan.class);

    /**
     * How many cables are followed at once. The others wait here rather than in the engine, so that one which is found
     * from its other end meanwhile is not asked about at all.
     */
    private static final int FOLLOWED_AT_ONCE = 128;

    /** How many silent neighbours a fail-fast scan gives all their tries. */
    private static final int FULL_TRIES = 6;

    private final Batch batch;
    private final ScanPlan plan;
    private final List<PortProbe> probes;
    private final ScanGraph graph;
    private final ScanRequests requests;
    private final DuplicateGuids duplicates = new DuplicateGuids();
    /** Ports to follow. */
    private final NearestFirstQueue<SeenPort> frontier = new NearestFirstQueue<>();

    /** Switches whose ports are not read before all nearer cables are known. */
    private final NearestFirstQueue<SeenNode> postponed = new NearestFirstQueue<>();

    /** The ports by which it came to nodes whose description has not been needed so far. */
    private final List<SeenPort> unnamed = new ArrayList<>();

    private boolean namesAll;

    /** Until a neighbour that was silent answers. */
    private boolean failsFast;

    private int fullTriesLeft = FULL_TRIES;
    private int switches;
    private int following;
    private int cables;

    private Scan(Batch batch, ScanPlan plan, List<PortProbe> probes, Data<NodeInfo> first) {
        this.batch = batch;
        this.plan = plan;
        this.probes = probes;
        SeenNode node = new SeenNode(first, new ScanPath(plan.start(), null, null));
        graph = new ScanGraph(node.port(node.isSwitch ? 0 : first.getInt(NodeInfo.LOCAL_PORT)));
        Supplier<String> status = this::status;
        requests = new ScanRequests(batch, () -> plan.progress().accept(status));
    }

    private String status() {
        return "Scanning: " + Text.count(graph.nodes.size(), "node") + ", " + Text.count(cables, "cable");
    }

    static Fabric run(MadSession session, ScanPlan plan, List<PortProbe> probes, boolean failsFast) {
        Reply<NodeInfo> reply = session.call(Request.get(Address.of(plan.start()), NodeInfo.LAYOUT, 0));
        MadException failure = reply.failure();
        if (failure != null && failure.kind() == MadException.Kind.NO_ANSWER) {
            throw new MadException(failure.kind(), 0, failure.getMessage() + ". " + ScanFailures.KEY_ADVICE);
        }
        Data<NodeInfo> first = reply.data();
        if (!isSound(first, true)) {
            throw new IbException("The NodeInfo from " + plan.start() + " makes no sense, so the scan cannot begin");
        }
        try (Batch batch = session.batch()) {
            Scan scan = new Scan(batch, plan, probes, first);
            scan.failsFast = failsFast;
            return scan.run();
        }
    }

    private Fabric run() {
        SeenPort origin = graph.origin;
        enter(origin, origin.node.way, origin.node.info, true);
        drain();
        if (plan.maxHops() < Route.MAX_HOPS) {
            overshoot();
        }
        requests.askAgain(graph::reroute, this::drain);
        List<Gap> gaps = new ArrayList<>(duplicates.settle());
        if (origin.info != null && !origin.isUp() && !origin.node.isSwitch) {
            gaps.add(new Gap(
                    List.of(origin.id()),
                    "the local port has no link (" + origin.info.text(PortInfo.PHYSICAL_STATE)
                            + "), so nothing beyond it could be read",
                    "Check this host's cable, or pick another port with -C and -P."));
        }
        gaps.addAll(requests.misses.gaps());
        return graph.toFabric(gaps);
    }

    /** Postponed switches come a tier at a time, since each finds the cables that the next need not read. */
    private void drain() {
        for (batch.drain(); !postponed.isEmpty(); batch.drain()) {
            postponed.takeTier().forEach(node -> readPorts(node, SeenPort::borrowRate));
        }
        // How a gap names a node depends on whether another has the same name.
        namesAll |= requests.misses.any(false);
        Map<Boolean, List<SeenPort>> isNeeded = unnamed.stream()
                .collect(Collectors.partitioningBy(
                        port -> namesAll || plan.scanListener().needsName(port.node.guid)));
        unnamed.clear();
        unnamed.addAll(isNeeded.getOrDefault(false, List.of()));
        isNeeded.getOrDefault(true, List.of()).forEach(this::readName);
        batch.drain();
    }

    private void overshoot() {
        graph.breadthFirst().entrySet().stream()
                .filter(entry -> entry.getKey().way.route().hops() == plan.maxHops())
                .flatMap(entry -> graph.exits(entry.getKey()).stream()
                        .filter(port -> port.isUp() && !port.equals(entry.getValue())))
                .findFirst()
                .ifPresent(this::enqueue);
        drain();
    }

    private static boolean isSound(Data<NodeInfo> info, boolean isStart) {
        long port = info.get(NodeInfo.LOCAL_PORT);
        boolean fromWithin = isStart && info.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
        return NodeType.of(info.get(NodeInfo.NODE_TYPE)).isPresent()
                && port <= info.get(NodeInfo.NUM_PORTS)
                && (port > 0 || fromWithin);
    }

    /** Reads what is new about a node that the scan has come to by one of its ports. */
    private void enter(SeenPort port, ScanPath way, Data<NodeInfo> info, boolean isNew) {
        SeenNode node = port.node;
        plan.arrivals()
                .accept(new ScanPlan.Arrival(
                        way.route(),
                        info,
                        isNew,
                        node.port(node.isSwitch ? 0 : port.number).info,
                        Objects.toString(node.description, "")));
        if (isNew
                && !node.isSwitch
                && switches > plan.bothEndsFor()
                && !plan.scanListener().needsName(node.guid)) {
            unnamed.add(port);
        } else if (isNew) {
            readName(port);
        }
        if (isNew && node.isSwitch) {
            requests.ask(port, () -> node.way, SwitchInfo.LAYOUT, 0, Loss.ATTRIBUTE, data -> {
                node.switchInfo = data;
                introduce(node.port(0));
            });
            readPort(node.port(0));
            if (++switches > plan.bothEndsFor()) {
                postponed.add(way, node);
            } else {
                readPorts(node, any -> false);
            }
        } else if (!node.isSwitch && port.guid == null) {
            port.guid = new Guid(info.get(NodeInfo.PORT_GUID));
            port.arrival = way;
            readPort(port);
        }
    }

    private void readName(SeenPort port) {
        requests.ask(
                port,
                () -> port.node.way,
                NodeDescription.LAYOUT,
                0,
                Loss.ATTRIBUTE,
                data -> port.node.description = data.text(NodeDescription.TEXT));
    }

    private void readPorts(SeenNode node, Predicate<SeenPort> spared) {
        for (int number = 1; number < node.ports.length; number++) {
            if (!spared.test(node.port(number))) {
                readPort(node.port(number));
            }
        }
    }

    private void readPort(SeenPort port) {
        requests.ask(port, port::way, PortInfo.LAYOUT, port.number, Loss.ATTRIBUTE, info -> {
            // A second reading only tells whether the link is still up, which is no progress.
            boolean isFirst = port.info == null;
            requests.facts -= isFirst ? 0 : 1;
            port.info = info;
            if (isFirst && (port.number == 0 || !port.node.isSwitch)) {
                introduce(port);
            }
            if (port.number == 0) {
                port.node.knownPorts().forEach(this::probe);
            } else {
                probe(port);
            }
            if (!port.isUp() && port.peer != null) {
                contest(port.peer, port);
            }
            if (!port.isUp() || !graph.leadsOn(port)) {
                return;
            }
            int hops = port.way().route().hops();
            if (hops < plan.maxHops()) {
                enqueue(port);
            } else if (hops == Route.MAX_HOPS && port.peer == null) {
                requests.misses.add(
                        port,
                        Loss.NEIGHBOR,
                        "a directed route cannot be longer than " + Route.MAX_HOPS + " hops",
                        () -> readPort(port));
            }
        });
    }

    private void introduce(SeenPort port) {
        SeenNode node = port.node;
        if (port.info != null && (!node.isSwitch || node.switchInfo != null)) {
            plan.scanListener()
                    .met(
                            new ScanListener.Sighting(
                                    node.info,
                                    node.switchInfo,
                                    port.number,
                                    new Lid(port.info.getInt(PortInfo.LID)),
                                    port.info.getInt(PortInfo.LMC)),
                            batch);
        }
    }

    private void probe(SeenPort port) {
        Data<PortInfo> capabilities = port.node.isSwitch ? port.node.port(0).info : port.info;
        if (port.probed || port.number == 0 || port.info == null || capabilities == null || !port.isUp()) {
            return;
        }
        port.probed = true;
        for (PortProbe probe : probes) {
            try {
                if (probe.appliesTo(port.node.info, new LinkSettings(port.info, capabilities, null))) {
                    requests.ask(
                            port,
                            port::way,
                            probe.layout(),
                            port.number,
                            Loss.OPTIONAL,
                            data -> port.attributes = Stream.concat(port.attributes.stream(), Stream.of(data))
                                    .toList());
                }
            } catch (RuntimeException | Error e) {
                LOG.warn("The probe {} failed on {}: {}", probe.getClass().getName(), port.id(), e.toString());
            }
        }
    }

    private void enqueue(SeenPort port) {
        if (port.peer == null && !port.following) {
            port.following = true;
            frontier.add(port.way(), port);
            followMore();
        }
    }

    private void followMore() {
        while (following < FOLLOWED_AT_ONCE && !frontier.isEmpty()) {
            SeenPort port = frontier.takeOne();
            port.following = port.peer == null;
            if (port.following) {
                follow(port);
            }
        }
    }

    private void follow(SeenPort from) {
        following++;
        ScanPath way = from.way().through(from);
        // Asking again begins with PortInfo, because the cable may have been pulled since.
        Runnable again = () -> readPort(from);
        Request<NodeInfo> request = Request.get(Address.of(way.route()), NodeInfo.LAYOUT, 0);
        boolean wasSilent = from.wasSilent;
        boolean isShort = failsFast && (!wasSilent || fullTriesLeft-- <= 0);
        batch.submit(isShort ? request.tries(1).briefly() : request, reply -> {
            from.wasSilent = !reply.ok();
            if (failsFast && wasSilent && reply.ok()) {
                failsFast = false;
                requests.noteLoss();
            }
            following--;
            from.following = false;
            if (requests.succeeded(reply, way, from, Loss.NEIGHBOR, again)) {
                if (isSound(reply.data(), false)) {
                    arrive(from, way, reply.data());
                } else {
                    requests.misses.add(
                            from, Loss.NEIGHBOR, "the NodeInfo from " + way.route() + " makes no sense", again);
                }
            }
            followMore();
        });
    }

    private void arrive(SeenPort from, ScanPath way, Data<NodeInfo> info) {
        SeenNode known = graph.nodes.get(new Guid(info.get(NodeInfo.GUID)));
        SeenNode node = known != null ? known : new SeenNode(info, way);
        if (node.info.get(NodeInfo.NODE_TYPE) != info.get(NodeInfo.NODE_TYPE)
                || node.info.get(NodeInfo.NUM_PORTS) != info.get(NodeInfo.NUM_PORTS)
                || node.info.get(NodeInfo.DEVICE_ID) != info.get(NodeInfo.DEVICE_ID)
                || (node.isSwitch && node.info.get(NodeInfo.PORT_GUID) != info.get(NodeInfo.PORT_GUID))) {
            if (!from.contested) {
                // No moved cable explains this, but a garbled answer might.
                from.contested = true;
                requests.misses.add(from, Loss.NEIGHBOR, "its answers disagree", () -> readPort(from));
                return;
            }
            duplicates.add(from, node, node.way.exit());
            return;
        }
        SeenPort to = node.port(info.getInt(NodeInfo.LOCAL_PORT));
        if (to.equals(from.peer)) {
            return;
        }
        if (to.equals(from) || to.peer != null || from.peer != null || (to.info != null && !to.isUp())) {
            contest(from, to);
            return;
        }
        graph.nodes.put(node.guid, node);
        from.peer = to;
        to.peer = from;
        cables++;
        requests.facts += from.contested ? 0 : 1;
        enter(to, way, info, known == null);
    }

    /** An answer disagrees with an earlier one. A cable has moved or two nodes share a GUID, and asking again tells. */
    private void contest(SeenPort from, SeenPort to) {
        if (from.contested) {
            duplicates.add(from, to.node, to.peer);
            if (!to.isUp()) {
                to.unplug();
            }
            return;
        }
        requests.facts++;
        for (SeenPort port : Stream.of(from, to, from.peer, to.peer)
                .filter(Objects::nonNull)
                .distinct()
                .toList()) {
            port.contested = true;
            port.unplug();
            if (graph.leadsOn(port)) {
                requests.misses.add(port, Loss.NEIGHBOR, "its answers disagree", () -> readPort(port));
            }
        }
    }
}
