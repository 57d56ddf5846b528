package org.ibscope.health.internal.cabling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;

/** Finds the leaves of a group that have fewer uplinks than most, and which those are. */
final class ShortLeaves {
    /**
     * @param missing as far as the pattern shows them, whatever their cause
     * @param pod the leaves that share a spine with it, itself included
     * @param isUnlike whether it is cabled by another pattern than the rest
     */
    record ShortLeaf(
            Leaves.Leaf leaf, int usual, List<MissingUplink> missing, List<Leaves.Leaf> pod, boolean isUnlike) {}

    private final int usual;
    private final int usualHosts;
    private final Map<Integer, Long> counts;
    private final List<Leaves.Leaf> full;
    private final Map<Node, List<Leaves.Leaf>> below = new HashMap<>();

    private ShortLeaves(List<Leaves.Leaf> group) {
        // A switch without hosts may be no leaf at all, so it has a say only where few have hosts.
        List<Leaves.Leaf> withHosts =
                group.stream().filter(leaf -> leaf.hosts() > 0).toList();
        List<Leaves.Leaf> voters = withHosts.size() >= Leaves.PATTERN ? withHosts : group;
        usual = Tally.usual(voters.stream().map(Leaves.Leaf::uplinks));
        usualHosts = Tally.usual(withHosts.stream().map(Leaves.Leaf::hosts));
        counts = group.stream().collect(Collectors.groupingBy(Leaves.Leaf::uplinks, Collectors.counting()));
        full = group.stream().filter(leaf -> leaf.cabled().size() == usual).toList();
        group.forEach(leaf -> leaf.spines()
                .keySet()
                .forEach(spine -> below.computeIfAbsent(spine, unused -> new ArrayList<>())
                        .add(leaf)));
    }

    static List<ShortLeaf> among(List<Leaves.Leaf> group) {
        ShortLeaves leaves = new ShortLeaves(group);
        return leaves.counts.getOrDefault(leaves.usual, 0L) < 2
                ? List.of()
                : group.stream()
                        .filter(leaf -> leaf.cabled().size() < leaves.usual)
                        .flatMap(leaf -> leaves.judge(leaf).stream())
                        .toList();
    }

    private Optional<ShortLeaf> judge(Leaves.Leaf leaf) {
        Set<Node> spines = leaf.spines().keySet();
        List<Leaves.Leaf> pod = spines.stream()
                .flatMap(spine -> below.getOrDefault(spine, List.of()).stream())
                .distinct()
                .toList();
        Optional<Leaves.Leaf> model = pod.stream()
                .filter(other -> other.cabled().size() == usual
                        && other.spines().keySet().containsAll(spines))
                .max(Comparator.comparingLong(
                        other -> MissingUplink.inPlace(leaf, other).count()));
        if (!(leaf.hosts() > 0
                ? isFault(leaf)
                : model.filter(other -> isFaultWithoutHosts(leaf, other)).isPresent())) {
            return Optional.empty();
        }
        boolean isUnlike =
                model.isEmpty() && !full.isEmpty() && full.stream().allMatch(other -> widest(other) < widest(leaf));
        List<MissingUplink> missing = model.map(other -> MissingUplink.byModel(leaf, other))
                .orElseGet(() -> full.isEmpty() ? List.of() : MissingUplink.byPorts(leaf, full.get(0)));
        return Optional.of(new ShortLeaf(leaf, usual, missing, pod, isUnlike));
    }

    /** Half the uplinks or fewer are a design, if the hosts are as few or if several leaves share it. */
    private boolean isFault(Leaves.Leaf leaf) {
        return leaf.uplinks() * 2 > usual || (leaf.hosts() * 2 > usualHosts && !isCommon(leaf));
    }

    /** With half the uplinks or fewer, they must be in the model's places, and leave out a spine. */
    private boolean isFaultWithoutHosts(Leaves.Leaf leaf, Leaves.Leaf model) {
        return leaf.uplinks() * 2 > usual
                || (!isCommon(leaf)
                        && MissingUplink.inPlace(leaf, model).count()
                                == leaf.cabled().size()
                        && leaf.spines().size() < model.spines().size());
    }

    private boolean isCommon(Leaves.Leaf leaf) {
        return counts.getOrDefault(leaf.uplinks(), 0L) >= Leaves.PATTERN;
    }

    /** The most cables that it has to one spine. Losing cables never raises that. */
    private static long widest(Leaves.Leaf leaf) {
        return leaf.spines().values().stream().max(Comparator.naturalOrder()).orElse(0L);
    }
}
