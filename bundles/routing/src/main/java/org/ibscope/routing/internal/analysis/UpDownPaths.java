package org.ibscope.routing.internal.analysis;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Tiers;

/** Which switches a path that goes up and then down can join. On a fat tree, no routing engine gives another. */
final class UpDownPaths {
    private final Tiers tiers;
    private final Map<Node, Set<Node>> reachedUpward = new HashMap<>();

    UpDownPaths(Fabric fabric) {
        tiers = Tiers.of(fabric);
    }

    /** True too for two leaves, since a ring or a mesh has only those. */
    boolean join(Node from, Node to) {
        return tiers.tier(to) == 0 || !Collections.disjoint(upward(from), upward(to));
    }

    private Set<Node> upward(Node start) {
        Set<Node> reached = reachedUpward.get(start);
        if (reached == null) {
            reached = new HashSet<>(Set.of(start));
            for (Port port : start.ports()) {
                Port peer = port.peer();
                if (peer != null && peer.node().isSwitch() && tiers.tier(peer.node()) > tiers.tier(start)) {
                    reached.addAll(upward(peer.node()));
                }
            }
            reachedUpward.put(start, reached);
        }
        return reached;
    }
}
