package org.ibscope.repair.internal.isolate;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.osgi.service.component.annotations.Component;

/** Tells how the trials of repaired cables stand. */
@Component
@Finds(kind = Finds.Kind.CABLE, harm = Finds.Harm.ERRORS, onHost = false)
public final class CableTrialCheck implements Check {
    @Override
    public String id() {
        return "cable-trial";
    }

    @Override
    public int priority() {
        return 4;
    }

    @Override
    public Set<String> needs() {
        return Set.of(TrialCollector.NAME);
    }

    @Override
    public boolean closesAtOnce() {
        return true;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return snapshot.get(TrialCollector.Reading.class).isPresent()
                ? Optional.empty()
                : Optional.of("no record of isolations was read");
    }

    /** A trial that only needs time is going as planned, and must not spoil the status of each run for hours. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        TrialCollector.Reading reading =
                snapshot.get(TrialCollector.Reading.class).orElseThrow();
        if (reading.trials().isEmpty()) {
            return new Coverage.Builder("record")
                    .add(Coverage.NOWHERE, Evidence.JUDGED)
                    .build();
        }
        Coverage.Builder coverage = new Coverage.Builder("trial");
        for (TrialJudge.Progress each : reading.trials()) {
            TrialVerdict verdict = each.verdict();
            coverage.add(
                    each.trial().cable().near().id(),
                    verdict.isGood() || verdict.isBad() || each.isDown()
                            ? Evidence.JUDGED
                            : verdict.obstacles().isEmpty()
                                    ? Evidence.exempt("its trial is still running")
                                    : Evidence.missing("its trial cannot go on", "Its finding says why."));
        }
        return coverage.build();
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        TrialCollector.Reading reading =
                snapshot.get(TrialCollector.Reading.class).orElseThrow();
        return reading.trials().stream()
                .map(each -> finding(each, reading))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    private static Finding finding(TrialJudge.Progress progress, TrialCollector.Reading reading) {
        Trial trial = progress.trial();
        TrialVerdict verdict = progress.verdict();
        String advice;
        if (verdict.isBad()) {
            advice = "The cable is still in use. Take it out: " + TrialWords.isolateAgain(trial)
                    + ". If the cable was not the cause, ibscope restore " + trial.arguments() + " begins a new trial.";
        } else if (progress.isDown()) {
            advice = "If the device at its far end is running, take the cable out: " + TrialWords.isolateAgain(trial)
                    + ". If the cable has gone for good: ibscope restore " + trial.arguments() + " --forget.";
        } else if (verdict.isGood()) {
            advice = "The repair is done.";
        } else {
            advice = verdict.obstacles().isEmpty()
                    ? "The cable is in use. Run check again then, or let serve watch it."
                    : "Fix that, or end the trial without proof: ibscope restore " + trial.arguments() + " --forget.";
        }
        if (reading.unrecorded().contains(trial.cable().near().id())) {
            advice += " This run could not write the record of isolations, so the trial stays there as it was.";
        }
        Finding finding = new Finding(
                verdict.isBad() ? Severity.ERROR : progress.isDown() ? Severity.WARNING : Severity.INFO,
                trial.cable() + " " + TrialWords.state(progress, reading.time()).replaceFirst("\\.$", ""),
                advice,
                trial.cable().ends().map(Isolation.End::id).toList());
        return verdict.isBad()
                ? finding.explaining(Set.copyOf(trial.checks()))
                        .withAction("Replace {}, which is still bad after its repair.")
                : finding;
    }
}
