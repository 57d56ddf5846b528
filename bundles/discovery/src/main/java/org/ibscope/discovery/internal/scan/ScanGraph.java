package org.ibscope.discovery.internal.scan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;

/** The graph that a scan has found so far. */
final class ScanGraph {
    /** More than the longest route, so that any way round a cable that failed is preferred. */
    private static final int FAILURE_COST = 100;

    final Map<Guid, SeenNode> nodes = new LinkedHashMap<>();
    /** Where the scan began: a switch's port 0, or an adapter's port. */
    final SeenPort origin;

    private final ScanPath start;

    ScanGraph(SeenPort origin) {
        this.origin = origin;
        start = origin.node.way;
        nodes.put(origin.node.guid, origin.node);
    }

    /** Whether the scan can go on through a port. Of an adapter's ports, only the local one that was opened will do. */
    boolean leadsOn(SeenPort port) {
        return port.node.isSwitch
                ? port.number > 0
                : port.equals(origin) && start.route().hops() == 0;
    }

    /** Gives each node and each adapter's port the way with the fewest failures on it. */
    void reroute() {
        record Step(SeenPort port, ScanPath way, long cost) {}
        Set<Object> done = new HashSet<>();
        Queue<Step> steps = new PriorityQueue<>(Comparator.comparingLong(Step::cost));
        steps.add(new Step(origin, start, 0));
        while (!steps.isEmpty()) {
            Step step = steps.remove();
            SeenNode node = step.port.node;
            if (!node.isSwitch && done.add(step.port)) {
                step.port.arrival = step.way;
            }
            if (done.add(node)) {
                node.way = step.way;
                node.knownPorts()
                        .filter(port -> leadsOn(port) && step.way.route().hops() < Route.MAX_HOPS)
                        .forEach(port -> {
                            if (port.peer != null) {
                                steps.add(new Step(
                                        port.peer,
                                        step.way.through(port),
                                        step.cost + 1 + (long) FAILURE_COST * (port.failures + port.peer.failures)));
                            }
                        });
            }
        }
    }

    /**
     * The nodes, nearest first, each with the port that first leads to it. The order does not depend on when answers came.
     * It is the one in which ibnetdiscover meets them, where a port that it probes falls behind the others.
     */
    Map<SeenNode, SeenPort> breadthFirst() {
        Map<SeenNode, SeenPort> order = new LinkedHashMap<>(Map.of(origin.node, origin));
        for (Deque<SeenNode> queue = new ArrayDeque<>(order.keySet()); !queue.isEmpty(); ) {
            for (SeenPort port : exits(queue.remove())) {
                if (port.peer != null && order.putIfAbsent(port.peer.node, port.peer) == null) {
                    queue.add(port.peer.node);
                }
            }
        }
        return order;
    }

    /** The ports that lead on, those that were probed last. This and toFabric use loops: they run once, on a cold Java. */
    List<SeenPort> exits(SeenNode node) {
        List<SeenPort> exits = new ArrayList<>();
        int unprobed = 0;
        for (SeenPort port : node.ports) {
            if (port != null && leadsOn(port)) {
                exits.add(port.attributes.isEmpty() ? unprobed++ : exits.size(), port);
            }
        }
        return exits;
    }

    Fabric toFabric(List<Gap> gaps) {
        Set<SeenNode> all = new LinkedHashSet<>(breadthFirst().keySet());
        all.addAll(nodes.values());
        List<SeenNode> farthestFirst = new ArrayList<>(all);
        Collections.reverse(farthestFirst);
        FabricBuilder fabric = new FabricBuilder().origin(origin.id());
        farthestFirst.forEach(node -> copy(node, fabric.node(node.info)));
        farthestFirst.forEach(node -> connect(node, fabric));
        gaps.forEach(fabric::gap);
        return fabric.build();
    }

    private static void copy(SeenNode from, FabricBuilder.NodeBuilder to) {
        to.description(Objects.toString(from.description, "")).switchInfo(from.switchInfo);
        for (SeenPort port : from.ports) {
            if (port != null) {
                copy(port, to.port(port.number));
            }
        }
    }

    private static void connect(SeenNode node, FabricBuilder fabric) {
        for (SeenPort port : node.ports) {
            if (port != null && port.peer != null && port.id().compareTo(port.peer.id()) < 0) {
                fabric.connect(port.id(), port.peer.id());
            }
        }
    }

    private static void copy(SeenPort from, FabricBuilder.PortBuilder to) {
        if (from.guid != null) {
            to.guid(from.guid);
        }
        if (from.info != null) {
            to.info(from.info);
        } else {
            to.rate(from.rate);
        }
        for (Data<?> attribute : from.attributes) {
            to.attribute(attribute);
        }
    }
}
