package org.ibscope.cabling.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.names.HostKinds;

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
        usual = usual(voters);
        usualHosts = Tally.usual(withHosts.stream().map(Leaves.Leaf::hosts));
        counts = group.stream().collect(Collectors.groupingBy(Leaves.Leaf::uplinks, Collectors.counting()));
        full = group.stream().filter(leaf -> leaf.cabled().size() == usual).toList();
        group.forEach(leaf -> leaf.spines()
                .keySet()
                .forEach(spine -> below.computeIfAbsent(spine, unused -> new ArrayList<>())
                        .add(leaf)));
    }

    /** The commonest number, unless the leaves that have it plainly lack what a good share of the others have. */
    private static int usual(List<Leaves.Leaf> voters) {
        int commonest = Tally.usual(voters.stream().map(Leaves.Leaf::uplinks));
        int higher =
                Tally.usual(voters.stream().map(leaf -> leaf.cabled().size()).filter(count -> count > commonest));
        List<Leaves.Leaf> full =
                voters.stream().filter(leaf -> leaf.cabled().size() == higher).toList();
        if (full.size() < 2 || full.size() * 4 < voters.size()) {
            return commonest;
        }
        List<MissingUplink> missing = new ArrayList<>();
        for (Leaves.Leaf leaf :
                voters.stream().filter(each -> each.uplinks() == commonest).toList()) {
            Optional<Leaves.Leaf> model = model(leaf, full);
            if (model.isEmpty() || isEven(leaf, model.get())) {
                return commonest;
            }
            missing.addAll(MissingUplink.byModel(leaf, model.get()));
        }
        return missing.stream().allMatch(uplink -> uplink.spinePort() > 0)
                        && missing.stream()
                                .anyMatch(
                                        uplink -> SpineGaps.isInRow(requireNonNull(uplink.spine()), uplink.spinePort()))
                ? higher
                : commonest;
    }

    /** Of some leaves, the one with all of a leaf's spines that is cabled most like it. */
    private static Optional<Leaves.Leaf> model(Leaves.Leaf leaf, List<Leaves.Leaf> candidates) {
        Set<Node> spines = leaf.spines().keySet();
        return candidates.stream()
                .filter(other -> other.spines().keySet().containsAll(spines))
                .max(Comparator.comparingLong(
                        other -> MissingUplink.inPlace(leaf, other).count()));
    }

    /** As many cables to each of the model's spines is a plan, not an accident. Two spines are too few to tell by that alone. */
    private static boolean isEven(Leaves.Leaf leaf, Leaves.Leaf model) {
        Map<Node, Long> spines = leaf.spines();
        return spines.size() == model.spines().size()
                && Set.copyOf(spines.values()).size() == 1
                && (spines.size() > 2 || Collections.disjoint(families(leaf), families(model)));
    }

    private static Set<String> families(Leaves.Leaf leaf) {
        return leaf.node().ports().stream()
                .filter(port -> port.peer() != null)
                .flatMap(port -> HostName.of(Leaves.farNode(port)).stream())
                .map(HostKinds::family)
                .collect(Collectors.toSet());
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

    /** The leaves that have as many uplinks as two others, or more than the usual number that two others have. */
    static List<Leaves.Leaf> withPeers(List<Leaves.Leaf> group) {
        ShortLeaves leaves = new ShortLeaves(group);
        return group.stream()
                .filter(leaf -> leaf.uplinks() > 0
                        && (leaves.isCommon(leaf)
                                || (leaf.uplinks() > leaves.usual
                                        && leaves.counts.getOrDefault(leaves.usual, 0L) >= 2)))
                .toList();
    }

    private Optional<ShortLeaf> judge(Leaves.Leaf leaf) {
        Set<Node> spines = leaf.spines().keySet();
        List<Leaves.Leaf> pod = spines.stream()
                .flatMap(spine -> below.getOrDefault(spine, List.of()).stream())
                .distinct()
                .toList();
        Optional<Leaves.Leaf> model = model(
                leaf,
                pod.stream().filter(other -> other.cabled().size() == usual).toList());
        if (!(leaf.hosts() > 0
                ? isFault(leaf, model)
                : model.filter(other -> leaf.uplinks() * 2 > usual || (!isCommon(leaf) && lostSpines(leaf, other)))
                        .isPresent())) {
            return Optional.empty();
        }
        boolean isUnlike = model.map(other ->
                        isEven(leaf, other) && leaf.uplinks() == leaf.cabled().size())
                .orElseGet(() -> leaf.uplinks() == 0
                        || (!full.isEmpty() && full.stream().allMatch(other -> widest(other) < widest(leaf))));
        List<MissingUplink> missing = model.map(other -> MissingUplink.byModel(leaf, other))
                .orElseGet(() -> full.isEmpty() ? List.of() : MissingUplink.byPorts(leaf, full.get(0)));
        return Optional.of(new ShortLeaf(leaf, usual, missing, pod, isUnlike));
    }

    /** Half the uplinks or fewer are a design, if the hosts are as few or if several leaves share it. */
    private boolean isFault(Leaves.Leaf leaf, Optional<Leaves.Leaf> model) {
        return leaf.uplinks() * 2 > usual
                || (leaf.hosts() * 2 > usualHosts
                        && (!isCommon(leaf)
                                || model.filter(other -> lostSpines(leaf, other))
                                        .isPresent()));
    }

    /** Whether its uplinks are all in the model's places, and leave out a spine. */
    private static boolean lostSpines(Leaves.Leaf leaf, Leaves.Leaf model) {
        return MissingUplink.inPlace(leaf, model).count() == leaf.cabled().size()
                && leaf.spines().size() < model.spines().size();
    }

    private boolean isCommon(Leaves.Leaf leaf) {
        return counts.getOrDefault(leaf.uplinks(), 0L) >= Leaves.PATTERN;
    }

    /** The most cables that it has to one spine. Losing cables never raises that. */
    private static long widest(Leaves.Leaf leaf) {
        return leaf.spines().values().stream().max(Comparator.naturalOrder()).orElse(0L);
    }
}
