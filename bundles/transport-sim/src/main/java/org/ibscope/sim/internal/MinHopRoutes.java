package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shortest routes that avoid dead switches, spread by LID. They are worked out for a destination at first use. */
final class MinHopRoutes {
    private final List<SimNode> nodes;
    private final Map<SimNode, Integer> switchNumbers = new HashMap<>();
    /** For a destination switch, each switch's hops to it plus one; 0 if it cannot get there. */
    private final Map<SimNode, short[]> distances = new HashMap<>();

    private int changes;

    MinHopRoutes(List<SimNode> nodes) {
        this.nodes = nodes;
    }

    /** Call when a cable or a switch comes or goes. */
    void invalidate() {
        distances.clear();
        changes++;
    }

    /** Grows whenever routes may have changed. */
    int changes() {
        return changes;
    }

    /** The port by which a switch forwards to one of a port's LIDs, or null if it has no route. */
    @Nullable
    SimPort outPort(SimNode from, SimPort target, int lid) {
        SimPort last = target.node.isSwitch() ? target : target.peer();
        if (last == null || !last.node.isSwitch()) {
            return null;
        }
        if (last.node.equals(from)) {
            return last;
        }
        short[] distance = distances.computeIfAbsent(last.node, this::search);
        int own = distance[number(from)];
        List<SimPort> closer = new ArrayList<>();
        for (SimPort port : from.externalPorts()) {
            SimPort peer = port.peer();
            if (own > 1 && peer != null && peer.node.isSwitch() && distance[number(peer.node)] == own - 1) {
                closer.add(port);
            }
        }
        return closer.isEmpty() ? null : closer.get(lid % closer.size());
    }

    private short[] search(SimNode destination) {
        if (switchNumbers.isEmpty()) {
            nodes.stream().filter(SimNode::isSwitch).forEach(node -> switchNumbers.put(node, switchNumbers.size()));
        }
        short[] distance = new short[switchNumbers.size()];
        distance[number(destination)] = 1;
        for (Deque<SimNode> queue = new ArrayDeque<>(List.of(destination)); !queue.isEmpty(); ) {
            SimNode node = queue.remove();
            for (SimPort port : node.externalPorts()) {
                SimPort peer = port.peer();
                if (peer != null && peer.node.isSwitch() && !peer.node.dead && distance[number(peer.node)] == 0) {
                    distance[number(peer.node)] = (short) (distance[number(node)] + 1);
                    queue.add(peer.node);
                }
            }
        }
        return distance;
    }

    private int number(SimNode node) {
        return requireNonNull(switchNumbers.get(node));
    }
}
