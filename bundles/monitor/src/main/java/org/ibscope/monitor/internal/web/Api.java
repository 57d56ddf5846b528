package org.ibscope.monitor.internal.web;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.health.Report;
import org.ibscope.health.Reports;
import org.ibscope.mad.LinkRate;
import org.ibscope.monitor.internal.watch.RecentRates;
import org.ibscope.monitor.internal.watch.WatchState;
import org.ibscope.page.ReportPage;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** The JSON under {@code /api/v1/}. docs/monitoring.md describes it. */
final class Api {
    private static final Map<Integer, String> STATES = Map.of(
            Bundle.ACTIVE,
            "active",
            Bundle.RESOLVED,
            "resolved",
            Bundle.INSTALLED,
            "installed",
            Bundle.STARTING,
            "starting",
            Bundle.STOPPING,
            "stopping");

    private Api() {}

    /** What each subnet has by itself, as one object. */
    static Json join(List<WatchState> sweeps, Function<WatchState, Json> json) {
        Map<String, Json> parts = new LinkedHashMap<>();
        sweeps.forEach(status -> parts.put(status.subnet(), json.apply(status)));
        return Json.ofSubnets(parts, Set.of("scans", "sweeps", "readPorts", "unreadPorts"));
    }

    /** The reports of some of the subnets. An option that only others judge does not make them unproven. */
    private static Reports reports(List<WatchState> chosen, List<WatchState> all) {
        Map<String, Report> reports =
                new LinkedHashMap<>(WatchState.reports(all).bySubnet());
        reports.keySet().retainAll(chosen.stream().map(WatchState::subnet).toList());
        return reports.isEmpty() ? WatchState.reports(chosen) : new Reports(reports);
    }

    /** The times are those of the oldest sweep. */
    static Json status(List<WatchState> chosen, List<WatchState> all, Duration interval) {
        return join(
                        chosen.stream()
                                .sorted(Comparator.comparing(WatchState::ended))
                                .toList(),
                        status -> status(status, interval))
                .put("verdict", reports(chosen, all).verdict())
                .put(
                        "subnets",
                        WatchState.reports(all).bySubnet().entrySet().stream()
                                .map(each -> ReportPage.tab(each.getKey(), each.getValue())));
    }

    private static Json status(WatchState status, Duration interval) {
        return Json.report()
                .put("complete", status.snapshot().complete())
                .put("verdict", status.report().verdict())
                .put("scans", status.scans())
                .put("sweeps", status.sweeps())
                .put("swept", status.ended().truncatedTo(ChronoUnit.MILLIS))
                .put("ageSeconds", status.ageSeconds())
                .put("intervalSeconds", interval.toMillis() / 1e3)
                .put("sweepSeconds", status.took().toMillis() / 1e3)
                .put("readPorts", status.counters().size())
                .put("unreadPorts", status.unread());
    }

    /** As check --json, but that a warning or an error has its state, when it opened, and since when it is only being held. */
    static Json findings(List<WatchState> chosen, List<WatchState> all) {
        Reports reports = reports(chosen, all);
        Map<String, WatchState> byName =
                chosen.stream().collect(Collectors.toMap(WatchState::subnet, each -> each, (first, twin) -> first));
        return reports.json((name, report) -> findings(requireNonNull(byName.get(name))))
                .put("verdict", reports.verdict());
    }

    private static Json findings(WatchState status) {
        Map<Report.Entry, OpenFinding> open = status.open().stream()
                .collect(Collectors.toMap(
                        each -> new Report.Entry(each.check(), each.finding()), each -> each, (first, twin) -> first));
        PortLabels labels = PortLabels.of(status.snapshot());
        return ReportPage.report(status.report())
                .put("findings", status.report().entries().stream().map(entry -> {
                    Json json = entry.finding().json(entry.check(), labels);
                    OpenFinding own = open.get(entry);
                    return own == null
                            ? json
                            : json.put("state", own.isUnknown() ? "unknown" : "open")
                                    .put("opened", own.opened().truncatedTo(ChronoUnit.MILLIS))
                                    .put(
                                            "notSeenSince",
                                            Optional.ofNullable(status.held().get(own.id()))
                                                    .map(time -> time.truncatedTo(ChronoUnit.MILLIS))
                                                    .orElse(null));
                }));
    }

    static Json top(WatchState status, RecentRates history, int limit) {
        return Json.report()
                .put("ratesKnown", hasRates(status, history))
                .put("busiest", top(status, history, RecentRates.Rate.SENT, limit))
                .put("congested", top(status, history, RecentRates.Rate.WAITS, limit));
    }

    private static boolean hasRates(WatchState status, RecentRates history) {
        List<RecentRates.Frame> frames = history.frames();
        return !frames.isEmpty()
                && status.counters().keySet().stream()
                        .anyMatch(port -> frames.get(frames.size() - 1).rate(port, RecentRates.Rate.SENT) != null);
    }

    /** By quantity, when its values were read. */
    static Json readingTimes(WatchState status) {
        Map<String, Instant> times = new TreeMap<>();
        status.memory()
                .ifPresent(memory -> memory.readings()
                        .values()
                        .forEach(reading -> reading.added()
                                .measurements()
                                .quantities()
                                .forEach(quantity -> times.put(quantity.id(), reading.time()))));
        Json json = Json.object();
        times.forEach((id, time) -> json.put(id, time.truncatedTo(ChronoUnit.MILLIS)));
        return json;
    }

    /** Each cable once, from the end at which the rate is higher. */
    private static Stream<Json> top(WatchState status, RecentRates history, RecentRates.Rate rate, int limit) {
        List<RecentRates.Frame> frames = history.frames();
        if (frames.isEmpty() || status.counters().isEmpty()) {
            return Stream.empty();
        }
        RecentRates.Frame frame = frames.get(frames.size() - 1);
        record Ranked(Port port, double amount) {}
        Function<Port, Ranked> rank =
                port -> new Ranked(port, Objects.requireNonNullElse(frame.rate(port.id(), rate), 0.0));
        Comparator<Ranked> byAmount = Comparator.comparingDouble(Ranked::amount);
        Fabric fabric = status.fabric();
        return fabric.links().stream()
                .map(cable -> Collections.max(List.of(rank.apply(cable.a()), rank.apply(cable.b())), byAmount))
                .filter(each -> each.amount > 0)
                .sorted(byAmount.reversed())
                .limit(limit)
                .map(each -> rates(
                        Json.object()
                                .put("from", fabric.json(each.port.id()))
                                .put(
                                        "to",
                                        fabric.json(
                                                requireNonNull(each.port.peer()).id()))
                                .put("capacity", capacity(each.port)),
                        frame,
                        each.port.id()));
    }

    static Json measurements(WatchState status, Predicate<PortId> ports) {
        return Json.report()
                .put("measurements", status.snapshot().measurements().json(ports));
    }

    static Json port(WatchState status, RecentRates history, PortId id) {
        Port port = requireNonNull(status.fabric().port(id));
        Port peer = port.peer();
        return Json.report()
                .put("port", status.fabric().json(id))
                .put("peer", peer == null ? null : status.fabric().json(peer.id()))
                .put("capacity", capacity(port))
                .put(
                        "measurements",
                        status.snapshot()
                                .measurements()
                                .json(at -> at.node().equals(id.node()) && (at.port() == id.port() || at.port() == 0)))
                .put(
                        "rates",
                        history.frames().stream()
                                .map(frame -> rates(
                                        Json.object().put("time", frame.time().truncatedTo(ChronoUnit.MILLIS)),
                                        frame,
                                        id)));
    }

    private static Json rates(Json json, RecentRates.Frame frame, PortId port) {
        Arrays.stream(RecentRates.Rate.values())
                .forEach(rate -> json.put(rate.name().toLowerCase(Locale.ROOT), frame.rate(port, rate)));
        return json;
    }

    private static @Nullable Double capacity(Port port) {
        LinkRate rate = port.hasLink() ? port.rate() : null;
        return rate == null
                ? null
                : rate.dataBytesPerSecond().stream().boxed().findAny().orElse(null);
    }

    static Json events(List<Event> events, int limit) {
        return Json.report()
                .put(
                        "events",
                        events.stream().skip(Math.max(0, events.size() - limit)).map(Event::json));
    }

    static Json bundles(List<Bundle> bundles) {
        return Json.report()
                .put(
                        "bundles",
                        bundles.stream()
                                .map(bundle -> Json.object()
                                        .put("id", bundle.getBundleId())
                                        .put("name", bundle.getSymbolicName())
                                        .put("version", bundle.getVersion())
                                        .put("state", STATES.get(bundle.getState()))));
    }
}
