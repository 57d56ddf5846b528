package org.ibscope.health.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.plugin.Deadline;
import org.ibscope.fabric.plugin.Plugin;
import org.ibscope.fabric.plugin.PluginCall;
import org.ibscope.fabric.plugin.PluginFailure;
import org.ibscope.fabric.shape.IsolatedCables;
import org.ibscope.health.Report;
import org.ibscope.health.internal.checks.CheckChoice;
import org.ibscope.util.Text;

/** A check with what it declares. If it throws or hangs, that costs only its own result. */
record RegisteredCheck(Plugin<Check> plugin, Declaration declared) {
    private static final int MOST_FINDINGS = 10_000;

    /** A copy, so that no later look at it runs the check's code. */
    record Declaration(
            String id,
            int priority,
            Set<String> needs,
            List<Setting> options,
            List<Threshold> thresholds,
            boolean opensAtOnce,
            boolean closesAtOnce,
            Duration deadline) {
        static Declaration of(Check check) {
            return new Declaration(
                    Text.printable(check.id()),
                    check.priority(),
                    Set.copyOf(check.needs()),
                    List.copyOf(check.options()),
                    List.copyOf(check.thresholds()),
                    check.opensAtOnce(),
                    check.closesAtOnce(),
                    requireNonNull(check.deadline()));
        }
    }

    /** @param gaps what keeps the outcome from being whole */
    record Result(Report.Outcome outcome, List<Gap> gaps) {}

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
        if (!CheckChoice.includes(snapshot, id())) {
            return () -> skipped(
                    snapshot.settings("skip").contains(id()) ? "left out by --skip" : "left out by --only", List.of());
        }
        if (snapshot.get(ManagersView.class)
                .filter(view -> view.unread().contains(id()) || !Collections.disjoint(view.unread(), declared.needs))
                .isPresent()) {
            return () -> skipped(ManagersView.REASON, List.of());
        }
        PluginCall<Result> call = plugin.start(
                "the check " + id(),
                Deadline.in(snapshot, declared.deadline),
                () -> 0,
                check -> check.reasonToSkip(snapshot)
                        .map(reason -> skipped(reason, List.of()))
                        .orElseGet(() -> found(check.run(snapshot), snapshot)));
        return () -> {
            try {
                return call.result();
            } catch (PluginFailure e) {
                return skipped(e.gap().problem(), List.of(e.gap()));
            }
        };
    }

    private Result skipped(String reason, List<Gap> gaps) {
        return new Result(new Report.Outcome(id(), reason, List.of(), List.of()), gaps);
    }

    private Result found(List<Finding> findings, Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        IsolatedCables isolated = IsolatedCables.of(snapshot);
        Optional<AcceptedFindings> accepted = snapshot.get(AcceptedFindings.class);
        Map<Boolean, List<Finding>> byAcceptance = findings.stream()
                .limit(MOST_FINDINGS)
                .map(Objects::requireNonNull)
                .filter(finding -> finding.severity() == Severity.INFO || !isolated.explain(finding, fabric))
                .collect(Collectors.partitioningBy(
                        finding -> accepted.filter(known -> known.covers(id(), finding, fabric))
                                .isPresent()));
        return new Result(
                new Report.Outcome(
                        id(),
                        null,
                        PlaneFindings.merge(requireNonNull(byAcceptance.get(false)), fabric),
                        PlaneFindings.merge(requireNonNull(byAcceptance.get(true)), fabric)),
                findings.size() <= MOST_FINDINGS
                        ? List.of()
                        : List.of(new Gap(
                                List.of(),
                                "the check " + id() + " gave " + findings.size() + " findings, and only the first "
                                        + MOST_FINDINGS + " are kept",
                                "Fix those, or leave the check out with --skip " + id() + ".")));
    }
}
