package org.ibscope.repair.internal.impact;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.graph.Uplinks;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.mad.NodeType;

/**
 * A switch that loses uplinks.
 *
 * @param full how many it has with none down
 */
public record UplinkLoss(Node node, int full, Uplinks before, Uplinks after) {
    static List<UplinkLoss> of(
            Fabric fabric, Tiers tiers, IsolatedCables isolated, Predicate<Link> isDown, Outage outage) {
        Map<Node, Uplinks> all = fabric.nodes(NodeType.SWITCH).stream()
                .collect(Collectors.toMap(node -> node, node -> Uplinks.of(node, tiers::tier)));
        Map<Node, Set<Integer>> numbers = new HashMap<>();
        all.forEach((node, uplinks) -> numbers.put(
                node,
                uplinks.cables().stream()
                        .flatMap(cable -> cable.ends().stream())
                        .filter(end -> end.node().equals(node))
                        .map(Port::number)
                        .collect(Collectors.toCollection(HashSet::new))));
        isolated.cables().forEach(cable -> {
            List<PortId> ends = cable.ends().toList();
            List<Node> switches = ends.stream()
                    .flatMap(end -> Stream.ofNullable(fabric.node(end.node())))
                    .filter(Node::isSwitch)
                    .toList();
            for (int i = 0; switches.size() == 2 && i < 2; i++) {
                int near = tiers.tier(switches.get(i)), far = tiers.tier(switches.get(1 - i));
                if (near < far || near + far == 0) {
                    requireNonNull(numbers.get(switches.get(i))).add(ends.get(i).port());
                }
            }
        });
        return all.entrySet().stream()
                .filter(each -> !outage.switches().contains(each.getKey()))
                .flatMap(each -> {
                    Uplinks before = each.getValue().without(isDown), after = before.without(outage.cables()::contains);
                    return after.count() == before.count()
                            ? Stream.empty()
                            : Stream.of(
                                    new UplinkLoss(each.getKey(), full(each.getKey(), numbers, tiers), before, after));
                })
                .sorted(Comparator.comparingDouble((UplinkLoss loss) -> (double) loss.after.count() / loss.full)
                        .thenComparing(loss -> loss.node.toString(), HostList.ORDER))
                .toList();
    }

    /** A port that is down does not say where it leads. So this goes by the switches that have uplinks in the same ports, and perhaps in more. */
    private static int full(Node node, Map<Node, Set<Integer>> numbers, Tiers tiers) {
        Set<Integer> own = requireNonNull(numbers.get(node));
        int[] alike = numbers.entrySet().stream()
                .filter(other -> tiers.tier(other.getKey()) == tiers.tier(node)
                        && other.getKey().portCount() == node.portCount()
                        && other.getValue().containsAll(own))
                .mapToInt(other -> other.getValue().size())
                .sorted()
                .toArray();
        return alike[alike.length / 2];
    }

    /** Each plane is routed by itself, and the cables that remain may all have lost the same one. */
    Stream<Node> chipsCutOff(Planes planes) {
        Function<Uplinks, Set<Node>> chips = uplinks -> uplinks.cables().stream()
                .flatMap(cable -> cable.ends().stream())
                .filter(end -> end.node().equals(node))
                .flatMap(end -> planes.planes(end.id()).stream())
                .filter(plane -> plane.peer() != null)
                .map(Port::node)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Set<Node> kept = chips.apply(after);
        return kept.isEmpty() ? Stream.empty() : chips.apply(before).stream().filter(chip -> !kept.contains(chip));
    }

    public boolean leavesUnderHalf() {
        return 2 * after.count() < full;
    }
}
