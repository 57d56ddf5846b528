package org.ibscope.monitor.internal.watch;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.pma.CounterValues;
import org.ibscope.subnet.Subnet;
import org.jspecify.annotations.Nullable;

/**
 * What one sweep left for the page and the metrics. Immutable.
 *
 * @param report with the findings that are open, some of which only the hold time keeps so
 * @param held by their ids, the open findings that this sweep did not have, and the last sweep that did
 * @param scans how many scans have ended. The fabric changes only when this does
 * @param took how long the counters took to read
 * @param unread how many ports with a link gave no counters
 * @param scanStands false if the fabric could not be reached at all, and is only the last that was seen
 * @param watched null until a scan has ended
 * @param files by the name of each of the subnet's files, what is wrong with it
 */
public record WatchState(
        Report report,
        List<OpenFinding> open,
        Map<Long, Instant> held,
        Map<String, String> options,
        long scans,
        long sweeps,
        Instant ended,
        Duration took,
        Duration scanTook,
        int unread,
        boolean scanStands,
        @Nullable Subnet watched,
        Map<String, Optional<String>> files,
        Optional<ServiceMemory> memory,
        List<Gauge> gauges)
        implements SweepResult {
    /** A listener's metric. */
    public record Gauge(String name, String help, DoubleSupplier value) {}

    WatchState with(List<Gauge> added) {
        return new WatchState(
                report,
                open,
                held,
                options,
                scans,
                sweeps,
                ended,
                took,
                scanTook,
                unread,
                scanStands,
                watched,
                files,
                memory,
                added);
    }

    @Override
    public String subnet() {
        return watched == null ? "" : watched.name();
    }

    @Override
    public Optional<Path> folder() {
        return Optional.ofNullable(watched).map(Subnet::folder);
    }

    @Override
    public Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    @Override
    public Snapshot snapshot() {
        return report.snapshot();
    }

    @Override
    public Map<String, List<Finding>> findings() {
        return Collections.unmodifiableMap(report.entries().stream()
                .collect(Collectors.groupingBy(
                        Report.Entry::check,
                        LinkedHashMap::new,
                        Collectors.mapping(Report.Entry::finding, Collectors.toUnmodifiableList()))));
    }

    @Override
    public Map<String, Coverage> coverage() {
        return report.outcomes().stream()
                .filter(outcome -> outcome.notRun() == null)
                .collect(Collectors.toMap(Outcome::id, Outcome::coverage, (first, twin) -> first));
    }

    /** The reports of some subnets' sweeps. */
    public static Reports reports(List<WatchState> all) {
        Map<String, Report> reports = new LinkedHashMap<>();
        all.forEach(each -> reports.putIfAbsent(each.subnet(), each.report));
        return new Reports(reports);
    }

    public Fabric fabric() {
        return report.snapshot().fabric();
    }

    public Map<PortId, CounterValues> counters() {
        return report.snapshot().get(Counters.class).map(Counters::latest).orElse(Map.of());
    }

    public double ageSeconds() {
        return Math.max(0, Duration.between(ended, Instant.now()).toMillis() / 1e3);
    }
}
