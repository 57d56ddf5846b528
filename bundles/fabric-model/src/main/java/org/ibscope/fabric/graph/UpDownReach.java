package org.ibscope.fabric.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Tiers;
import org.jspecify.annotations.Nullable;

/** Which switches can exchange traffic. On a fat tree, every routing engine gives only paths that go up and then down. */
public final class UpDownReach {
    private final SwitchGraph graph;

    /** By the number of the switch. */
    private final int[] tiers;

    private final List<int[]> islands = new ArrayList<>();
    private final @Nullable BitSet[] upward;

    /** @param isOut the cables to leave out */
    public UpDownReach(Fabric fabric, Tiers tiers, Predicate<Link> isOut) {
        graph = new SwitchGraph(fabric, isOut);
        this.tiers = graph.switches().stream().mapToInt(tiers::tier).toArray();
        upward = new BitSet[this.tiers.length];
    }

    private UpDownReach(SwitchGraph graph, int[] tiers) {
        this.graph = graph;
        this.tiers = tiers;
        upward = new BitSet[tiers.length];
    }

    /** The same without the cables of some switches. */
    public UpDownReach without(Collection<Node> switches) {
        return new UpDownReach(graph.without(switches), tiers);
    }

    /** Equal for switches that cables join, by any path. */
    public int island(Node node) {
        int at = graph.number(node);
        for (int island = 0; island < islands.size(); island++) {
            if (islands.get(island)[at] >= 0) {
                return island;
            }
        }
        islands.add(graph.distancesFrom(at));
        return islands.size() - 1;
    }

    /** The switches that it reaches by going up only. A path that goes up and then down joins two switches if these meet. */
    public BitSet above(Node node) {
        return above(graph.number(node));
    }

    private BitSet above(int at) {
        BitSet reached = upward[at];
        if (reached == null) {
            reached = new BitSet(tiers.length);
            reached.set(at);
            for (int next : graph.neighbours(at)) {
                if (next >= 0 && tiers[next] > tiers[at]) {
                    reached.or(above(next));
                }
            }
            upward[at] = reached;
        }
        return reached;
    }

    /** Whether a route is to be expected. One to a leaf always is, since a ring or a mesh has only leaves. */
    public boolean expectsRoute(Node from, Node to) {
        return tiers[graph.number(to)] == 0 || above(from).intersects(above(to));
    }
}
