package org.ibscope.fabric.graph;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeType;
import org.jspecify.annotations.Nullable;

/** The cables between switches, numbered for speed. Callers must not change its arrays. One thread uses it. */
public final class SwitchGraph {
    private final List<Node> switches;
    private final Map<Node, Integer> numbers;
    private final int[][] far;
    private final int[] @Nullable [] distances;

    /** @param isOut the cables to leave out */
    public SwitchGraph(Fabric fabric, Predicate<Link> isOut) {
        switches = fabric.nodes(NodeType.SWITCH);
        numbers = new HashMap<>();
        switches.forEach(node -> numbers.put(node, numbers.size()));
        far = switches.stream()
                .map(node -> IntStream.rangeClosed(0, node.portCount())
                        .map(number -> beyond(node.port(number), isOut))
                        .toArray())
                .toArray(int[][]::new);
        distances = new int[far.length][];
    }

    private SwitchGraph(SwitchGraph whole, int[][] far) {
        switches = whole.switches;
        numbers = whole.numbers;
        this.far = far;
        distances = new int[far.length][];
    }

    /** The same without the cables of some switches. It costs far less than a new graph. */
    SwitchGraph without(Collection<Node> gone) {
        boolean[] isGone = new boolean[far.length];
        gone.forEach(node -> isGone[number(node)] = true);
        int[][] left = new int[far.length][];
        for (int at = 0; at < far.length; at++) {
            left[at] = far[at].clone();
            for (int port = 0; port < left[at].length; port++) {
                if (isGone[at] || (left[at][port] >= 0 && isGone[left[at][port]])) {
                    left[at][port] = -1;
                }
            }
        }
        return new SwitchGraph(this, left);
    }

    private int beyond(@Nullable Port port, Predicate<Link> isOut) {
        Link cable = port == null ? null : Link.of(port);
        return cable == null || isOut.test(cable) ? -1 : beyond(port);
    }

    /** In the order of their numbers. */
    public List<Node> switches() {
        return switches;
    }

    /** -1 if it is no switch of this fabric. */
    public int number(Node node) {
        return numbers.getOrDefault(node, -1);
    }

    /** The switch that a port is cabled to, or -1. */
    public int beyond(@Nullable Port port) {
        Port peer = port == null ? null : port.peer();
        return peer == null ? -1 : number(peer.node());
    }

    /** By port of a switch, the switch at the far end, or -1. */
    public int[] neighbours(int at) {
        return far[at];
    }

    /** By switch, its distance from one, or -1 if no cables join them. */
    public int[] distancesFrom(int start) {
        int[] distance = distances[start];
        if (distance == null) {
            distance = new int[far.length];
            Arrays.fill(distance, -1);
            distance[start] = 0;
            int[] queue = new int[far.length];
            queue[0] = start;
            for (int head = 0, tail = 1; head < tail; head++) {
                for (int next : far[queue[head]]) {
                    if (next >= 0 && distance[next] < 0) {
                        distance[next] = distance[queue[head]] + 1;
                        queue[tail++] = next;
                    }
                }
            }
            distances[start] = distance;
        }
        return distance;
    }
}
