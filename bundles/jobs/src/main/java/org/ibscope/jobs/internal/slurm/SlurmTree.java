package org.ibscope.jobs.internal.slurm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.graph.UpDownReach;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.names.SwitchNames;
import org.ibscope.mad.NodeType;

/** Slurm's switches. Each has either nodes or other switches below it, never both and never neither. */
final class SlurmTree {
    record Entry(String name, boolean leaf, Set<String> children) {}

    private final Tiers tiers;
    private final Map<Node, Set<String>> hosts;
    private final SwitchNames names;
    private final List<Entry> entries = new ArrayList<>();

    /** For each entry, the positions of the leaves at or below it. */
    private final Map<String, BitSet> reach = new HashMap<>();

    SlurmTree(Fabric fabric, Map<Node, Set<String>> hosts) {
        this.hosts = hosts;
        tiers = Tiers.of(fabric);
        names = new SwitchNames(fabric.nodes(NodeType.SWITCH));
        int number = 0;
        UpDownReach cables = new UpDownReach(fabric, tiers, cable -> false);
        for (List<Node> island : fabric.nodes(NodeType.SWITCH).stream()
                .sorted(Comparator.comparing(Node::guid))
                .collect(Collectors.groupingBy(cables::island, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            int start = entries.size();
            island.stream()
                    .sorted(Comparator.comparingInt(tiers::tier).thenComparing(names::of, HostList.ORDER))
                    .forEach(this::addSwitch);
            if (entries.size() > start) {
                addRoot(List.copyOf(entries.subList(start, entries.size())), ++number);
            }
        }
    }

    private void addSwitch(Node node) {
        Set<String> here = hosts.getOrDefault(node, Set.of());
        Set<String> children = tiers.below(node).stream()
                .map(names::of)
                .filter(reach::containsKey)
                .collect(Collectors.toCollection(HashSet::new));
        if (children.isEmpty()) {
            add(new Entry(names.of(node), true, here));
            return;
        }
        if (!here.isEmpty()) {
            String own = names.claim(names.of(node) + "-hosts");
            add(new Entry(own, true, here));
            children.add(own);
        }
        add(new Entry(names.of(node), false, children));
    }

    /** A job can span only nodes that one switch has below it. Where no real switch has them all, as in a mesh, this one does. */
    private void addRoot(List<Entry> island, int number) {
        long leaves = island.stream().filter(Entry::leaf).count();
        if (island.stream().noneMatch(entry -> reach(entry.name).cardinality() == leaves)) {
            Set<String> tops = island.stream().map(Entry::name).collect(Collectors.toCollection(HashSet::new));
            island.stream().filter(entry -> !entry.leaf).forEach(entry -> tops.removeAll(entry.children));
            add(new Entry(names.claim("fabric" + number), false, tops));
        }
    }

    private void add(Entry entry) {
        if (entry.children.isEmpty()) {
            return;
        }
        BitSet leaves = new BitSet();
        if (entry.leaf) {
            leaves.set(entries.size());
        } else {
            entry.children.forEach(child -> leaves.or(reach(child)));
        }
        reach.put(entry.name, leaves);
        entries.add(entry);
    }

    private BitSet reach(String name) {
        return Objects.requireNonNull(reach.get(name));
    }

    /** Each comes after those below it. */
    List<Entry> entries() {
        return entries;
    }
}
