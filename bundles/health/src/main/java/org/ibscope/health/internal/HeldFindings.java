package org.ibscope.health.internal;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;

/** Adds to one run's report what only the service beside it can see: what comes and goes, and what grows. */
final class HeldFindings {
    private final Report own;
    private final SweepResult sweep;
    private final Fabric fabric;

    private HeldFindings(Report own, SweepResult sweep) {
        this.own = own;
        this.sweep = sweep;

        fabric = own.snapshot().fabric();
    }

    static Report add(Report own, SweepResult sweep) {
        HeldFindings held = new HeldFindings(own, sweep);
        List<Outcome> outcomes = own.outcomes().stream()
                .map(outcome -> CheckOptions.includes(own.snapshot(), outcome.id())
                        ? held.withFindings(held.withCoverage(outcome))
                        : outcome)
                .toList();
        return new Report(own.snapshot(), ExplainedFindings.merge(outcomes, held.fabric));
    }

    private Outcome withCoverage(Outcome outcome) {
        Coverage there = sweep.coverage().get(outcome.id());
        if (there == null) {
            return outcome;
        }
        if (outcome.notRun() != null) {
            // A check that the user named, and that only the service can run, has judged what it has judged there.
            return outcome.isRequired()
                    ? outcome.with(there.withUnread(outcome.coverage().unread()))
                    : outcome;
        }
        Coverage coverage = outcome.coverage();
        for (Coverage.Part part : there.unproven()) {
            coverage = part.evidence().isStuck() ? coverage.doubting(part) : coverage;
        }
        return outcome.with(coverage);
    }

    private Outcome withFindings(Outcome outcome) {
        List<Finding> found = new ArrayList<>(outcome.findings());
        List<Finding> added = new ArrayList<>();
        Set<PortId> faulty = own.entries().stream()
                .filter(entry -> entry.finding().severity() != Severity.INFO
                        && (entry.check().equals(outcome.id())
                                || entry.finding().explains().contains(outcome.id())))
                .flatMap(entry -> entry.finding().ports().stream())
                .collect(Collectors.toSet());
        for (OpenFinding open : sweep.open()) {
            if (!open.check().equals(outcome.id()) || isWaived(open)) {
                continue;
            }
            Finding held = open.finding();
            if (held.ports().isEmpty() ? !outcome.failed() : Collections.disjoint(cables(held), faulty)) {
                added.add(shown(open, !isDisproved(held, outcome)));
            } else if (found.removeIf(each -> namesMore(held, each))) {
                added.add(shown(open, true));
            }
        }
        Set<PortId> ports =
                added.stream().flatMap(finding -> finding.ports().stream()).collect(Collectors.toSet());
        found.removeIf(finding -> finding.severity() == Severity.INFO && !Collections.disjoint(finding.ports(), ports));
        return outcome.withFindings(
                Stream.concat(added.stream(), found.stream()).toList(), outcome.explained());
    }

    private boolean isWaived(OpenFinding open) {
        return AcceptedFindings.of(own.snapshot())
                        .filter(accepted -> accepted.covers(open.check(), open.finding(), fabric))
                        .isPresent()
                || IsolatedCables.of(own.snapshot()).explain(open.finding(), fabric);
    }

    /** Its ports and their far ends. The service misses a dead node at the node's port, and a scan at the port before it. */
    private Set<PortId> cables(Finding finding) {
        return finding.ports().stream()
                .flatMap(id -> Stream.concat(
                        Stream.of(id),
                        Stream.ofNullable(
                                        fabric.node(id.node()) == null
                                                ? sweep.snapshot().fabric().port(id)
                                                : null)
                                .flatMap(port -> Stream.ofNullable(port.peer()))
                                .map(Port::id)))
                .collect(Collectors.toSet());
    }

    /** Only the service remembers what was behind a link that has gone silent. */
    private static boolean namesMore(Finding held, Finding found) {
        return found.expected().isEmpty()
                && !held.expected().isEmpty()
                && found.severity() == held.severity()
                && !found.ports().isEmpty()
                && found.ports().stream().allMatch(held.expected()::containsKey)
                && held.ports().size() == 2 * found.ports().size();
    }

    /** Whether this run has looked at all that a finding is about, with the means to find it. */
    private boolean isDisproved(Finding finding, Outcome outcome) {
        Set<PortId> ports = cables(finding);
        Coverage there = finding.ports().isEmpty()
                ? outcome.coverage()
                : outcome.coverage()
                        .within(port -> ports.contains(port)
                                || (port.port() == 0
                                        && ports.stream()
                                                .anyMatch(each -> each.node().equals(port.node()))));
        return outcome.notRun() == null
                // Of counters, one run has seen only the totals.
                && !outcome.traits().needs().contains(Counters.COLLECTOR)
                && there.isWhole()
                && finding.ports().stream().allMatch(port -> fabric.node(port.node()) != null);
    }

    /** Where this run has looked for itself and found nothing, the service's finding is only a note. */
    private static Finding shown(OpenFinding open, boolean holds) {
        Finding finding = open.finding();
        String seen = open.seen().truncatedTo(ChronoUnit.SECONDS).toString();
        return holds
                ? finding.withEvidence("service", "The service last saw this at " + seen)
                : new Finding(
                                Severity.INFO,
                                finding.wording(),
                                "The service keeps it open for a while, in case it comes back.",
                                finding.ports(),
                                finding.subject(),
                                finding.expected(),
                                finding.explains(),
                                List.of(),
                                false)
                        .withEvidence("service", "The service saw this at " + seen + ", but it is not there now");
    }
}
