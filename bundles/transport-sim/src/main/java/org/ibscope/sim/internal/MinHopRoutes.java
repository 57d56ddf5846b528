package org.ibscope.sim.internal;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A snapshot's routes, until a link, a node or a LID changes. Otherwise shortest routes that avoid dead switches. The LID picks among equal ones. Each is computed at first use. */
final class MinHopRoutes {
    private final List<SimNode> nodes;
    private @Nullable SwitchGraph graph;
    private int changes;
    private Map<SimNode, byte[]> saved = Map.of();
    private List<Integer> savedFor = List.of();

    MinHopRoutes(List<SimNode> nodes) {
        this.nodes = nodes;
    }

    /** Call when a cable or a switch comes or goes. */
    void invalidate() {
        graph = null;
        changes++;
        if (areAsSaved() && !shape().equals(savedFor)) {
            saved = Map.of();
            savedFor = List.of();
        }
    }

    /** Takes each switch's out port by LID. */
    void keep(Map<SimNode, byte[]> tables) {
        saved = tables;
        savedFor = shape();
    }

    boolean areAsSaved() {
        return !savedFor.isEmpty();
    }

    /** Equal while a subnet manager would have no reason to reroute. */
    private List<Integer> shape() {
        return nodes.stream()
                .flatMap(node -> Stream.of(node.ports).map(port -> node.dead || !port.isUp() ? -1 : port.lid))
                .toList();
    }

    /** A number that rises whenever routes may have changed, so that a caller knows when to drop its cache. */
    int changes() {
        return changes;
    }

    /** The port by which a switch forwards to one of a port's LIDs, or null if it has no route. */
    @Nullable
    SimPort outPort(SimNode from, SimPort target, int lid) {
        byte[] table = saved.get(from);
        if (table != null && lid > 0 && lid < table.length) {
            int port = table[lid] & 0xff;
            return port < from.ports.length ? from.ports[port] : null;
        }
        SimPort last = target.node.isSwitch() ? target : target.peer();
        if (last == null || !last.node.isSwitch()) {
            return null;
        }
        if (last.node.equals(from)) {
            return last;
        }
        return graph().towards(from, last.node, lid);
    }

    SwitchGraph graph() {
        if (graph == null) {
            graph = new SwitchGraph(nodes);
        }
        return graph;
    }
}
