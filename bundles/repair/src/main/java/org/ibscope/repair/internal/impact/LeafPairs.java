package org.ibscope.repair.internal.impact;

import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.graph.UpDownReach;

/** Which switches with hosts can reach each other before an outage. */
final class LeafPairs {
    private final List<Node> leaves;
    private final BitSet[] cabled, routed;
    private final boolean isTree;

    LeafPairs(List<Node> leaves, Tiers tiers, UpDownReach before) {
        this.leaves = leaves;
        cabled = pairs(before::island, Integer::equals);
        routed = pairs(before::above, BitSet::intersects);
        BitSet low = new BitSet();
        IntStream.range(0, leaves.size())
                .filter(i -> tiers.tier(leaves.get(i)) == 0)
                .forEach(low::set);
        // In a mesh or a dragonfly most leaves have no such path to begin with, and routing takes any cable.
        isTree = 2 * count(routed, low) > count(cabled, low) || low.cardinality() == 1;
    }

    List<Node> leaves() {
        return leaves;
    }

    /** For each, the others that it can reach before and not after. */
    BitSet[] lost(UpDownReach after) {
        BitSet[] lost = pairs(after::island, (one, other) -> !one.equals(other));
        BitSet[] unrouted = pairs(after::above, (one, other) -> isTree && !one.intersects(other));
        for (int i = 0; i < lost.length; i++) {
            lost[i].and(cabled[i]);
            unrouted[i].and(routed[i]);
            lost[i].or(unrouted[i]);
        }
        return lost;
    }

    private <T> BitSet[] pairs(Function<Node, T> property, BiPredicate<T, T> holds) {
        List<T> values = leaves.stream().map(property).toList();
        BitSet[] pairs = Stream.generate(BitSet::new).limit(leaves.size()).toArray(BitSet[]::new);
        for (int i = 0; i < pairs.length; i++) {
            for (int j = 0; j < i; j++) {
                if (holds.test(values.get(i), values.get(j))) {
                    pairs[i].set(j);
                    pairs[j].set(i);
                }
            }
        }
        return pairs;
    }

    private static long count(BitSet[] pairs, BitSet among) {
        return among.stream()
                .mapToLong(i -> {
                    BitSet both = (BitSet) pairs[i].clone();
                    both.and(among);
                    return both.cardinality();
                })
                .sum();
    }
}
