package org.ibscope.health.internal.cabling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds the leaves that have fewer uplinks than most like them. It needs no plan. */
@Component
public final class UplinksCheck implements Check {
    private static final String ADVICE =
            "Look for a cable that is out or does not train. If it is so by design, --accept silences this.";

    private record Shortfall(int lacking, Finding finding) {}

    @Override
    public String id() {
        return "uplinks";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        // The scan drops the cables of switches that share a GUID. Such a gap has more than the two ports of two hosts.
        if (snapshot.gaps().stream()
                .anyMatch(gap ->
                        gap.cause() == Gap.Cause.DUPLICATE_GUID && gap.ports().size() > 2)) {
            return Optional.of("nodes share a GUID, so their cables are not known");
        }
        if (new Unread(snapshot.fabric()).isAnywhere()) {
            return Optional.of("any cable may be among what is unread");
        }
        return Leaves.groups(snapshot).isEmpty()
                ? Optional.of("there are no three like leaves with switches above them")
                : Optional.empty();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return Leaves.groups(snapshot).stream()
                .flatMap(UplinksCheck::judge)
                .sorted(Comparator.comparingInt((Shortfall each) -> -each.lacking)
                        .thenComparing(each -> each.finding.message()))
                .map(Shortfall::finding)
                .toList();
    }

    private static Stream<Shortfall> judge(List<Leaves.Leaf> peers) {
        int usual = Tally.usual(peers.stream().map(Leaves.Leaf::uplinks));
        int usualHosts = Tally.usual(peers.stream().map(Leaves.Leaf::hosts));
        Map<Integer, Long> counts =
                peers.stream().collect(Collectors.groupingBy(Leaves.Leaf::uplinks, Collectors.counting()));
        long full = counts.getOrDefault(usual, 0L);
        if (full < 2) {
            return Stream.empty();
        }
        Map<Node, List<Leaves.Leaf>> below = new HashMap<>();
        peers.forEach(leaf -> leaf.spines()
                .keySet()
                .forEach(spine -> below.computeIfAbsent(spine, unused -> new ArrayList<>())
                        .add(leaf)));
        String rule = " where " + full + " like leaves have " + usual;
        return peers.stream()
                .filter(leaf -> leaf.uplinks() < usual)
                // Half the uplinks or fewer are a design, if the hosts are as few or if several leaves share it.
                .filter(leaf -> leaf.uplinks() * 2 > usual
                        || (leaf.hosts() * 2 > usualHosts && counts.getOrDefault(leaf.uplinks(), 0L) < 3))
                .collect(Collectors.groupingBy(
                        leaf -> List.of(leaf.uplinks(), leaf.spines()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(alike -> {
                    List<Leaves.Leaf> pod = alike.get(0).spines().keySet().stream()
                            .flatMap(spine -> below.getOrDefault(spine, List.of()).stream())
                            .distinct()
                            .toList();
                    int lacking = usual - alike.get(0).uplinks();
                    if (alike.size() > 1 && pod.size() == alike.size()) {
                        return Stream.of(new Shortfall(lacking * alike.size(), wholePod(alike, rule)));
                    }
                    return alike.stream()
                            .map(leaf -> new Shortfall(lacking, single(leaf, model(leaf, pod, usual), rule)));
                });
    }

    /** The leaf with all its uplinks that is cabled most like this one. */
    private static Optional<Leaves.Leaf> model(Leaves.Leaf leaf, List<Leaves.Leaf> pod, int usual) {
        Set<Node> own = leaf.spines().keySet();
        return pod.stream()
                .filter(other -> other.cabled().size() == usual
                        && other.spines().keySet().containsAll(own))
                .findFirst();
    }

    private static Finding wholePod(List<Leaves.Leaf> pod, String rule) {
        return new Finding(
                Severity.WARNING,
                "All " + pod.size() + " leaves of a pod have "
                        + Text.count(pod.get(0).uplinks(), "uplink") + rule + ": "
                        + Text.some(pod.stream().map(Leaves.Leaf::node).toList()),
                "Look for a spine of theirs that is off.",
                pod.stream().map(leaf -> new PortId(leaf.node().guid(), 0)).toList());
    }

    private static Finding single(Leaves.Leaf leaf, Optional<Leaves.Leaf> model, String rule) {
        Map<Node, Long> own = leaf.spines();
        List<String> gaps = new ArrayList<>();
        List<PortId> ports = new ArrayList<>();
        model.ifPresent(full -> {
            full.cabled().stream()
                    .filter(port -> Leaves.isEmpty(leaf.node(), port.number()))
                    .forEach(port -> ports.add(new PortId(leaf.node().guid(), port.number())));
            full.spines().forEach((spine, count) -> {
                if (own.getOrDefault(spine, 0L) < count) {
                    gaps.add(own.getOrDefault(spine, 0L) + " of " + count + " to " + spine);
                }
            });
        });
        return new Finding(
                Severity.WARNING,
                leaf.node() + " has " + Text.count(leaf.uplinks(), "uplink") + rule
                        + (gaps.isEmpty() ? "" : ": " + Text.some(gaps)),
                ADVICE,
                ports.isEmpty() ? List.of(new PortId(leaf.node().guid(), 0)) : ports);
    }
}
