package org.ibscope.routing.internal.analysis;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeType;

/** How many cables each switch is from the nearest host. */
final class Tiers {
    private final Map<Node, Integer> tiers = new HashMap<>();

    Tiers(Fabric fabric) {
        Deque<Node> queue = new ArrayDeque<>(fabric.nodes(NodeType.CA));
        queue.forEach(node -> tiers.put(node, 0));
        while (!queue.isEmpty()) {
            Node node = queue.remove();
            for (Port port : node.ports()) {
                Port peer = port.peer();
                if (peer != null && tiers.putIfAbsent(peer.node(), of(node) + 1) == null) {
                    queue.add(peer.node());
                }
            }
        }
    }

    int of(Node node) {
        return tiers.getOrDefault(node, 0);
    }
}
