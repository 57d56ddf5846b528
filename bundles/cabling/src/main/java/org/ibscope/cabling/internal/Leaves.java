package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.mad.NodeType;

/** The leaves with their uplinks, in groups that should be alike: those with as many ports. */
final class Leaves {
    /**
     * @param cabled its ports that lead to a higher tier
     * @param uplinks these, and those that another finding accounts for
     */
    record Leaf(Node node, int hosts, List<Port> cabled, int uplinks) {
        /** How many cables go to each. */
        Map<Node, Long> spines() {
            return cabled.stream()
                    .collect(Collectors.groupingBy(Leaves::farNode, LinkedHashMap::new, Collectors.counting()));
        }
    }

    /** Of two that differ, neither is the rule. */
    static final int PATTERN = 3;

    /** Tiers count from the hosts, so in a pod without any they go on past the cores: 3 for its spines, 4 for its leaves. */
    private static final int LEAF_OF_EMPTY_POD = 4;

    private Leaves() {}

    static List<Node> all(Fabric fabric) {
        return all(fabric, Tiers.of(fabric));
    }

    private static List<Node> all(Fabric fabric, Tiers tiers) {
        return fabric.nodes(NodeType.SWITCH).stream()
                .filter(node -> tiers.tier(node) == 0 || tiers.tier(node) == LEAF_OF_EMPTY_POD)
                .toList();
    }

    static List<List<Leaf>> groups(Fabric fabric, KnownCauses causes) {
        Tiers tiers = Tiers.of(fabric);
        return all(fabric, tiers).stream()
                .collect(Collectors.groupingBy(Node::portCount, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(nodes -> group(nodes, far -> far.isSwitch() && tiers.tier(far) > 0, causes))
                .filter(group -> group.size() >= PATTERN && group.stream().anyMatch(leaf -> !leaf.cabled.isEmpty()))
                .toList();
    }

    private static List<Leaf> group(List<Node> nodes, Predicate<Node> isAbove, KnownCauses causes) {
        // What an empty port should lead to is judged by the same port of the others.
        int[] upward = new int[nodes.get(0).portCount() + 1];
        for (Node node : nodes) {
            ports(node, isAbove).forEach(port -> upward[port.number()]++);
            ports(node, HostName::isHost).forEach(port -> upward[port.number()]--);
        }
        return nodes.stream()
                .map(node -> {
                    List<Port> cabled = ports(node, isAbove).toList();
                    long unseen = IntStream.rangeClosed(1, node.portCount())
                            .filter(number -> upward[number] >= 0 && isEmpty(node, number))
                            .mapToObj(number -> new PortId(node.guid(), number))
                            // Some sites disable every port that they do not use.
                            .filter(id -> causes.isReported(id)
                                    || (upward[id.port()] * 3 > nodes.size() - 1 && causes.isDisabled(id)))
                            .count();
                    return new Leaf(node, hosts(node), cabled, cabled.size() + (int) unseen);
                })
                .toList();
    }

    static int hosts(Node node) {
        return (int) ports(node, HostName::isHost).count();
    }

    static boolean isEmpty(Node node, int number) {
        Port port = node.port(number);
        return port == null || port.peer() == null;
    }

    static Node farNode(Port cabled) {
        return requireNonNull(cabled.peer()).node();
    }

    private static Stream<Port> ports(Node node, Predicate<Node> far) {
        return node.ports().stream()
                .filter(port -> port.peer() != null && far.test(port.peer().node()));
    }
}
