package org.ibscope.fabric.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;

/**
 * Traces congestion to where it begins. A port waits because the switch that it sends to has no room, and that switch has
 * none because one of its own ports waits. So each waiting port is followed downstream.
 */
public final class Backpressure {
    private Backpressure() {}

    /**
     * The waiting ports by the port that they wait for, which is among them.
     *
     * @param waiting the worst first
     * @param isBottleneck whether a cable is a cause by itself, since it runs narrow or slow
     */
    public static Map<Port, List<Port>> trees(List<Port> waiting, Predicate<Link> isBottleneck) {
        Map<Node, List<Port>> byNode = waiting.stream().collect(Collectors.groupingBy(Port::node));
        return waiting.stream()
                .collect(Collectors.groupingBy(
                        port -> root(port, byNode, waiting, isBottleneck), LinkedHashMap::new, Collectors.toList()));
    }

    /** Goes on by each switch's worst port. Ports that wait for each other in a ring all get the worst of them. */
    private static Port root(
            Port start, Map<Node, List<Port>> byNode, List<Port> waiting, Predicate<Link> isBottleneck) {
        List<Port> trail = new ArrayList<>(List.of(start));
        while (true) {
            Port at = trail.get(trail.size() - 1);
            Port peer = at.peer();
            Optional<Port> next =
                    peer == null || !peer.node().isSwitch() || isBottleneck.test(requireNonNull(Link.of(peer)))
                            ? Optional.empty()
                            : byNode.getOrDefault(peer.node(), List.of()).stream()
                                    .filter(port -> !port.equals(peer))
                                    .findFirst();
            if (next.isEmpty()) {
                return at;
            }
            if (trail.contains(next.get())) {
                return waiting.stream()
                        .filter(trail.subList(trail.indexOf(next.get()), trail.size())::contains)
                        .findFirst()
                        .orElseThrow();
            }
            trail.add(next.get());
        }
    }
}
