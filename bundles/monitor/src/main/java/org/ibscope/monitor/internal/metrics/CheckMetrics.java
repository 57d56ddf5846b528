package org.ibscope.monitor.internal.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Status;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;

/** What each check came to, and on what evidence. */
final class CheckMetrics {
    private CheckMetrics() {}

    static Stream<MetricFamily> of(Report report) {
        Map<Labels, Integer> statuses = new HashMap<>(), subjects = new HashMap<>();
        for (Outcome outcome : report.outcomes()) {
            for (Status status : Status.values()) {
                statuses.put(
                        Labels.of("check", outcome.id(), "status", status.toString()),
                        outcome.status() == status ? 1 : 0);
            }
            Coverage coverage = outcome.coverage();
            Map.of(
                            "judged", coverage.judged().size(),
                            "exempt", count(coverage.exempt()),
                            "unproven", count(coverage.unproven()))
                    .forEach((state, count) -> subjects.put(Labels.of("check", outcome.id(), "state", state), count));
        }
        return Stream.of(
                gauge("ibscope_check_status", "1 for the status that a check has, and 0 for the others.", statuses),
                gauge(
                        "ibscope_check_subjects",
                        "How many ports, cables or devices a check judged, or did not.",
                        subjects));
    }

    private static int count(List<Coverage.Part> parts) {
        return parts.stream().mapToInt(part -> part.subjects().size()).sum();
    }

    private static MetricFamily gauge(String name, String help, Map<Labels, Integer> values) {
        return MetricFamily.gauge(name, help, List.copyOf(values.entrySet()), Map.Entry::getKey, Map.Entry::getValue);
    }
}
