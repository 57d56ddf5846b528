package org.ibscope.monitor.internal.metrics;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Severity;
import org.ibscope.health.Report;
import org.ibscope.monitor.internal.watch.Status;
import org.jspecify.annotations.Nullable;

/** All of {@code /metrics}, from a sweep that has ended. It sends nothing to the fabric. Threads may share it. */
public final class Metrics {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    /** Findings can be as many as ports, and each would be a new series. The counts have them all. */
    private static final int FINDINGS_NAMED = 500;

    private @Nullable Fabric labelled;
    private List<PortMetrics> ports = List.of();

    public void write(Status status, OutputStream stream) throws IOException {
        Families out = new Families(stream);
        sweep(status, out);
        findings(status, out);

        for (PortMetrics each : status.scanStands() ? ports(status.fabric()) : List.<PortMetrics>of()) {
            each.write(out, status.counters());
        }
    }

    private synchronized List<PortMetrics> ports(Fabric fabric) {
        if (!fabric.equals(labelled)) {
            ports = List.of(new PortMetrics(fabric, true), new PortMetrics(fabric, false));
            labelled = fabric;
        }
        return ports;
    }

    private static void sweep(Status status, Families out) throws IOException {
        out.gauge("ibscope_sweep_age_seconds", "How long ago the last sweep ended.", status.ageSeconds());
        out.gauge(
                "ibscope_sweep_duration_seconds",
                "How long the last sweep took to read the counters.",
                status.took().toNanos() / 1e9);
        out.gauge(
                "ibscope_sweep_complete",
                "1 if the last scan and the last sweep read everything.",
                status.report().snapshot().complete() ? 1 : 0);
        out.gauge(
                "ibscope_sweep_read_ports",
                "Ports whose counters the last sweep read.",
                status.counters().size());
        out.gauge("ibscope_sweep_unread_ports", "Ports with a link whose counters it did not.", status.unread());
        out.gauge(
                "ibscope_scan_duration_seconds",
                "How long the last scan took, with its collectors.",
                status.scanTook().toNanos() / 1e9);
        out.counter("ibscope_sweeps", "Sweeps since the start.", (double) status.sweeps());
        out.counter("ibscope_scans", "Scans since the start.", (double) status.scans());
        out.gauge("ibscope_heap_used_bytes", "The Java heap in use, garbage included.", (double)
                (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()));
        // The exporter's own rules and dashboards watch these.
        List<String> collectors = List.of("hca", "switch");
        Function<String, Labels> collector = name -> Labels.of("collector", name);
        out.gauge(
                "infiniband_exporter_last_execution",
                "When the last sweep ended, in seconds since 1970.",
                collectors,
                collector,
                name -> OptionalDouble.of((double) status.ended().getEpochSecond()));
        out.gauge(
                "infiniband_exporter_collect_errors",
                "Things that the last scan and sweep could not read.",
                collectors,
                collector,
                name -> OptionalDouble.of(status.report().snapshot().gaps().size()));
        out.gauge(
                "infiniband_exporter_collector_duration_seconds",
                "How long the last sweep took.",
                collectors,
                collector,
                name -> OptionalDouble.of(status.took().toNanos() / 1e9));
    }

    private static void findings(Status status, Families out) throws IOException {
        Map<Labels, Long> counts = new HashMap<>();
        for (Report.Outcome outcome : status.report().outcomes()) {
            for (Severity severity : outcome.skipped() == null ? Severity.values() : new Severity[0]) {
                counts.merge(
                        Labels.of("check", outcome.id(), "severity", severity.toString()),
                        outcome.findings().stream()
                                .filter(finding -> finding.severity() == severity)
                                .count(),
                        Long::sum);
            }
        }
        out.gauge(
                "ibscope_findings",
                "Open findings. A check that was skipped has no series.",
                List.copyOf(counts.entrySet()),
                Map.Entry::getKey,
                count -> OptionalDouble.of(count.getValue()));
        out.info(
                "ibscope_finding_info",
                "An open warning or error, by its first port. guid is a node's, as in check --json.",
                status.report().entries().stream()
                        .filter(entry -> entry.finding().severity() != Severity.INFO)
                        .limit(FINDINGS_NAMED)
                        .map(entry -> labels(entry, status.fabric()))
                        .distinct()
                        .toList(),
                labels -> labels);
    }

    private static Labels labels(Report.Entry entry, Fabric fabric) {
        Labels labels = Labels.of(
                "check", entry.check(), "severity", entry.finding().severity().toString());
        return entry.finding().ports().stream()
                .findFirst()
                .map(port -> labels.merge(Labels.of(
                        "guid",
                        port.node().toString(),
                        "port",
                        Integer.toString(port.port()),
                        "where",
                        fabric.name(port))))
                .orElse(labels);
    }
}
