package org.ibscope.fabric;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.mad.NodeType;

/**
 * A fabric's switches in tiers, judged by the cables alone and the same for any order of nodes. Leaves are tier 0, and
 * any other switch's tier is its distance from the nearest leaf. In a mesh with hosts all over, all are leaves.
 *
 * <p>A switch with hosts is a leaf, unless two of its neighbours have at least twice as many hosts for each
 * neighbouring switch: then it is a spine that hosts a few. One without hosts is a leaf if it is a dead end, or if
 * a leaf has all its neighbours.
 */
public final class Tiers {
    private static final Comparator<Node> BY_GUID = Comparator.comparing(Node::guid);

    private final Map<Node, Set<Node>> neighbours = new HashMap<>();
    private final Map<Node, Integer> tiers;

    private Tiers(Fabric fabric) {
        Map<Node, Long> hosts = new HashMap<>();
        for (Node node : fabric.nodes(NodeType.SWITCH)) {
            List<Node> peers = node.ports().stream()
                    .map(Port::peer)
                    .filter(Objects::nonNull)
                    .map(Port::node)
                    .toList();
            hosts.put(node, peers.stream().filter(HostName::isHost).count());
            neighbours.put(
                    node,
                    peers.stream()
                            .filter(peer -> peer.isSwitch() && !peer.equals(node))
                            .collect(Collectors.toSet()));
        }
        Set<Node> leaves = new HashSet<>();
        hosts.forEach((node, count) -> {
            long fuller = around(node).stream()
                    .filter(other ->
                            hosts.getOrDefault(other, 0L) * around(node).size()
                                    >= 2 * count * around(other).size())
                    .count();
            if (count > 0 && fuller < 2) {
                leaves.add(node);
            }
        });
        leaves.addAll(neighbours.keySet().stream()
                .filter(node ->
                        hosts.getOrDefault(node, 0L) == 0 && (around(node).size() == 1 || isCabledLike(node, leaves)))
                .toList());
        tiers = distances(leaves);
    }

    public static Tiers of(Fabric fabric) {
        return new Tiers(fabric);
    }

    /** 0 for a leaf, and for each switch of a fabric that has no hosts. */
    public int tier(Node theSwitch) {
        if (!neighbours.containsKey(theSwitch)) {
            throw new IllegalArgumentException(theSwitch + " is not a switch of this fabric");
        }
        return tiers.getOrDefault(theSwitch, 0);
    }

    /** The switches of the tier below that are cabled to this one, in the order of their GUIDs. */
    public List<Node> below(Node theSwitch) {
        return around(theSwitch).stream()
                .filter(other -> tier(other) < tier(theSwitch))
                .sorted(BY_GUID)
                .toList();
    }

    private Set<Node> around(Node node) {
        return neighbours.getOrDefault(node, Set.of());
    }

    private boolean isCabledLike(Node node, Set<Node> leaves) {
        // Such a leaf is behind each of its neighbours, so it is enough to look behind one.
        return around(node).stream()
                .limit(1)
                .flatMap(neighbour -> around(neighbour).stream())
                .anyMatch(other -> leaves.contains(other) && around(other).containsAll(around(node)));
    }

    private Map<Node, Integer> distances(Set<Node> from) {
        Map<Node, Integer> distances = new HashMap<>();
        from.forEach(node -> distances.put(node, 0));
        Queue<Node> queue = new ArrayDeque<>(from);
        for (Node node = queue.poll(); node != null; node = queue.poll()) {
            int next = distances.getOrDefault(node, 0) + 1;
            for (Node other : around(node)) {
                if (distances.putIfAbsent(other, next) == null) {
                    queue.add(other);
                }
            }
        }
        return distances;
    }
}
