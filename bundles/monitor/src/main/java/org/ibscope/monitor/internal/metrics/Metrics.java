package org.ibscope.monitor.internal.metrics;

import static java.util.Objects.requireNonNull;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.monitor.internal.watch.WatchState;
import org.jspecify.annotations.Nullable;

/** One subnet's part of {@code /metrics}, from a sweep that has ended. It sends nothing to the fabric. Threads may share it. */
public final class Metrics {
    public static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

    /** Findings can be as many as ports, and each would be a new series. The counts have them all. */
    private static final int FINDINGS_NAMED = 500;

    private final AlertLabels alerts = new AlertLabels();
    private final DailyChanges daily = new DailyChanges();
    private @Nullable Fabric labelled;
    private List<PortMetrics> ports = List.of();

    /** {@code report} stands for the sweep's own. */
    private Collection<Series> families(WatchState status, Report report, Set<MetricGroup> groups) {
        Map<String, Series> byName = new LinkedHashMap<>();
        boolean needsPorts =
                status.scanStands() && (groups.contains(MetricGroup.TOPOLOGY) || groups.contains(MetricGroup.COUNTERS));
        List<PortMetrics> kinds = needsPorts ? ports(status.fabric()) : List.of();
        Stream.of(
                        ifChosen(groups, MetricGroup.SUMMARY, () -> ofService(status, report)),
                        // Before the summary's, which has some of the same series.
                        ifChosen(groups, MetricGroup.MEASUREMENTS, () -> MeasurementMetrics.all(status.snapshot())),
                        ifChosen(
                                groups,
                                MetricGroup.SUMMARY,
                                () -> MeasurementMetrics.summary(status.snapshot(), daily)),
                        ifChosen(
                                groups,
                                MetricGroup.TOPOLOGY,
                                () -> kinds.stream().flatMap(kind -> kind.fromScan().stream())),
                        ifChosen(
                                groups,
                                MetricGroup.COUNTERS,
                                () -> kinds.stream().flatMap(kind -> kind.counters(status.counters()).stream())))
                .flatMap(families -> families)
                // Prometheus refuses a scrape that has one name twice, so a quantity cannot take a name in use.
                .forEach(family -> byName.putIfAbsent(family.name(), family));
        return byName.values();
    }

    private static Stream<? extends Series> ifChosen(
            Set<MetricGroup> chosen, MetricGroup group, Supplier<Stream<? extends Series>> series) {
        return chosen.contains(group) ? series.get() : Stream.empty();
    }

    private Stream<MetricFamily> ofService(WatchState status, Report report) {
        return Stream.of(
                        sweep(status),
                        findings(status),
                        status.gauges().stream()
                                .map(each -> MetricFamily.gauge(
                                        each.name(), each.help(), each.value().getAsDouble())),
                        CheckMetrics.of(report),
                        Stream.of(lostSwitchLinks(status)))
                .flatMap(families -> families);
    }

    private static MetricFamily lostSwitchLinks(WatchState status) {
        Fabric fabric = status.fabric();
        return MetricFamily.info(
                "ibscope_switch_link_lost",
                "Present for a switch's port that is down, and had a link to another switch within the last day.",
                status.snapshot().get(CableHistory.class).filter(any -> status.scanStands()).stream()
                        .flatMap(history -> history.absent().stream()
                                .filter(cable ->
                                        cable.since().isAfter(history.now().minus(Duration.ofDays(1)))))
                        .filter(cable -> cable.a().isSwitch() && cable.b().isSwitch())
                        .flatMap(cable -> cable.ends().stream())
                        .flatMap(end -> Stream.ofNullable(fabric.port(end.id())))
                        .filter(port -> port.info() != null && !port.hasLink())
                        .map(port -> PortMetrics.labels(Planes.of(fabric), port))
                        .distinct()
                        .toList());
    }

    /** Writes the last sweep of each subnet. Where there are several, each series gets the label {@code subnet}. */
    public static void write(
            List<WatchState> all, Function<WatchState, Metrics> metricsOf, Set<MetricGroup> groups, OutputStream out)
            throws IOException {
        Reports reports = WatchState.reports(all);
        Map<String, Map<String, Series>> byName = new LinkedHashMap<>();
        for (WatchState status : all) {
            metricsOf
                    .apply(status)
                    .families(status, requireNonNull(reports.bySubnet().get(status.subnet())), groups)
                    .forEach(family -> byName.computeIfAbsent(family.name(), unused -> new LinkedHashMap<>())
                            .putIfAbsent(status.subnet(), family));
        }
        for (Map<String, Series> bySubnet : byName.values()) {
            SubnetLabel labelled = new SubnetLabel(out);
            for (Map.Entry<String, Series> each : bySubnet.entrySet()) {
                each.getValue().write(all.size() == 1 ? out : labelled.of(each.getKey()));
            }
        }
    }

    /** Names new findings while their nodes are in sight, and keeps readings for tomorrow. */
    public void swept(SweepResult sweep) {
        alerts.of(sweep.open(), sweep.snapshot().fabric());
        daily.swept(sweep.snapshot().measurements(), sweep.ended());
    }

    private synchronized List<PortMetrics> ports(Fabric fabric) {
        if (!fabric.equals(labelled)) {
            // The old ones go first, to make room.
            labelled = null;
            ports = List.of();
            ports = List.of(new PortMetrics(fabric, true), new PortMetrics(fabric, false));
            labelled = fabric;
        }
        return ports;
    }

    private static Stream<MetricFamily> sweep(WatchState status) {
        Snapshot snapshot = status.snapshot();
        double took = status.took().toNanos() / 1e9;
        return Stream.of(
                MetricFamily.gauge(
                        "ibscope_sweep_age_seconds", "How long ago the last sweep ended.", status.ageSeconds()),
                MetricFamily.gauge(
                        "ibscope_sweep_duration_seconds", "How long the last sweep took to read the counters.", took),
                MetricFamily.gauge(
                        "ibscope_sweep_complete",
                        "1 if the last scan and the last sweep read everything.",
                        snapshot.complete() ? 1 : 0),
                MetricFamily.gauge(
                        "ibscope_sweep_read_ports",
                        "Ports whose counters the last sweep read.",
                        status.counters().size()),
                MetricFamily.gauge(
                        "ibscope_sweep_unread_ports", "Ports with a link whose counters it did not.", status.unread()),
                MetricFamily.gauge(
                        "ibscope_scan_duration_seconds",
                        "How long the last scan took, with its collectors.",
                        status.scanTook().toNanos() / 1e9),
                MetricFamily.gauge(
                        "ibscope_storage_ok",
                        "1 if the service can use a file of the subnet's state, and 0 if it is damaged or cannot be written.",
                        List.copyOf(status.files().entrySet()),
                        file -> Labels.of("file", file.getKey()),
                        file -> file.getValue().isEmpty() ? 1 : 0),
                MetricFamily.counter("ibscope_sweeps", "Sweeps since the start.", status.sweeps()),
                MetricFamily.counter("ibscope_scans", "Scans since the start.", status.scans()),
                exporters("last_execution", "When the last sweep ended, in seconds since 1970.", (double)
                        status.ended().getEpochSecond()),
                exporters(
                        "collect_errors",
                        "Things that the last scan and sweep could not read.",
                        snapshot.gaps().size()),
                exporters("collector_duration_seconds", "How long the last sweep took.", took));
    }

    /** One of those that infiniband_exporter's own rules and dashboards watch. */
    private static MetricFamily exporters(String name, String help, double value) {
        return MetricFamily.gauge(
                "infiniband_exporter_" + name,
                help,
                List.of("hca", "switch"),
                collector -> Labels.of("collector", collector),
                any -> value);
    }

    private Stream<MetricFamily> findings(WatchState status) {
        Map<Long, Labels> labels = alerts.of(status.open(), status.fabric());
        Map<Labels, Long> counts = new HashMap<>();
        for (Outcome outcome : status.report().outcomes()) {
            for (Severity severity :
                    outcome.notRun() == null || outcome.failed() ? Severity.values() : new Severity[0]) {
                counts.merge(
                        Labels.of("check", outcome.id(), "severity", severity.toString()),
                        outcome.findings().stream()
                                .filter(finding -> finding.severity() == severity)
                                .count(),
                        Long::sum);
            }
        }
        return Stream.of(
                MetricFamily.gauge(
                        "ibscope_findings",
                        "Open findings. A check that was skipped has no series.",
                        List.copyOf(counts.entrySet()),
                        Map.Entry::getKey,
                        Map.Entry::getValue),
                MetricFamily.info(
                        "ibscope_finding_info",
                        "An open warning or error, by its first port. guid is a node's, as in check --json.",
                        status.open().stream()
                                .sorted(Comparator.comparing((OpenFinding each) ->
                                                each.first().severity())
                                        .reversed())
                                .limit(FINDINGS_NAMED)
                                .map(each -> Objects.requireNonNull(labels.get(each.id())))
                                .distinct()
                                .toList()),
                MetricFamily.gauge(
                        "ibscope_findings_unknown", "Open findings about what the last sweep could not read.", (double)
                                status.open().stream()
                                        .filter(OpenFinding::isUnknown)
                                        .count()));
    }
}
