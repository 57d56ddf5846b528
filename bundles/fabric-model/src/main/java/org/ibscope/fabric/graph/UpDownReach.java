package org.ibscope.fabric.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Tiers;

/** Which switches can exchange traffic. On a fat tree, every routing engine gives only paths that go up and then down. */
public final class UpDownReach {
    private final SwitchGraph graph;
    private final Tiers tiers;
    private final List<int[]> islands = new ArrayList<>();
    private final Map<Node, BitSet> upward = new HashMap<>();

    /** @param isOut the cables to leave out */
    public UpDownReach(Fabric fabric, Tiers tiers, Predicate<Link> isOut) {
        graph = new SwitchGraph(fabric, isOut);
        this.tiers = tiers;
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
        BitSet reached = upward.get(node);
        if (reached == null) {
            reached = new BitSet();
            reached.set(graph.number(node));
            for (int next : graph.neighbours(graph.number(node))) {
                if (next >= 0 && tiers.tier(graph.switches().get(next)) > tiers.tier(node)) {
                    reached.or(above(graph.switches().get(next)));
                }
            }
            upward.put(node, reached);
        }
        return reached;
    }

    /** Whether a route is to be expected. One to a leaf always is, since a ring or a mesh has only leaves. */
    public boolean expectsRoute(Node from, Node to) {
        return tiers.tier(to) == 0 || above(from).intersects(above(to));
    }
}
