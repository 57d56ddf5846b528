package org.ibscope.routing.internal.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Port;

/** Sorts LIDs into cases. Those of a case have the same ways up to their last cable, as a leaf's hosts do under adaptive routing. */
final class LidCases {
    private final NumberedFabric network;
    private final Forwarding.Table[] tables;

    private LidCases(NumberedFabric network, Forwarding forwarding) {
        this.network = network;
        tables = network.switches.stream().map(forwarding::of).toArray(Forwarding.Table[]::new);
    }

    /** Each LID from 1 to {@code top} is in one. */
    static List<List<Integer>> of(NumberedFabric network, Forwarding forwarding, int top) {
        return new LidCases(network, forwarding).sort(top);
    }

    private List<List<Integer>> sort(int top) {
        List<List<Integer>> cases = new ArrayList<>();
        Map<List<Integer>, List<List<Integer>>> byLeaves = new HashMap<>();
        for (int lid = 1; lid <= top; lid++) {
            int each = lid;
            Port owner = network.destination(lid);
            List<Port> ends = owner == null || owner.node().isSwitch() ? List.of() : network.lastPorts(owner);
            boolean isDelivered = !ends.isEmpty()
                    && ends.stream()
                            .allMatch(end -> Arrays.equals(
                                    tables[network.number(end.node())].ports(each, owner), new int[] {end.number()}));
            List<Integer> leaves =
                    ends.stream().map(end -> network.number(end.node())).toList();
            List<List<Integer>> near =
                    isDelivered ? byLeaves.computeIfAbsent(leaves, unused -> new ArrayList<>()) : new ArrayList<>();
            List<Integer> same = near.stream()
                    .filter(other -> areAlike(each, other.get(0), leaves))
                    .findFirst()
                    .orElse(null);
            if (same == null) {
                same = new ArrayList<>();
                near.add(same);
                cases.add(same);
            }
            same.add(lid);
        }
        return cases;
    }

    private boolean areAlike(int one, int other, List<Integer> leaves) {
        Port ownerOfOne = requireNonNull(network.lids.owner(one));
        Port ownerOfOther = requireNonNull(network.lids.owner(other));
        for (int at = 0; at < tables.length; at++) {
            if (!Arrays.equals(tables[at].ports(one, ownerOfOne), tables[at].ports(other, ownerOfOther))
                    && !leaves.contains(at)) {
                return false;
            }
        }
        return true;
    }
}
