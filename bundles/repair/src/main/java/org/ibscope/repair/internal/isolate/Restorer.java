package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.health.Health;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** Puts one cable back into use, and runs the first part of its trial. */
final class Restorer {
    /** As restore's options of these names. */
    record Terms(Duration waitTime, Duration soakTime, List<String> thresholds, boolean force) {}

    /** {@code attempt} is null if the user asked for no trial. */
    record Ending(Isolation isolation, @Nullable Attempt attempt, boolean isInUse) {}

    private final RepairServices services;
    private final IsolationFile file;
    private final Health health;
    private final CollectorRegistry collectors;
    private final Duration waitTime;
    private final Duration soakTime;
    private final List<String> thresholds;
    private final boolean force;
    private final Consumer<String> say;

    Restorer(
            RepairServices services,
            IsolationFile file,
            Health health,
            CollectorRegistry collectors,
            Terms terms,
            Consumer<String> say) {
        this.services = services;
        this.file = file;
        this.health = health;
        this.collectors = collectors;
        waitTime = terms.waitTime;
        soakTime = terms.soakTime;
        thresholds = terms.thresholds;
        force = terms.force;
        this.say = say;
    }

    /** {@code beforeWrite} runs under the lock, before the port is enabled. */
    Ending restore(Isolation isolation, Snapshot snapshot, Source source, Runnable beforeWrite) {
        Invocation call = source.call();
        Port near = Optional.ofNullable(isolation.nearIn(snapshot.fabric()))
                .orElseThrow(
                        () -> new IbException(
                                isolation.near()
                                        + (snapshot.fabric().links().isEmpty()
                                                ? " cannot be reached, since this host has no link. Enable the port from another host, with ibportstate"
                                                : " cannot be reached from this host. If that switch has gone for good, --forget drops the record")));
        SwitchPort end =
                new SwitchPort(source.session().orElseThrow(), snapshot.fabric(), near, IsolatedCables.of(snapshot));
        Optional<Trial> running = file.trials().stream()
                .filter(trial -> trial.cable().equals(isolation) && !near.isDisabled())
                .findFirst();
        if (running.isPresent() && !force) {
            return goOn(running.get(), judge(snapshot, source), new Soak(call, end), call);
        }
        try (IsolationFile.Lock lock = file.lock(call::progress)) {
            file.read().stream().filter(each -> each.isAt(near.id()) && !force).forEach(RepairCommand::requireAtRest);
            beforeWrite.run();
            file.remember(snapshot.fabric(), source.session().orElseThrow().localPort());
            // Other isolations do not count on a cable that may be disabled again at any moment.
            lock.put(isolation.busyFor(
                    RepairCommand.TO_WRITE.multipliedBy(2).plus(waitTime).plus(soakTime.multipliedBy(2))));
        } catch (InputException e) {
            if (!force) {
                throw e;
            }
        }
        Attempt attempt = null;
        try {
            end.set(false);
            if (!force) {
                attempt = attempt(new Soak(call, end), isolation, source);
                if (attempt.verdict.isBad()) {
                    end.set(true);
                }
            }
        } catch (IbException e) {
            throw RepairCommand.settled(e, call, () -> putBack(isolation, end, e, call));
        }
        if (attempt == null) {
            try {
                return drop(isolation, "is enabled, without a trial", call);
            } catch (InputException e) {
                throw new IbException(
                        isolation.near() + " is enabled, but its record stays: " + e.getMessage()
                                + ". Fix that, and run restore again with --forget",
                        e);
            }
        }
        return attempt.verdict.isBad() ? keep(isolation, attempt, call) : release(isolation, attempt, call);
    }

    Ending forget(Isolation isolation, Invocation call) {
        return drop(isolation, "is no longer recorded", call);
    }

    /** What the first part of a trial came to. {@code trial} is null if the link did not come up. */
    record Attempt(@Nullable Trial trial, TrialVerdict verdict) {
        static Attempt failed(@Nullable Trial trial, String fault) {
            return new Attempt(trial, TrialVerdict.failed(List.of(fault)));
        }

        @Nullable
        Isolation cable() {
            return trial == null ? null : trial.cable();
        }
    }

    private TrialJudge judge(Snapshot snapshot, Source source) {
        return new TrialJudge(
                new LiveInstruments(collectors, health, snapshot.fabric(), RepairServices.context(source)),
                snapshot.fabric());
    }

    private Attempt attempt(Soak watch, Isolation isolation, Source source) {
        Optional<String> down = watch.awaitActive(waitTime);
        if (down.isPresent()) {
            return Attempt.failed(null, down.get());
        }
        Snapshot snapshot = services.scan(source);
        Port near = isolation.nearIn(snapshot.fabric());
        if (near != null && near.peer() == null) {
            return Attempt.failed(null, "the link went down again, or its far end does not answer");
        }
        TrialJudge judge = judge(snapshot, source);
        TrialJudge.Progress first = judge.begin(isolation, thresholds);
        Isolation now = first.trial().cable();
        Optional<String> changed = TrialJudge.compare(isolation, now);
        if (changed.isPresent()) {
            return Attempt.failed(first.trial(), changed.get());
        }
        say.accept(now + " is Active at " + now.rate() + "."
                + (soakTime.isZero()
                        ? ""
                        : " Watching it for "
                                + BigDecimal.valueOf(soakTime.toMillis(), 3)
                                        .stripTrailingZeros()
                                        .toPlainString() + " s."));
        TrialJudge.Progress last = watch.watch(judge, first, soakTime);
        return new Attempt(last.trial(), last.verdict());
    }

    /** A cable on trial is in use, perhaps by a job. So it is never disabled here: isolate has the safeguards. */
    private Ending goOn(Trial trial, TrialJudge judge, Soak watch, Invocation call) {
        TrialJudge.Progress progress = judge.measure(trial);
        if (!progress.isDown()) {
            if (trial.hasFailed() || (!thresholds.isEmpty() && !thresholds.equals(trial.thresholds()))) {
                TrialJudge.Progress anew =
                        judge.beginAgain(trial, thresholds.isEmpty() ? trial.thresholds() : thresholds);
                // A cable that is slower, or leads elsewhere, stays failed.
                progress =
                        TrialJudge.compare(trial.cable(), anew.trial().cable()).isEmpty() ? anew : progress;
            }
            progress = progress.verdict().isGood() ? progress : watch.watch(judge, progress, soakTime);
        }
        try (IsolationFile.Lock lock = file.lock(call::progress)) {
            if (lock.update(trial, progress.verdict().isGood() ? null : progress.trial())) {
                TrialWords.event(trial, progress).ifPresent(event -> file.announce(event, call));
            }
        }
        say.accept(trial.cable() + " " + TrialWords.state(progress, Instant.now())
                + (progress.verdict().isBad()
                        ? " It is still in use. Take it out: " + TrialWords.isolateAgain(trial)
                        : ""));
        return new Ending(trial.cable(), new Attempt(progress.trial(), progress.verdict()), true);
    }

    private String putBack(Isolation isolation, SwitchPort end, IbException cause, Invocation call) {
        String state = " is disabled, and stays isolated";
        try {
            end.set(true);
        } catch (IbException e) {
            state = end.isDisabled().orElse(false)
                    ? state
                    : " may be enabled, since disabling it failed (" + e.getMessage() + "). Run ibscope check to see";
        }
        try (IsolationFile.Lock lock = file.lock(call::progress)) {
            lock.put(isolation.busyFor(null));
        }
        file.announce(
                isolation.event(
                        "restore-failed", "was not restored: " + cause.getMessage() + ". " + isolation.near() + state),
                call);
        return isolation.near() + state;
    }

    private Ending drop(Isolation isolation, String what, Invocation call) {
        try (IsolationFile.Lock lock = file.lock(call::progress)) {
            // First, so that no record goes without an event, whatever happens to this process.
            tell(isolation, null, "restored", what + ".", call);
            lock.remove(isolation);
            file.trials().stream()
                    .filter(trial -> trial.cable().isAt(isolation.near().id()))
                    .forEach(trial -> lock.update(trial, null));
        }
        return new Ending(isolation, null, true);
    }

    private Ending release(Isolation isolation, Attempt attempt, Invocation call) {
        Trial trial = requireNonNull(attempt.trial);
        tell(
                isolation,
                trial.cable(),
                "restored",
                "is back in use at " + trial.cable().rate() + ".",
                call);
        try (IsolationFile.Lock lock = file.lock(call::progress)) {
            lock.put(trial);
            if (attempt.verdict.isGood()) {
                lock.update(trial, null);
            }
        }
        TrialJudge.Progress progress = new TrialJudge.Progress(trial, attempt.verdict, false);
        TrialWords.event(trial, progress).ifPresent(event -> file.announce(event, call));
        say.accept("It " + TrialWords.state(progress, Instant.now())
                + (attempt.verdict.isGood() ? "" : " ibscope check and serve tell how the trial ends."));
        return new Ending(isolation, attempt, true);
    }

    private Ending keep(Isolation isolation, Attempt attempt, Invocation call) {
        // With the serial numbers of now, so that the next restore can tell whether the cable was replaced again.
        Isolation now = attempt.cable();
        boolean isSameCable = now != null
                && now.far() != null
                && (isolation.far() == null
                        || isolation.far().id().equals(now.far().id()));
        try (IsolationFile.Lock lock = file.lock(call::progress)) {
            lock.put(new Isolation(
                    now == null ? isolation.near() : now.near(),
                    isSameCable ? requireNonNull(now).far() : isolation.far(),
                    isolation.rate(),
                    isolation.user(),
                    isolation.time(),
                    isolation.reason(),
                    null));
        }
        tell(
                isolation,
                now,
                "restore-failed",
                "is still bad, and is isolated again: " + String.join("; ", attempt.verdict.faults()) + ".",
                call);
        return new Ending(isolation, attempt, false);
    }

    private void tell(Isolation isolation, @Nullable Isolation now, String eventType, String what, Invocation call) {
        String cable = now == null
                ? ""
                : isolation
                        .wasReplacedBy(now)
                        .map(is -> is
                                ? " The cable was replaced: serial " + now.serials() + ", was " + isolation.serials()
                                        + "."
                                : " The cable was not replaced: serial " + isolation.serials() + ".")
                        .orElse(
                                " The serial numbers are not known, so ibscope cannot tell whether the cable was replaced.");
        file.announce(isolation.event(eventType, what + cable + " Run by " + RepairCommand.user(call)), call);
        say.accept(isolation + " " + what + cable);
    }
}
