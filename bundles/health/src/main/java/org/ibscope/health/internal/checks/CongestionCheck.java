package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Counters;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/**
 * Finds where congestion begins. A port waits because the switch that it sends to has no room, and that switch has none
 * because one of its own ports waits. So each waiting port is followed downstream, and only the last is reported.
 */
@Component
public final class CongestionCheck implements Check {
    static final String ID = "congestion";

    /** The length of a tick differs by device, so these are rough. Ten times the rate is a warning. */
    private static final double TICKS_PER_SECOND = 100_000, TICKS_IN_TOTAL = 1_000_000;

    /** What one port has suffered. A rate is there only within a window. */
    private record Pressure(Port port, double waits, long discards, Severity severity, String text) {}

    @Override
    public String id() {
        return ID;
    }

    @Override
    public int priority() {
        return -1;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return CounterCollector.lack(snapshot);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Counters counters = snapshot.get(Counters.class).orElseThrow();
        Thresholds thresholds = Thresholds.of(snapshot);
        boolean windowed = !counters.earlier().isEmpty();
        List<Pressure> pressed = snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                // A port that is not Active discards all that is sent to it.
                .filter(port -> port.info() == null || port.isActive())
                .flatMap(port ->
                        (windowed ? byRate(port, counters, thresholds) : byTotal(port, counters, thresholds)).stream())
                .sorted(Comparator.comparingDouble(Pressure::waits)
                        .thenComparingLong(Pressure::discards)
                        .reversed())
                .toList();
        Map<Node, List<Pressure>> byNode = pressed.stream().collect(Collectors.groupingBy(each -> each.port.node()));
        Map<Pressure, List<Pressure>> byRoot = pressed.stream()
                .collect(Collectors.groupingBy(each -> root(each, byNode), LinkedHashMap::new, Collectors.toList()));
        return byRoot.entrySet().stream()
                .map(tree -> finding(tree.getKey(), tree.getValue(), windowed))
                .toList();
    }

    private static Optional<Pressure> byRate(Port port, Counters counters, Thresholds thresholds) {
        double limit = thresholds.rate(Counter.XMIT_WAIT, TICKS_PER_SECOND);
        double waits = counters.change(port.id(), Counter.XMIT_WAIT)
                .filter(change -> thresholds.exceeds(Counter.XMIT_WAIT, change.gain(), 0))
                .map(change -> change.perSecond().orElse(0))
                .filter(rate -> rate > limit)
                .orElse(0.0);
        long discards = counters.change(port.id(), Counter.XMIT_DISCARDS)
                .filter(change -> thresholds.exceeds(Counter.XMIT_DISCARDS, change.gain(), 0)
                        && change.perSecond().orElse(0) > thresholds.rate(Counter.XMIT_DISCARDS, 0))
                .map(Change::gain)
                .orElse(0L);
        return pressure(
                port,
                waits,
                discards,
                discards != 0 || waits >= 10 * limit ? Severity.WARNING : Severity.INFO,
                () -> Text.scaled(waits, "") + " a second",
                "+");
    }

    private static Optional<Pressure> byTotal(Port port, Counters counters, Thresholds thresholds) {
        long waits = counters.total(port.id(), Counter.XMIT_WAIT).orElse(0);
        long discards = counters.total(port.id(), Counter.XMIT_DISCARDS).orElse(0);
        // Any busy port waits now and then. One that has waited a tick for each thousand words has done more than that.
        boolean waited = thresholds.exceeds(
                        Counter.XMIT_WAIT,
                        waits,
                        Math.max(
                                TICKS_IN_TOTAL,
                                counters.total(port.id(), Counter.XMIT_DATA).orElse(0) / 1e3))
                || (waits != 0
                        && thresholds.exceeds(Counter.XMIT_WAIT, -1, 0)
                        && requireNonNull(counters.latest().get(port.id())).isSaturated(Counter.XMIT_WAIT));
        return pressure(
                port,
                waited ? Math.abs((double) waits) : 0,
                thresholds.exceeds(Counter.XMIT_DISCARDS, discards, 0) ? discards : 0,
                Severity.INFO,
                () -> Long.toUnsignedString(waits),
                "");
    }

    private static Optional<Pressure> pressure(
            Port port, double waits, long discards, Severity severity, Supplier<String> waitText, String sign) {
        if (waits == 0 && discards == 0) {
            return Optional.empty();
        }
        StringJoiner text = new StringJoiner(", ");
        if (waits > 0) {
            text.add(Counter.XMIT_WAIT + " " + waitText.get());
        }
        if (discards != 0) {
            text.add(Counter.XMIT_DISCARDS + " " + sign + Long.toUnsignedString(discards));
        }
        return Optional.of(new Pressure(port, waits, discards, severity, text.toString()));
    }

    /** Goes on by each switch's worst port. Ports that wait for each other in a ring all get the worst of them. */
    private static Pressure root(Pressure start, Map<Node, List<Pressure>> byNode) {
        List<Pressure> trail = new ArrayList<>(List.of(start));
        while (true) {
            Pressure at = trail.get(trail.size() - 1);
            Port peer = at.port.peer();
            Optional<Pressure> next = peer == null || !peer.node().isSwitch()
                    ? Optional.empty()
                    : byNode.getOrDefault(peer.node(), List.of()).stream()
                            .filter(each -> !each.port.equals(peer))
                            .findFirst();
            if (next.isEmpty()) {
                return at;
            }
            if (trail.contains(next.get())) {
                return Collections.max(
                        trail.subList(trail.indexOf(next.get()), trail.size()),
                        Comparator.comparingDouble(Pressure::waits).thenComparing(each -> each.port.id()));
            }
            trail.add(next.get());
        }
    }

    private static Finding finding(Pressure root, List<Pressure> tree, boolean windowed) {
        Port peer = root.port.peer();
        List<Port> behind = tree.stream()
                .filter(each -> !each.equals(root))
                .map(Pressure::port)
                .toList();
        long discards = tree.stream()
                .filter(each -> !each.equals(root))
                .mapToLong(Pressure::discards)
                .sum();
        String message =
                "Traffic backs up at " + root.port + (peer == null ? "" : ", toward " + peer) + " (" + root.text + ")"
                        + (behind.isEmpty()
                                ? ""
                                : ", and behind it at " + Text.some(behind)
                                        + (discards == 0 ? "" : ", which discarded " + Text.count(discards, "packet")));
        String advice = peer != null && !peer.node().isSwitch()
                ? "This points to load: that host takes packets in more slowly than they come. See what sends to it, and whether its PCIe link is at full speed."
                : "This points to load: more is sent this way than can pass. ibscope routes shows whether the routes are spread evenly.";
        if (tree.stream().allMatch(each -> each.waits == 0)) {
            advice += " Discards with no waiting also come from a link that was down, or from packets above its MTU.";
        }
        return new Finding(
                tree.stream()
                        .map(Pressure::severity)
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                message,
                advice
                        + (windowed
                                ? ""
                                : " These are totals since the counters were last cleared: --window 10 shows whether it goes on."),
                List.of(root.port.id()));
    }
}
