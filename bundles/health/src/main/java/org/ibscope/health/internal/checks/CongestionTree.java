package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * Congestion, traced to where it begins. A port waits because the switch that it sends to has no room, and that switch has
 * none because one of its own ports waits. So each waiting port is followed downstream.
 *
 * @param tree all ports that wait for the root, itself included
 * @param bottleneck the narrow or slow cable that causes it, or null
 */
record CongestionTree(
        PortCongestion root,
        List<PortCongestion> tree,
        @Nullable Link bottleneck) {
    /** The share of its rate at which a cable counts as full. */
    private static final double FULL = 0.8;

    static List<CongestionTree> all(Snapshot snapshot) {
        Counters counters = snapshot.get(Counters.class).orElse(null);
        List<PortCongestion> pressed =
                counters == null ? List.of() : PortCongestion.all(snapshot.fabric(), counters, Thresholds.of(snapshot));
        if (counters == null || pressed.isEmpty()) {
            return List.of();
        }
        Set<Link> degraded = new HashSet<>(
                new LinkWidthCheck().judge(snapshot.fabric()).faults().keySet());
        degraded.addAll(new LinkSpeedCheck().judge(snapshot.fabric()).faults().keySet());
        Map<Node, List<PortCongestion>> byNode = pressed.stream()
                .collect(Collectors.groupingBy(each -> each.port().node()));
        return pressed.stream()
                .collect(Collectors.groupingBy(
                        each -> root(each, byNode, degraded), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(tree -> new CongestionTree(
                        tree.getKey(), tree.getValue(), bottleneck(tree.getKey().port(), degraded, counters)))
                .toList();
    }

    /** Goes on by each switch's worst port. Ports that wait for each other in a ring all get the worst of them. */
    private static PortCongestion root(
            PortCongestion start, Map<Node, List<PortCongestion>> byNode, Set<Link> degraded) {
        List<PortCongestion> trail = new ArrayList<>(List.of(start));
        while (true) {
            PortCongestion at = trail.get(trail.size() - 1);
            Port peer = at.port().peer();
            Optional<PortCongestion> next = peer == null || !peer.node().isSwitch() || degraded.contains(Link.of(peer))
                    ? Optional.empty()
                    : byNode.getOrDefault(peer.node(), List.of()).stream()
                            .filter(each -> !each.port().equals(peer))
                            .findFirst();
            if (next.isEmpty()) {
                return at;
            }
            if (trail.contains(next.get())) {
                return Collections.max(
                        trail.subList(trail.indexOf(next.get()), trail.size()),
                        Comparator.comparingDouble(PortCongestion::waits)
                                .thenComparing(each -> each.port().id()));
            }
            trail.add(next.get());
        }
    }

    /** A port that sends at its full, reduced rate need not wait itself, so the next switch's cables count too. */
    private static @Nullable Link bottleneck(Port root, Set<Link> degraded, Counters counters) {
        Port peer = root.peer();
        Stream<Port> onward = peer == null || !peer.node().isSwitch()
                ? Stream.empty()
                : peer.node().ports().stream().filter(port -> isFull(port, counters));
        return Stream.concat(Stream.of(root), onward)
                .map(Link::of)
                .filter(degraded::contains)
                .findFirst()
                .orElse(null);
    }

    private static boolean isFull(Port port, Counters counters) {
        LinkRate rate = port.rate();
        double sent = counters.change(port.id(), Counter.XMIT_DATA)
                .map(change -> change.perSecond().orElse(0))
                .orElse(0.0);
        return rate != null && sent >= FULL * rate.dataBytesPerSecond().orElse(Double.POSITIVE_INFINITY);
    }

    Severity severity() {
        return tree.stream()
                .map(PortCongestion::severity)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** What follows the word "traffic". */
    String describe() {
        Port peer = root.port().peer();
        List<PortCongestion> behind =
                tree.stream().filter(each -> !each.equals(root)).toList();
        long discards = behind.stream().mapToLong(PortCongestion::discards).sum();
        return "backs up at " + root.port() + (peer == null ? "" : ", toward " + peer) + " (" + root.text() + ")"
                + (behind.isEmpty()
                        ? ""
                        : ", and behind it at "
                                + Text.some(behind.stream()
                                        .map(PortCongestion::port)
                                        .toList()))
                + (discards == 0 ? "" : ", which discarded " + Text.count(discards, "packet"));
    }
}
