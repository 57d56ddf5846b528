package org.ibscope.sim.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SwitchGraphTest {
    /** Each switch's hops to a destination, by the plainest search. */
    private static Map<SimNode, Integer> hops(SimNode destination) {
        Map<SimNode, Integer> hops = new HashMap<>(Map.of(destination, 0));
        for (Deque<SimNode> queue = new ArrayDeque<>(List.of(destination)); !queue.isEmpty(); ) {
            SimNode node = queue.remove();
            node.externalPorts().stream()
                    .map(SimPort::peer)
                    .filter(peer ->
                            peer != null && !peer.node.dead && hops.putIfAbsent(peer.node, hops.get(node) + 1) == null)
                    .forEach(peer -> queue.add(peer.node));
        }
        return hops;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void routesAreShortestAndAvoidTheDeadAmongMoreSwitchesThanOneSearchTakes(long seed) {
        Random random = new Random(seed);
        List<String> ends = new ArrayList<>(IntStream.range(0, 450)
                .mapToObj(i -> "s" + i / 3 + ":" + (i % 3 + 1))
                .toList());
        Collections.shuffle(ends, random);
        List<SimNode> nodes = new SimFabric(
                        SimFixture.fabric(IntStream.range(0, 200)
                                .mapToObj(i -> ends.get(2 * i) + "-" + ends.get(2 * i + 1))
                                .collect(Collectors.joining(" "))),
                        new AgentRegistry())
                .nodes;
        nodes.forEach(node -> node.dead = random.nextInt(10) == 0);
        SwitchGraph graph = new SwitchGraph(nodes);
        for (SimNode to : nodes) {
            Map<SimNode, Integer> hops = hops(to);
            for (SimNode from : nodes) {
                List<SimPort> closer = from.externalPorts().stream()
                        .filter(port -> port.peer() != null
                                && hops.containsKey(from)
                                && Objects.equals(hops.get(port.peer().node), hops.get(from) - 1))
                        .toList();
                int lid = random.nextInt(100);
                assertThat(graph.towards(from, to, lid))
                        .isSameAs(closer.isEmpty() ? null : closer.get(lid % closer.size()));
            }
        }
    }
}
