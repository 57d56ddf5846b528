package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.graph.UpDownReach;
import org.ibscope.mad.NodeType;
import org.jspecify.annotations.Nullable;

/**
 * What an outage parts from the rest of the fabric. The rest is the side with more hosts.
 *
 * @param ports those of hosts and routers
 * @param switches without those that are taken out
 * @param unrouted those of the switches that keep cables to the rest, but no path that goes up and then down
 */
public record CutOff(Set<Port> ports, Set<Node> switches, Set<Node> unrouted) {
    /**
     * Works it out.
     *
     * @param isDown the cables that count as out already
     * @param anchor a switch whose side is the rest if the sides are equal; or null
     */
    static CutOff of(Fabric fabric, Tiers tiers, Predicate<Link> isDown, Outage outage, @Nullable Node anchor) {
        UpDownReach before = new UpDownReach(fabric, tiers, isDown);
        UpDownReach after = new UpDownReach(fabric, tiers, isDown.or(outage.cables()::contains));
        Set<Port> ports = new LinkedHashSet<>();
        Map<Node, List<Port>> byLeaf = new LinkedHashMap<>();
        for (Link cable : fabric.links()) {
            if (!cable.b().node().isSwitch() && !cable.b().node().isBuiltIn() && !isDown.test(cable)) {
                List<Port> kept = cable.a().node().isSwitch()
                                && !outage.switches().contains(cable.a().node())
                        ? byLeaf.computeIfAbsent(cable.a().node(), unused -> new ArrayList<>())
                        : new ArrayList<>();
                if (outage.cables().contains(cable)) {
                    cable.ends().stream().filter(end -> !end.node().isSwitch()).forEach(ports::add);
                } else {
                    kept.add(cable.b());
                }
            }
        }
        List<Node> leaves = List.copyOf(byLeaf.keySet());
        BitSet parted = parted(
                new LeafPairs(leaves, tiers, before).lost(after),
                byLeaf.values().stream().mapToInt(List::size).toArray(),
                anchor == null ? 0 : Math.max(0, leaves.indexOf(anchor)));
        Set<Node> partedLeaves =
                parted.stream().mapToObj(leaves::get).collect(Collectors.toCollection(LinkedHashSet::new));
        partedLeaves.forEach(leaf -> ports.addAll(requireNonNull(byLeaf.get(leaf))));
        Set<Integer> rest = leaves.stream()
                .filter(leaf -> !partedLeaves.contains(leaf))
                .map(after::island)
                .collect(Collectors.toSet());
        Set<Integer> touched = outage.cables().stream()
                .map(cable -> cable.a().node())
                .filter(Node::isSwitch)
                .map(before::island)
                .collect(Collectors.toSet());
        Set<Node> switches = fabric.nodes(NodeType.SWITCH).stream()
                .filter(node -> !outage.switches().contains(node)
                        && touched.contains(before.island(node))
                        && (partedLeaves.contains(node) || !rest.contains(after.island(node))))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        partedLeaves.removeIf(leaf -> !rest.contains(after.island(leaf)));
        return new CutOff(ports, switches, partedLeaves);
    }

    /** Sets apart those that lose the most hosts, until all that are left can reach each other. */
    private static BitSet parted(BitSet[] lost, int[] hosts, int anchor) {
        // A switch without hosts still counts for a little, so that it is parted from those that have some.
        long[] weight = IntStream.of(hosts)
                .mapToLong(count -> (long) count * hosts.length + 1)
                .toArray();
        long[] loss = Stream.of(lost)
                .mapToLong(others -> others.stream().mapToLong(j -> weight[j]).sum())
                .toArray();
        BitSet parted = new BitSet();
        for (long most = LongStream.of(loss).max().orElse(0);
                most > 0;
                most = LongStream.of(loss).max().orElse(0)) {
            BitSet worst = new BitSet();
            for (int i = 0; i < loss.length; i++) {
                worst.set(i, loss[i] == most);
            }
            if (!parted.get(anchor) && worst.intersects(lost[anchor])) {
                worst.and(lost[anchor]);
            }
            parted.or(worst);
            worst.stream().forEach(i -> {
                loss[i] = 0;
                lost[i].stream().filter(j -> !parted.get(j)).forEach(j -> loss[j] -= weight[i]);
            });
        }
        return parted;
    }

    public boolean isEmpty() {
        return ports.isEmpty() && switches.isEmpty();
    }
}
