package org.ibscope.certify.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Status;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.jspecify.annotations.Nullable;

/** Deals out what the checks made of one subnet's window to its cables. It goes by the checks' traits, never by their ids. */
final class CableJudge {
    private final Report report;
    private final Fabric fabric;
    private final Planes planes;
    private final List<Sheet> sheets;
    private final Map<PortId, List<Sheet>> byPort = new HashMap<>();
    private final List<Reason> others = new ArrayList<>();

    /** What has been said of one cable. */
    private static final class Sheet {
        final Cable cable;
        final List<Reason> reasons = new ArrayList<>();
        final Set<String> judges = new TreeSet<>();
        Duration needs = Duration.ZERO;

        Sheet(Cable cable) {
            this.cable = cable;
        }

        boolean hasFailed() {
            return Verdict.of(reasons.stream()) == Verdict.FAIL;
        }
    }

    /** {@code report} is of what was counted since the window began. */
    CableJudge(Report report) {
        this.report = report;
        fabric = report.snapshot().fabric();
        planes = Planes.of(fabric);
        sheets = CableList.of(report.snapshot()).stream().map(Sheet::new).toList();
        for (Sheet sheet : sheets) {
            sheet.cable
                    .ports()
                    .forEach(port -> byPort.computeIfAbsent(port, unused -> new ArrayList<>())
                            .add(sheet));
        }
        report.outcomes().forEach(outcome -> {
            if (isOfCables(outcome.traits())) {
                outcome.findings().forEach(finding -> add(outcome, finding));
                outcome.accepted()
                        .forEach(finding -> at(finding.ports())
                                .forEach(sheet ->
                                        sheet.reasons.add(Reason.remark(outcome.id(), "accepted: " + words(finding)))));
                addCoverage(outcome);
            } else {
                outcome.findings()
                        .forEach(
                                finding -> addOther(outcome, finding, outcome.isRequired() || isMissingCable(finding)));
            }
            if (outcome.isRequired()
                    && outcome.status() == Status.UNPROVEN
                    && (!isOfCables(outcome.traits()) || outcome.coverage().total() == 0)) {
                others.add(Reason.doubt(outcome.id(), outcome.reason(fabric).orElse(""), ""));
            }
        });
        // The finding that explains a cable's fault may be of another kind.
        report.outcomes().stream()
                .filter(outcome -> isOfCables(outcome.traits()))
                .forEach(outcome -> outcome.explained().stream()
                        .filter(finding -> !at(finding.ports()).stream().allMatch(Sheet::hasFailed))
                        .forEach(finding -> add(outcome, finding)));
        report.snapshot()
                .distinctGaps()
                .forEach(gap -> others.add(Reason.doubt("", fabric.describe(gap), gap.advice())));
    }

    static boolean isOfCables(CheckTraits traits) {
        return traits.mayFind(Finds.Kind.CABLE) || traits.harm() == Finds.Harm.MISCABLING;
    }

    /** Without a plan, the pattern of the other cables may show that. */
    private static boolean isMissingCable(Finding finding) {
        return finding.actions().stream().anyMatch(action -> action.kind() == Finding.Action.Kind.PLUG_IN);
    }

    private List<Sheet> at(List<PortId> ports) {
        return ports.stream()
                .flatMap(port -> byPort.getOrDefault(planes.whole(port), List.of()).stream())
                .distinct()
                .toList();
    }

    private void add(Outcome outcome, Finding finding) {
        if (finding.severity() == Severity.INFO) {
            return;
        }
        List<Sheet> concerned = at(finding.ports());
        concerned.forEach(sheet -> sheet.reasons.add(new Reason(
                Verdict.FAIL,
                outcome.id(),
                words(finding),
                finding.advice(),
                !outcome.traits().counts())));
        if (concerned.isEmpty()) {
            addOther(
                    outcome,
                    finding,
                    outcome.isRequired() || !outcome.traits().kinds().isEmpty());
        }
    }

    /** Without the cable's name and parts, which its row has. */
    private static String words(Finding finding) {
        return finding.ports().size() <= 2
                ? finding.wording().problem()
                : finding.wording().headline();
    }

    private void addOther(Outcome outcome, Finding finding, boolean counts) {
        if (finding.severity() != Severity.INFO) {
            others.add(new Reason(
                    counts ? Verdict.FAIL : Verdict.PASS,
                    outcome.id(),
                    finding.wording().headline(),
                    finding.advice(),
                    false));
        }
    }

    private void addCoverage(Outcome outcome) {
        Coverage coverage = outcome.coverage();
        String check = outcome.id();
        at(coverage.judged()).forEach(sheet -> sheet.judges.add(check));
        if (outcome.traits().counts()) {
            coverage.exempt()
                    .forEach(part -> at(part.subjects())
                            .forEach(sheet -> sheet.reasons.add(Reason.remark(
                                    check, "not judged: " + part.evidence().reason()))));
        }
        for (Coverage.Part part : coverage.unproven()) {
            Evidence evidence = part.evidence();
            Reason doubt = Reason.doubt(
                    check,
                    evidence.needs().isZero() ? evidence.reason() : "the window is too short for a verdict",
                    evidence.advice());
            for (PortId subject : part.subjects()) {
                for (Sheet sheet : at(List.of(subject))) {
                    sheet.judges.add(check);
                    sheet.reasons.add(doubt);
                    sheet.needs = Times.longest(sheet.needs, part.at(subject).needs());
                }
            }
            if (part.subjects().contains(Coverage.NOWHERE)) {
                others.add(doubt);
            }
        }
        for (Gap gap : coverage.unread()) {
            (gap.ports().isEmpty() ? sheets : at(gap.ports()))
                    .forEach(sheet -> sheet.reasons.add(Reason.doubt(check, gap.problem(), gap.advice())));
        }
    }

    /** What is about no cable of the list. */
    List<Reason> others() {
        return others.stream().distinct().toList();
    }

    /** The faults at a cable, by its key. */
    Map<String, List<Reason>> faults() {
        return sheets.stream()
                .collect(Collectors.toMap(
                        sheet -> sheet.cable.key(),
                        sheet -> sheet.reasons.stream()
                                .filter(reason -> reason.verdict() == Verdict.FAIL)
                                .toList()));
    }

    /** {@code timed} are the collectors whose data grows with time. */
    List<CableResult> results(Set<String> timed, Instant since, Instant until) {
        Map<String, Set<String>> sources = new HashMap<>();
        report.outcomes().stream()
                .filter(outcome -> outcome.traits().counts())
                .forEach(outcome -> sources.put(
                        outcome.id(),
                        outcome.traits().needs().stream()
                                .filter(timed::contains)
                                .collect(Collectors.toSet())));
        return sheets.stream()
                .map(sheet -> {
                    placement(sheet).ifPresent(sheet.reasons::add);
                    if (sheet.cable.isFound()) {
                        requireCounts(
                                sheet,
                                sheet.judges.stream()
                                        .flatMap(check -> sources.getOrDefault(check, Set.of()).stream())
                                        .collect(Collectors.toSet()),
                                Duration.between(since, until));
                    }
                    return new CableResult(
                            sheet.cable,
                            sheet.reasons.stream().distinct().toList(),
                            sheet.judges,
                            sheet.needs,
                            until.isAfter(since) ? bytes(sheet.cable) : null,
                            since,
                            until);
                })
                .toList();
    }

    private static Optional<Reason> placement(Sheet sheet) {
        return switch (sheet.cable.place()) {
            case AS_PLANNED -> Optional.empty();
            case NOT_PLANNED -> Optional.of(Reason.remark("", "not in the plan"));
            case MISPLACED -> Optional.of(Reason.remark("", "not where the plan has it"));
            case MISSING ->
                Optional.of(Reason.fault(
                                "it is planned, and has no link",
                                "Plug it in, and check that both ports are enabled and have power."))
                        .filter(any -> !sheet.hasFailed());
            case HIDDEN -> Optional.of(Reason.doubt("", "it is in a part of the fabric that was not read", ""));
        };
    }

    /** {@code sources} are the collectors whose counts were judged at this cable. */
    private void requireCounts(Sheet sheet, Set<String> sources, Duration elapsed) {
        if (sources.isEmpty()) {
            sheet.reasons.add(Reason.doubt("", "no check could count its errors", ""));
        } else if (sources.equals(Set.of(Counters.COLLECTOR))) {
            // Port counters have no limit of their own that says how long to watch them.
            LinkRate rate = sheet.cable
                    .a()
                    .id()
                    .map(planes.merged()::port)
                    .map(Port::rate)
                    .orElse(null);
            Duration left = LinkErrors.timeToProve(rate).minus(elapsed);
            if (left.toMillis() > 0) {
                sheet.needs = Times.longest(sheet.needs, left);
                sheet.reasons.add(Reason.doubt("", "the window is too short for its port counters to prove it", ""));
            }
        }
    }

    /** What its ends sent. */
    private @Nullable Double bytes(Cable cable) {
        Counters counters = report.snapshot().get(Counters.class).orElse(null);
        if (counters == null || !cable.isFound()) {
            return null;
        }
        List<OptionalLong> words = cable.ports().stream()
                .flatMap(port -> planes.planes(port).stream())
                .map(port -> counters.total(port.id(), Counter.XMIT_DATA))
                .toList();
        return words.stream().anyMatch(OptionalLong::isEmpty)
                ? null
                : words.stream().mapToDouble(OptionalLong::getAsLong).sum() * Change.WORD_BYTES;
    }
}
