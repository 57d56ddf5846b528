package org.ibscope.kubernetes.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.names.HostGroups;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.SwitchNames;
import org.ibscope.mad.NodeType;

/**
 * The values of hosts' labels, one for each tier. A label holds one value, and a leaf has many spines. So at each tier, the switches
 * that can reach each other without going higher are one domain, which has the name of its first top switch.
 */
final class TierLabels {
    /** For a switch, a better one to name its domain. Following it ends at the best. */
    private final Map<Node, Node> better = new HashMap<>();

    private final Map<String, List<String>> byHost = new TreeMap<>(HostList.ORDER);
    private int tierCount;

    TierLabels(Fabric fabric, HostGroups onLeaves) {
        List<Node> switches = fabric.nodes(NodeType.SWITCH);
        Tiers tiers = Tiers.of(fabric);
        SwitchNames names = new SwitchNames(switches);
        // A value must begin and end with a letter or a digit.
        Function<Node, String> value = node -> names.of(node).replaceAll("^(?=_)|(?<=_)$", "x");
        Comparator<Node> best = Comparator.comparingInt(tiers::tier).reversed().thenComparing(value, HostList.ORDER);
        Map<Integer, List<Node>> byTier =
                switches.stream().collect(Collectors.groupingBy(tiers::tier, TreeMap::new, Collectors.toList()));
        List<Node> leaves = byTier.getOrDefault(0, List.of());
        List<Map<String, Set<String>>> domains = new ArrayList<>();
        HostGroups groups = onLeaves;
        long apart = Long.MAX_VALUE;
        for (List<Node> tier : byTier.values()) {
            tier.forEach(node -> tiers.below(node).forEach(lower -> join(node, lower, best)));
            groups = groups.joined(this::domain);
            domains.add(groups.byName(value));
            // A top tier that joins no leaves, such as a spare switch, says nothing.
            long left = leaves.stream().map(this::domain).distinct().count();
            if (left < apart) {
                tierCount = domains.size();
            }
            apart = left;
        }
        domains.subList(0, tierCount)
                .forEach(tier -> tier.forEach(
                        (name, hosts) -> hosts.forEach(host -> byHost.computeIfAbsent(host, unused -> new ArrayList<>())
                                .add(name))));
    }

    private void join(Node one, Node other, Comparator<Node> best) {
        List<Node> both = List.of(domain(one), domain(other));
        if (!both.get(0).equals(both.get(1))) {
            better.put(Collections.max(both, best), Collections.min(both, best));
        }
    }

    private Node domain(Node node) {
        Node top = node;
        for (Node next = better.get(top); next != null; next = better.get(top)) {
            top = next;
        }
        return top;
    }

    int tierCount() {
        return tierCount;
    }

    /** The leaf's comes first. */
    Map<String, List<String>> byHost() {
        return byHost;
    }
}
