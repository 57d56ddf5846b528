package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.Report;

/**
 * Opens and closes findings. One opens when two sweeps in a row have it, so that a link caught in training is none, or
 * at once if its check says so. It closes when no sweep has had it for the hold time.
 */
final class FindingTracker {
    /** While its bundle is updated, a check is absent or lacks its data for up to this many sweeps. That closes nothing. */
    private static final int SWAP_SWEEPS = 2;

    /** A finding about many ports stays the same one while some of them come and go. */
    private record Key(String check, Object place, String subject) {
        static Key of(Report.Entry entry) {
            List<PortId> ports = entry.finding().ports();
            return new Key(
                    entry.check(),
                    ports.isEmpty() ? entry.finding().advice() : Collections.min(ports),
                    entry.finding().subject());
        }
    }

    private record Held(Report.Entry entry, long seen) {}

    private final Duration hold;
    private final Consumer<Event> events;
    private final Map<Key, Held> open = new LinkedHashMap<>();
    private Set<Key> lastSweep = Set.of();
    private boolean started;
    private long sweeps;

    /** By check, the last sweep in which it judged. */
    private final Map<String, Long> judged = new HashMap<>();

    FindingTracker(Duration hold, Consumer<Event> events) {
        this.hold = hold;
        this.events = events;
    }

    /** The same report with the findings that are open now. Those of severity info pass through. */
    Report settle(Report report, Set<String> openAtOnce, long now) {
        sweeps++;
        report.outcomes().stream()
                .filter(outcome -> outcome.skipped() == null)
                .forEach(outcome -> judged.put(outcome.id(), sweeps));
        Fabric fabric = report.snapshot().fabric();
        List<Report.Entry> entries = report.entries();
        Set<Key> seen = new HashSet<>();
        for (Report.Entry entry : entries) {
            Key key = Key.of(entry);
            if (entry.finding().severity() != Severity.INFO
                    && seen.add(key)
                    && (!started
                            || lastSweep.contains(key)
                            || open.containsKey(key)
                            || openAtOnce.contains(entry.check())
                            || entry.check().equals(CableTracker.FLAPPING))) {
                // What is wrong at the start is no news, and a flap has an event of its own.
                if (open.put(key, new Held(entry, now)) == null
                        && started
                        && !entry.check().equals(CableTracker.FLAPPING)) {
                    events.accept(event("finding-opened", entry, fabric));
                }
            }
        }
        lastSweep = seen;
        started = true;
        open.values().removeIf(held -> {
            long unjudged = sweeps - judged.getOrDefault(held.entry.check(), 0L);
            boolean over = now - held.seen > hold.toNanos() && (unjudged == 0 || unjudged > SWAP_SWEEPS);
            if (over) {
                events.accept(event("finding-closed", held.entry, fabric));
            }
            return over;
        });
        return reopen(report, entries);
    }

    private Report reopen(Report report, List<Report.Entry> entries) {
        Set<PortId> flapping = open.values().stream()
                .filter(held -> held.entry.check().equals(CableTracker.FLAPPING))
                .flatMap(held -> held.entry.finding().ports().stream())
                .collect(Collectors.toSet());
        Stream<Report.Entry> current = entries.stream()
                .filter(entry ->
                        open.containsKey(Key.of(entry)) == (entry.finding().severity() != Severity.INFO));
        Stream<Report.Entry> lingering = open.entrySet().stream()
                .filter(held -> !lastSweep.contains(held.getKey()))
                .map(held -> held.getValue().entry);
        Map<String, List<Finding>> byCheck = Stream.concat(current, lingering)
                // A flapping cable is one finding, whatever else its flaps set off.
                .filter(entry -> entry.check().equals(CableTracker.FLAPPING)
                        || entry.finding().ports().isEmpty()
                        || !flapping.containsAll(entry.finding().ports()))
                .collect(Collectors.groupingBy(
                        Report.Entry::check, Collectors.mapping(Report.Entry::finding, Collectors.toList())));
        return new Report(
                report.snapshot(),
                report.outcomes().stream()
                        .map(outcome -> {
                            List<Finding> findings = byCheck.getOrDefault(outcome.id(), List.of());
                            return new Report.Outcome(
                                    outcome.id(),
                                    findings.isEmpty() ? outcome.skipped() : null,
                                    findings,
                                    outcome.accepted());
                        })
                        .toList());
    }

    private static Event event(String type, Report.Entry entry, Fabric fabric) {
        return Event.of(
                type,
                entry.check() + ": " + entry.finding().message(),
                entry.finding().ports(),
                fabric);
    }
}
