package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.ibscope.fabric.watch.Event;

/** How restore, check and the events tell of a trial. Each text follows the name of the cable. */
final class TrialWords {
    private TrialWords() {}

    /** How it stands at a time. */
    static String state(TrialJudge.Progress progress, Instant now) {
        TrialVerdict verdict = progress.verdict();
        Trial trial = progress.trial();
        Duration age = Duration.ofSeconds(
                Math.max(0, Duration.between(trial.since(), now).toSeconds()));
        if (verdict.isBad()) {
            return "has failed its trial: " + String.join("; ", verdict.faults()) + ".";
        }
        if (verdict.isGood()) {
            return "has passed its trial of " + TrialVerdict.text(age) + ". " + verdict.proof();
        }
        String restart = trial.restart() == null ? "" : " The trial began again, because " + trial.restart() + ".";
        return verdict.obstacles().isEmpty()
                ? "is on trial, with no fault in " + TrialVerdict.text(age) + ". Proof takes about "
                        + TrialVerdict.text(verdict.left()) + " more." + restart
                : "is on trial, and cannot be proved: "
                        + sentence(verdict.obstacles().get(0));
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    static String isolateAgain(Trial trial) {
        return "ibscope isolate " + trial.arguments() + " --reason 'failed its trial'";
    }

    /** Empty if nothing has happened since it was recorded. */
    static Optional<Event> event(Trial recorded, TrialJudge.Progress progress) {
        Trial trial = progress.trial();
        if (progress.verdict().isGood() || (trial.hasFailed() && !trial.faults().equals(recorded.faults()))) {
            return Optional.of(trial.cable()
                    .event(trial.hasFailed() ? "trial-failed" : "trial-passed", state(progress, Instant.now())));
        }
        return trial.since().equals(recorded.since())
                ? Optional.empty()
                : Optional.of(trial.cable()
                        .event("trial-restarted", "begins its trial again, because " + trial.restart() + "."));
    }
}
