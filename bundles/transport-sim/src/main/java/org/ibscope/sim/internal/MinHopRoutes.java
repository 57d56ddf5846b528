package org.ibscope.sim.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shortest routes that avoid dead switches. The LID picks among equal ones. Each is computed at first use. */
final class MinHopRoutes {
    private final List<SimNode> nodes;
    private @Nullable SwitchGraph graph;
    private int changes;

    MinHopRoutes(List<SimNode> nodes) {
        this.nodes = nodes;
    }

    /** Call when a cable or a switch comes or goes. */
    void invalidate() {
        graph = null;
        changes++;
    }

    /** A number that rises whenever routes may have changed, so that a caller knows when to drop its cache. */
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
        if (graph == null) {
            graph = new SwitchGraph(nodes);
        }
        return graph.towards(from, last.node, lid);
    }
}
