package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Tiers;
import org.ibscope.mad.NodeType;

/** Which switches can exchange traffic, with some cables out. */
final class SwitchReach {
    private final Tiers tiers;
    private final Predicate<Link> isOut;
    private final Map<Node, Integer> numbers = new HashMap<>(), islands = new HashMap<>();
    private final Map<Node, BitSet> upward = new HashMap<>();

    SwitchReach(Fabric fabric, Tiers tiers, Predicate<Link> isOut) {
        this.tiers = tiers;
        this.isOut = isOut;
        for (Node start : fabric.nodes(NodeType.SWITCH)) {
            int number = numbers.size();
            numbers.put(start, number);
            if (islands.putIfAbsent(start, number) == null) {
                Deque<Node> open = new ArrayDeque<>(List.of(start));
                while (!open.isEmpty()) {
                    neighbours(open.remove()).stream()
                            .filter(next -> islands.putIfAbsent(next, number) == null)
                            .forEach(open::add);
                }
            }
        }
    }

    private List<Node> neighbours(Node node) {
        return node.ports().stream()
                .filter(port -> port.peer() != null && !isOut.test(requireNonNull(Link.of(port))))
                .map(port -> requireNonNull(port.peer()).node())
                .filter(Node::isSwitch)
                .toList();
    }

    /** Equal for switches that cables join. */
    int island(Node node) {
        return requireNonNull(islands.get(node));
    }

    /** The switches that it reaches by going up only. A path that goes up and then down joins two switches if these meet. */
    BitSet above(Node node) {
        BitSet reached = upward.get(node);
        if (reached == null) {
            reached = new BitSet();
            reached.set(requireNonNull(numbers.get(node)));
            for (Node next : neighbours(node)) {
                if (tiers.tier(next) > tiers.tier(node)) {
                    reached.or(above(next));
                }
            }
            upward.put(node, reached);
        }
        return reached;
    }
}
