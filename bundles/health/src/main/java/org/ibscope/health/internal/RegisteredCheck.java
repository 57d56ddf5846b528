package org.ibscope.health.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.site.CablesOnTrial;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Outcome;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.PluginCall;
import org.ibscope.whiteboard.PluginFailure;

/** A check with what it declares. If it throws or hangs, that costs only its own result. */
record RegisteredCheck(Plugin<Check> plugin, Declaration declared) {
    private static final int MOST_FINDINGS = 10_000;

    /** A copy, so that no later look at it runs the check's code. */
    record Declaration(
            String id,
            int priority,
            CheckTraits traits,
            List<Setting> options,
            List<Threshold> thresholds,
            boolean opensAtOnce,
            boolean closesAtOnce,
            Duration deadline) {
        static Declaration of(Check check) {
            return new Declaration(
                    Text.printable(check.id()),
                    check.priority(),
                    CheckTraits.of(check),
                    List.copyOf(check.options()),
                    List.copyOf(check.thresholds()),
                    check.opensAtOnce(),
                    check.closesAtOnce(),
                    requireNonNull(check.deadline()));
        }
    }

    /** @param gaps what keeps the outcome from being whole */
    record Result(Outcome outcome, List<Gap> gaps) {}

    String id() {
        return declared.id;
    }

    /** @throws InputException if it refuses a value of one of its options */
    Snapshot validate(Snapshot prepared) {
        if (declared.options.stream().allMatch(option -> option.in(prepared).isEmpty())) {
            return prepared;
        }
        try {
            return plugin.call("testing the options of " + id(), Deadline.in(prepared, declared.deadline), check -> {
                declared.options.forEach(
                        option -> prepared.settings(option.name()).forEach(option::validate));
                return prepared;
            });
        } catch (PluginFailure e) {
            e.rethrowBadInput();
            return prepared.with(e.gap());
        }
    }

    /** Starts it. The supplier waits for its result. */
    Supplier<Result> begin(Snapshot snapshot) {
        if (!CheckOptions.includes(snapshot, id())) {
            String reason = snapshot.settings("skip").contains(id()) ? "left out by --skip" : "left out by --only";
            return () -> notRun(reason, List.of());
        }
        if (snapshot.get(ManagersView.class)
                .filter(view -> !Collections.disjoint(view.unread(), declared.traits.needs()))
                .isPresent()) {
            return () -> notRun(ManagersView.REASON, List.of());
        }
        List<Gap> unread = snapshot.gaps().stream()
                // Where the scan has seen no cable, no collector has had anything to miss.
                .filter(gap -> declared.traits.needs().contains(gap.collector())
                        || (!declared.traits.needs().isEmpty()
                                && snapshot.fabric().links().isEmpty()))
                .toList();
        PluginCall<Result> call = plugin.start(
                "the check " + id(),
                Deadline.in(snapshot, declared.deadline),
                () -> 0,
                check -> check.reasonToSkip(snapshot)
                        .map(reason -> notRun(reason, unread))
                        .orElseGet(() -> found(
                                check.run(snapshot),
                                check.coverage(snapshot)
                                        .withUnread(hiddenFromAll(snapshot))
                                        .withUnread(unread),
                                snapshot)));
        return () -> {
            try {
                return call.result();
            } catch (PluginFailure e) {
                return new Result(notRun(e.gap().problem(), List.of(e.gap())).outcome, List.of(e.gap()));
            }
        };
    }

    /** The scan's gaps, and any other at a port whose collector is not known. */
    private static List<Gap> hiddenFromAll(Snapshot snapshot) {
        return Stream.concat(
                        snapshot.fabric().gaps().stream(),
                        snapshot.collectorsGaps().stream()
                                .filter(gap -> gap.collector().isEmpty()
                                        && !gap.ports().isEmpty()))
                .toList();
    }

    private Result notRun(String reason, List<Gap> unread) {
        return new Result(
                Outcome.notRun(id(), reason).with(declared.traits).with(Coverage.NONE.withUnread(unread)), List.of());
    }

    private Result found(List<Finding> findings, Coverage coverage, Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        IsolatedCables isolated = IsolatedCables.of(snapshot);
        CablesOnTrial onTrial = CablesOnTrial.of(snapshot);
        Optional<AcceptedFindings> accepted = AcceptedFindings.of(snapshot);
        Map<Boolean, List<Finding>> byAcceptance = findings.stream()
                .limit(MOST_FINDINGS)
                .map(Objects::requireNonNull)
                .filter(finding -> finding.severity() == Severity.INFO || !isolated.explain(finding, fabric))
                .filter(finding -> !onTrial.speakFor(id(), finding))
                .collect(Collectors.partitioningBy(
                        finding -> accepted.filter(known -> known.covers(id(), finding, fabric))
                                .isPresent()));
        // Where even an error would not be reported, nothing is lost by not knowing.
        Coverage waived = onTrial.exemptFrom(id(), coverage)
                .waiving(port -> isolated.has(port, fabric), "isolated")
                .waiving(
                        port -> accepted.filter(known -> known.covers(id(), errorAt(port, fabric), fabric))
                                .isPresent(),
                        "accepted");
        return new Result(
                new Outcome(
                        id(),
                        declared.traits,
                        null,
                        false,
                        waived,
                        PlaneFindings.merge(requireNonNull(byAcceptance.get(false)), fabric),
                        PlaneFindings.merge(requireNonNull(byAcceptance.get(true)), fabric),
                        List.of()),
                findings.size() <= MOST_FINDINGS
                        ? List.of()
                        : List.of(new Gap(
                                List.of(),
                                "the check " + id() + " gave " + findings.size() + " findings, and only the first "
                                        + MOST_FINDINGS + " are kept",
                                "Fix those, or leave the check out with --skip " + id() + ".")));
    }

    private static Finding errorAt(PortId subject, Fabric fabric) {
        return Optional.ofNullable(fabric.port(subject))
                .map(Link::of)
                .map(cable -> Finding.on(cable, Severity.ERROR, "", ""))
                .orElseGet(() -> new Finding(Severity.ERROR, "", "", List.of(subject)));
    }
}
