package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.jspecify.annotations.Nullable;

/**
 * Opens and closes findings. One opens when a later scan has it too, so that a link caught in training is none, or at once if its
 * check says so. It closes when its check has looked at its ports, and not had it, for the hold time.
 */
final class FindingTracker {
    /** Time for the subnet manager to bring a link up. */
    private static final Duration SECOND_READING = Duration.ofSeconds(5);

    /** Each sweep is a new reading of what cannot be read, so that need not wait for a scan, which may be slow for the same cause. */
    private static final Duration LONG_UNREAD = Duration.ofSeconds(15);

    /** How long findings outlast a check that nobody asked for by name, and whose bundle has gone. */
    private static final Duration WITHOUT_CHECK = Duration.ofHours(1);

    private static final Gap UNCONFIRMED =
            new Gap(List.of(), "it has seen a fault once, and waits for the next scan to confirm it", "");

    /**
     * What one sweep offers besides its report.
     *
     * @param scanBegan when the latest scan, or the latest attempt at one, began
     * @param settings what the user asks of the checks
     * @param refuted is given the findings that are about to open, and returns those that a look at the fabric does not bear out
     */
    record Sweep(
            long now,
            long scanBegan,
            Snapshot settings,
            Set<String> openAtOnce,
            Set<String> closeAtOnce,
            SweepCoverage coverage,
            Function<List<Finding>, Set<Finding>> refuted) {}

    private final Duration hold;
    private final Consumer<Event> events;
    private final List<TrackedFinding> tracked = new ArrayList<>();
    private boolean started;
    private long lastId;

    /** Goes up with each change that is worth saving. */
    private long version;

    FindingTracker(Duration hold, Consumer<Event> events) {
        this.hold = hold;
        this.events = events;
    }

    /** Adds the open findings of an earlier run. */
    void restore(List<TrackedFinding> saved, long now) {
        tracked.clear();
        saved.forEach(each -> {
            each.update(each.finding, now);
            lastId = Math.max(lastId, each.firstSeen);
        });
        tracked.addAll(saved);
    }

    /** Whether a finding waits for a second scan, and has waited long enough. */
    boolean wantsScan(long scanBegan, long now) {
        return tracked.stream()
                .anyMatch(each -> each.opened == 0
                        && now - each.firstSeen >= SECOND_READING.toNanos()
                        && scanBegan <= each.firstSeen);
    }

    /** The same report with the findings that are open now. Those of severity info pass through. */
    Report settle(Report report, Sweep sweep) {
        Fabric fabric = report.snapshot().fabric();
        List<Report.Entry> entries = report.entries().stream()
                .filter(entry -> entry.finding().severity() != Severity.INFO)
                .distinct()
                .toList();
        Map<Report.Entry, TrackedFinding> matches = FindingMatcher.match(entries, tracked);
        Set<TrackedFinding> current = new LinkedHashSet<>();
        for (Report.Entry entry : entries) {
            TrackedFinding each = matches.get(entry);
            // One that waits for its second reading needs it of the same ports.
            if (each == null
                    || (each.opened == 0
                            && !each.finding.ports().isEmpty()
                            && Collections.disjoint(
                                    each.firstPorts, entry.finding().ports()))) {
                lastId = Math.max(lastId + 1, sweep.now);
                each = new TrackedFinding(entry.check(), entry.finding(), lastId);
                tracked.add(each);
            }
            version += each.update(entry.finding(), sweep.now) && each.opened != 0 ? 1 : 0;
            Finding before = each.announced;
            if (each.opened != 0 && each.announceIfChanged(hold, sweep.now)) {
                events.accept(event("finding-changed", each, ". It was: " + before.message(), fabric));
            }
            current.add(each);
        }
        open(current, sweep, fabric);
        tracked.removeIf(each -> each.opened == 0 && !current.contains(each));
        age(current, report, sweep);
        started = true;
        return shown(report, current);
    }

    private void open(Set<TrackedFinding> current, Sweep sweep, Fabric fabric) {
        List<TrackedFinding> ready = current.stream()
                .filter(each -> each.opened == 0 && isReady(each, sweep, fabric))
                .toList();
        Set<Finding> refuted = ready.isEmpty()
                ? Set.of()
                : sweep.refuted.apply(ready.stream().map(each -> each.finding).toList());
        for (TrackedFinding each : ready) {
            if (refuted.contains(each.finding)) {
                current.remove(each);
            } else {
                each.opened = sweep.now;
                each.announced = each.finding;
                version++;
                // What is wrong at the start is no news.
                if (started) {
                    events.accept(event("finding-opened", each, "", fabric));
                }
            }
        }
    }

    /** At the start only a link that is yet to become Active waits, so that the first report is not empty. */
    private boolean isReady(TrackedFinding each, Sweep sweep, Fabric fabric) {
        return sweep.openAtOnce.contains(each.check)
                || (sweep.scanBegan > each.firstSeen && sweep.now - each.firstSeen >= SECOND_READING.toNanos())
                || (sweep.now - each.firstSeen >= LONG_UNREAD.toNanos()
                        && sweep.coverage.isOnlyAboutUnread(each.finding))
                || (!started
                        && each.finding.ports().stream()
                                .map(fabric::port)
                                .noneMatch(port ->
                                        port != null && port.hasLink() && !port.isActive() && port.number() > 0));
    }

    /** Deals with the open findings that this sweep does not have. */
    private void age(Set<TrackedFinding> current, Report report, Sweep sweep) {
        Map<String, Outcome> outcomes = report.outcomes().stream()
                .collect(Collectors.toMap(Outcome::id, outcome -> outcome, (first, twin) -> first));
        Map<PortId, List<TrackedFinding>> byPort = new HashMap<>();
        current.stream()
                .filter(each -> each.opened != 0)
                .forEach(each -> each.finding
                        .ports()
                        .forEach(port -> byPort.computeIfAbsent(port, unused -> new ArrayList<>())
                                .add(each)));
        Set<List<?>> accepted = report.outcomes().stream()
                .flatMap(outcome ->
                        outcome.accepted().stream().flatMap(finding -> FindingMatcher.keys(outcome.id(), finding)))
                .collect(Collectors.toSet());
        tracked.removeIf(each -> {
            if (current.contains(each)) {
                return false;
            }
            each.isCovered = each.finding.ports().stream()
                    .limit(1)
                    .flatMap(port -> byPort.getOrDefault(port, List.of()).stream())
                    .anyMatch(other -> other.standsFor(each));
            Optional<String> reason = FindingMatcher.keys(each.check, each.finding)
                            .allMatch(accepted::contains)
                    ? Optional.of(" (accepted)")
                    : IsolatedCables.of(report.snapshot())
                                    .explain(each.finding, report.snapshot().fabric())
                            ? Optional.of(" (its cable is isolated)")
                            : reasonToClose(each, outcomes.get(each.check), sweep);
            reason.ifPresent(why -> {
                version++;
                events.accept(
                        event("finding-closed", each, why, report.snapshot().fabric()));
            });
            return reason.isPresent();
        });
    }

    /** Empty if it stays open. It also notes whether the finding is unknown. */
    private Optional<String> reasonToClose(TrackedFinding each, @Nullable Outcome outcome, Sweep sweep) {
        if (!CheckOptions.includes(sweep.settings, each.check)) {
            return Optional.of(" (its check is left out)");
        }
        boolean isJudged = outcome != null && outcome.notRun() == null;
        each.checkSeen = isJudged || !sweep.coverage.isComplete() ? sweep.now : each.checkSeen;
        if (sweep.now - each.checkSeen > WITHOUT_CHECK.toNanos()) {
            return Optional.of(" (its check no longer runs)");
        }
        // That they do not answer is no longer a fault of theirs, and would stay unknown for as long as the links are
        // down.
        if (isJudged
                && Objects.requireNonNull(outcome).traits().harm() == Finds.Harm.UNREACHABLE
                && sweep.coverage.isCutOff(each.finding)) {
            return Optional.of(" (the links to it are down)");
        }
        each.isUnknown =
                outcome == null || !isJudged || (!each.isCovered && sweep.coverage.isUnknown(outcome, each.finding));
        // The first sweep has one reading of each counter, which shows no growth.
        each.seen = each.isUnknown || !started ? sweep.now : each.seen;
        boolean isOver = !each.isUnknown
                && !each.isCovered
                && (sweep.closeAtOnce.contains(each.check) || sweep.now - each.seen > hold.toNanos());
        return isOver ? Optional.of("") : Optional.empty();
    }

    private Report shown(Report report, Set<TrackedFinding> current) {
        List<TrackedFinding> open = Stream.concat(current.stream(), tracked.stream())
                .distinct()
                .filter(each -> each.opened != 0 && !each.isCovered)
                .toList();
        Set<List<?>> taken = open.stream()
                .flatMap(each -> FindingMatcher.keys(each.check, each.finding))
                .collect(Collectors.toSet());
        Map<String, List<Finding>> byCheck = open.stream()
                .collect(Collectors.groupingBy(
                        each -> each.check,
                        LinkedHashMap::new,
                        Collectors.mapping(each -> each.finding, Collectors.toList())));
        Set<String> waiting = current.stream()
                .filter(each -> each.opened == 0)
                .map(each -> each.check)
                .collect(Collectors.toSet());
        List<Outcome> outcomes = new ArrayList<>();
        for (Outcome outcome : report.outcomes()) {
            List<Finding> own = Objects.requireNonNullElse(byCheck.remove(outcome.id()), List.of());
            Stream<Finding> notes = outcome.findings().stream()
                    .filter(finding -> finding.severity() == Severity.INFO
                            && !FindingMatcher.keys(outcome.id(), finding).allMatch(taken::contains));
            Outcome shown =
                    outcome.withFindings(Stream.concat(own.stream(), notes).toList(), outcome.explained());
            outcomes.add(
                    own.isEmpty() && waiting.contains(outcome.id())
                            ? shown.with(outcome.coverage().withUnread(List.of(UNCONFIRMED)))
                            : shown);
        }
        // These are of checks whose bundles have gone.
        byCheck.forEach((check, findings) -> outcomes.add(Outcome.of(check, Coverage.NONE, findings)));
        return new Report(report.snapshot(), outcomes);
    }

    private static Event event(String type, TrackedFinding each, String more, Fabric fabric) {
        return Event.of(type, each.check + ": " + each.announced.message() + more, each.announced.ports(), fabric);
    }

    /** Those that another stands for too. */
    List<TrackedFinding> opened() {
        return tracked.stream().filter(each -> each.opened != 0).toList();
    }

    long version() {
        return version;
    }
}
