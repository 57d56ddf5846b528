package org.ibscope.health.internal;

import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.IsolatedCables;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.health.internal.checks.CheckChoice;

/** Adds to one run's report what only the service beside it can see: what comes and goes, and what grows. */
final class HeldFindings {
    private HeldFindings() {}

    /** {@code countsGrowth} tells the checks that judge counters, of which one run has seen only the totals. */
    static Report add(Report own, SweepResult sweep, Predicate<String> countsGrowth) {
        Snapshot snapshot = own.snapshot();
        Map<String, List<OpenFinding>> byCheck =
                sweep.open().stream().collect(Collectors.groupingBy(OpenFinding::check));
        List<Outcome> outcomes = own.outcomes().stream()
                .map(outcome -> {
                    List<OpenFinding> held = !CheckChoice.includes(snapshot, outcome.id())
                            ? List.of()
                            : byCheck.getOrDefault(outcome.id(), List.of()).stream()
                                    .filter(open -> snapshot.get(AcceptedFindings.class)
                                                    .filter(accepted -> accepted.covers(
                                                            open.check(), open.finding(), snapshot.fabric()))
                                                    .isEmpty()
                                            && !IsolatedCables.of(snapshot).explain(open.finding(), snapshot.fabric()))
                                    .toList();
                    return held.isEmpty()
                            ? outcome
                            : merge(outcome, held, outcome.notRun() != null || countsGrowth.test(outcome.id()), own);
                })
                .toList();
        return sweep.open().isEmpty()
                ? own
                : new Report(snapshot, ExplainedFindings.merge(outcomes, snapshot.fabric()));
    }

    private static Outcome merge(Outcome outcome, List<OpenFinding> held, boolean serviceSeesMore, Report own) {
        Set<PortId> faulty = own.entries().stream()
                .filter(entry -> entry.finding().severity() != Severity.INFO
                        && (entry.check().equals(outcome.id())
                                || entry.finding().explains().contains(outcome.id())))
                .flatMap(entry -> entry.finding().ports().stream())
                .collect(Collectors.toSet());
        List<Finding> added = held.stream()
                .filter(open -> open.finding().ports().isEmpty()
                        ? !outcome.failed()
                        : Collections.disjoint(open.finding().ports(), faulty))
                .map(open -> shown(open, serviceSeesMore))
                .toList();
        Set<PortId> ports =
                added.stream().flatMap(finding -> finding.ports().stream()).collect(Collectors.toSet());
        return outcome.withFindings(
                Stream.concat(
                                added.stream(),
                                outcome.findings().stream()
                                        .filter(finding -> finding.severity() != Severity.INFO
                                                || Collections.disjoint(finding.ports(), ports)))
                        .toList(),
                outcome.explained());
    }

    /** Where this run has looked for itself and found nothing, the service's finding is only a note. */
    private static Finding shown(OpenFinding open, boolean holds) {
        Finding finding = open.finding();
        String seen = open.seen().truncatedTo(ChronoUnit.SECONDS).toString();
        return new Finding(
                holds ? finding.severity() : Severity.INFO,
                finding.message()
                        + (holds
                                ? ". The service last saw this at " + seen
                                : ". The service saw this at " + seen + ", but it is not there now"),
                holds ? finding.advice() : "The service keeps it open for a while, in case it comes back.",
                finding.ports(),
                finding.subject(),
                finding.expected(),
                finding.explains(),
                holds ? finding.actions() : List.of());
    }
}
