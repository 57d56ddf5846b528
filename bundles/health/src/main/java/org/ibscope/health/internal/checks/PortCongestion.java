package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.util.Text;

/** What one port has suffered from congestion. {@code waits} is a rate within a window, and else a total. */
record PortCongestion(Port port, double waits, long discards, Severity severity, String text) {
    /** The length of a tick differs by device, so these are rough. Ten times the rate is a warning. */
    private static final double TICKS_PER_SECOND = 100_000, TICKS_IN_TOTAL = 1_000_000;

    /** The worst first. */
    static List<PortCongestion> all(Snapshot snapshot, Counters counters, Thresholds thresholds) {
        Set<PortId> interrupted =
                snapshot.get(CableHistory.class).map(CableHistory::interrupted).orElse(Set.of());
        return snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream())
                // A port that is not Active, or that was not for a part of the window, discards all that is sent to it.
                .filter(port -> port.info() == null || port.isActive())
                // LinkDownedCounter does not show that at a switch that has rebooted, but serve knows.
                .filter(port -> !interrupted.contains(port.id()))
                .filter(port -> counters.change(port.id(), Counter.LINK_DOWNED)
                        .filter(change -> change.gain() != 0)
                        .isEmpty())
                .flatMap(port -> (counters.hasWindow()
                                ? byRate(port, counters, thresholds)
                                : byTotal(port, counters, thresholds))
                        .stream())
                .sorted(Comparator.comparingDouble(PortCongestion::waits)
                        .thenComparingLong(PortCongestion::discards)
                        .reversed())
                .toList();
    }

    private static Optional<PortCongestion> byRate(Port port, Counters counters, Thresholds thresholds) {
        // A count that the user has set takes the place of the default rate.
        double limit =
                thresholds.rate(Counter.XMIT_WAIT, thresholds.limitsTotal(Counter.XMIT_WAIT) ? 0 : TICKS_PER_SECOND);
        double waits = counters.growth(port.id(), Counter.XMIT_WAIT)
                .filter(change -> thresholds.exceeds(Counter.XMIT_WAIT, change.gain(), 0))
                .map(change -> change.perSecond().orElse(0))
                .filter(rate -> rate > limit)
                .orElse(0.0);
        long discards = counters.growth(port.id(), Counter.XMIT_DISCARDS)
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

    private static Optional<PortCongestion> byTotal(Port port, Counters counters, Thresholds thresholds) {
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

    private static Optional<PortCongestion> pressure(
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
        return Optional.of(new PortCongestion(port, waits, discards, severity, text.toString()));
    }
}
