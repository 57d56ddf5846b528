package org.ibscope.jobs.internal.pairs;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.routing.HostPaths;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Text;

/** Singles out one of several cables between switches, by counters that were read while a test loaded them all alike. */
public final class UplinkCounters {
    /** In ticks and in bytes a second. Below these a port is as good as idle. */
    private static final double WAITING = 100_000, BUSY = 1e9;

    public record Outlier(TestedPart cable, String reason) {}

    private UplinkCounters() {}

    public static Optional<Outlier> singleOut(List<TestedPart> parts, JobPaths job, Recording recording) {
        List<TestedPart> cables = parts.stream()
                .filter(part -> part.kind() == TestedPart.Kind.TRUNK)
                .toList();
        if (cables.size() < 2) {
            return Optional.empty();
        }
        Map<PortId, Double> errors = new HashMap<>(), waits = new HashMap<>(), sent = new HashMap<>();
        recording
                .errors(job.chips())
                .forEach(each -> errors.merge(job.planes().whole(each.port()), (double) each.increase(), Double::sum));
        recording.findings().stream()
                .filter(each -> each.finding().severity() == Severity.ERROR
                        && each.finding().ports().size() <= 2)
                .flatMap(each -> each.finding().ports().stream())
                .forEach(port -> errors.merge(job.planes().whole(port), 1.0, Double::sum));
        recording
                .waits(job.chips(), 1)
                .forEach((port, each) -> waits.merge(job.planes().whole(port), each.ticksPerSecond(), Double::sum));
        recording
                .loads(recording.range())
                .forEach((port, load) -> sent.merge(job.planes().whole(port), load.sent(), Double::sum));
        int last = cables.size() - 1;
        List<TestedPart> order = sorted(cables, errors);
        if (of(order.get(last), errors) > 0 && of(order.get(last - 1), errors) == 0) {
            return Optional.of(new Outlier(order.get(last), "only this one had errors"));
        }
        order = sorted(cables, waits);
        if (of(order.get(last), waits) >= Math.max(WAITING, 4 * of(order.get(last - 1), waits))) {
            return Optional.of(new Outlier(
                    order.get(last),
                    "traffic waited far longer at this one (PortXmitWait " + Text.scaled(of(order.get(last), waits), "")
                            + " a second)"));
        }
        // Adaptive routing sends less through a slow cable. The cable beyond it may get less too, and then neither
        // stands out.
        order = sorted(cables, sent);
        double least = of(order.get(0), sent), usual = of(order.get(1), sent);
        return job.paths().kind() != HostPaths.Kind.TABLES && least > 0 && usual >= BUSY && least < 0.75 * usual
                ? Optional.of(new Outlier(
                        order.get(0),
                        "this one carried " + Text.scaled(least, "B/s") + ", and the others at least "
                                + Text.scaled(usual, "B/s")))
                : Optional.empty();
    }

    private static List<TestedPart> sorted(List<TestedPart> cables, Map<PortId, Double> values) {
        return cables.stream()
                .sorted(Comparator.comparingDouble(cable -> of(cable, values)))
                .toList();
    }

    private static double of(TestedPart cable, Map<PortId, Double> values) {
        return cable.ports().stream()
                .mapToDouble(port -> values.getOrDefault(port, 0.0))
                .max()
                .orElse(0);
    }
}
