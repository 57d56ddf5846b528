package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.graph.Backpressure;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * Congestion, traced to where it begins.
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
                counters == null ? List.of() : PortCongestion.all(snapshot, counters, Thresholds.of(snapshot));
        if (counters == null || pressed.isEmpty()) {
            return List.of();
        }
        Set<Link> degraded =
                new HashSet<>(new LinkWidthCheck().judge(snapshot).faults().keySet());
        degraded.addAll(new LinkSpeedCheck().judge(snapshot).faults().keySet());
        Map<Port, PortCongestion> byPort =
                pressed.stream().collect(Collectors.toMap(PortCongestion::port, each -> each));
        return Backpressure.trees(pressed.stream().map(PortCongestion::port).toList(), degraded::contains)
                .entrySet()
                .stream()
                .map(tree -> new CongestionTree(
                        requireNonNull(byPort.get(tree.getKey())),
                        tree.getValue().stream().map(byPort::get).toList(),
                        bottleneck(tree.getKey(), degraded, counters)))
                .toList();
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
                        : ", and from there back to "
                                + Text.some(behind.stream()
                                        .map(PortCongestion::port)
                                        .toList()))
                + (discards == 0 ? "" : ", which discarded " + Text.count(discards, "packet"));
    }
}
