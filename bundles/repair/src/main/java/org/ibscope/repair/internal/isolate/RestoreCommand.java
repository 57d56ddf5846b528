package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("restore")
@Command(
        description = {
            "Put an isolated cable back into use: enable it, wait for the full rate, and watch it for errors. This is a write.",
            "Exits 0 if it is proved good, and 1 if it is still bad; then it is isolated again. Exits 3 if proof takes longer: the cable stays in use, on trial, and check and serve tell how that ends.",
            "After Ctrl-C, or if it cannot be watched, it is isolated again too."
        })
public final class RestoreCommand extends RepairCommand {
    private final Health health;
    private final CollectorRegistry collectors;

    @Parameters(index = "0", paramLabel = "NODE", description = "A switch or a host at either end of the cable.")
    private String node = "";

    @Parameters(index = "1", paramLabel = "PORT", description = "The port's number, or a label such as 17/2.")
    private String port = "";

    @Option(
            names = "--soak",
            paramLabel = "SECONDS",
            description = "How long to watch it here; 60 by default. The trial goes on afterwards.")
    private String soak = "60";

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long the link may take to become Active; 60 by default.")
    private String wait = "60";

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description =
                    "As for check, such as SymbolErrorCounter=5/min. It may be repeated, and holds for the whole trial.")
    private List<String> thresholds = new ArrayList<>();

    @Option(names = "--force", description = "Enable it and drop the record, without a trial.")
    private boolean force;

    @Option(
            names = "--forget",
            description =
                    "Only drop the record of the isolation or the trial, as for a switch that has gone. It writes nothing to the fabric.")
    private boolean forget;

    @Activate
    public RestoreCommand(
            @Reference MadService mad,
            @Reference RepairServices services,
            @Reference IsolationFile file,
            @Reference Health health,
            @Reference CollectorRegistry collectors) {
        super(mad, services, file);
        this.health = health;
        this.collectors = collectors;
    }

    @Override
    public int run(Invocation call) {
        Duration soakTime = soak.matches("0+(\\.0*)?") ? Duration.ZERO : Numbers.parseSeconds("--soak", soak);
        Duration waitTime = Numbers.parseSeconds("--wait", wait);
        // Refuses a bad threshold before anything is written.
        health.prepare(Map.of("threshold", thresholds), Needs.of());
        List<Trial> trials = file.trials();
        List<Isolation> records = Stream.concat(
                        file.read().stream(), trials.stream().map(Trial::cable))
                .toList();
        Predicate<Isolation> isChosen = chosen(call);
        Optional<Isolation> named = recorded(records.stream().filter(isChosen).toList(), node, port);
        if (forget) {
            Isolation isolation = named.orElseThrow(
                    () -> new InputException("there is no record of " + Text.quote(node + " port " + port)
                            + (records.stream().allMatch(isChosen)
                                    ? ""
                                    : " in the subnet that -C or -P chooses, and others were not searched")
                            + "; name it as ibscope isolate --list does"));
            return drop(isolation, "is no longer recorded", call);
        }
        // --force is the way to get a port back whatever else is wrong, so a full disk must not stop it.
        try (Source source = liveSource(call, node, named, options -> force ? options.withUnloggedWrites() : options)) {
            Snapshot snapshot = services.scan(source);
            Isolation isolation = named.orElseGet(() -> find(records, snapshot, source));
            Port near = Optional.ofNullable(isolation.nearIn(snapshot.fabric()))
                    .orElseThrow(
                            () -> new IbException(
                                    isolation.near()
                                            + (snapshot.fabric().links().isEmpty()
                                                    ? " cannot be reached, since this host has no link. Enable the port from another host, with ibportstate"
                                                    : " cannot be reached from this host. If that switch has gone for good, --forget drops the record")));
            SwitchPort end = new SwitchPort(
                    source.session().orElseThrow(), snapshot.fabric(), near, IsolatedCables.of(snapshot));
            Optional<Trial> running = trials.stream()
                    .filter(trial -> trial.cable().equals(isolation) && !near.isDisabled())
                    .findFirst();
            if (running.isPresent() && !force) {
                return goOn(running.get(), judge(snapshot, source), new Soak(call, end), soakTime, call);
            }
            try (IsolationFile.Lock lock = file.lock(call::progress)) {
                file.read().stream()
                        .filter(each -> each.isAt(near.id()) && !force)
                        .forEach(RepairCommand::requireAtRest);
                file.remember(snapshot.fabric(), source.session().orElseThrow().localPort());
                // Other isolations do not count on a cable that may be disabled again at any moment.
                lock.put(isolation.busyFor(
                        TO_WRITE.multipliedBy(2).plus(waitTime).plus(soakTime.multipliedBy(2))));
            } catch (InputException e) {
                if (!force) {
                    throw e;
                }
            }
            Attempt attempt = null;
            try {
                end.set(false);
                if (!force) {
                    attempt = attempt(new Soak(call, end), isolation, source, waitTime, soakTime);
                    if (attempt.verdict.isBad()) {
                        end.set(true);
                    }
                }
            } catch (IbException e) {
                throw settled(e, call, () -> putBack(isolation, end, call));
            }
            if (attempt == null) {
                return drop(isolation, "is enabled, without a trial", call);
            }
            return attempt.verdict.isBad() ? keep(isolation, attempt, call) : release(isolation, attempt, call);
        }
    }

    /** What the first part of a trial came to. {@code trial} is null if the link did not come up. */
    private record Attempt(@Nullable Trial trial, TrialVerdict verdict) {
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

    /** A port that someone has disabled by hand has no record yet. */
    private Isolation find(List<Isolation> records, Snapshot snapshot, Source source) {
        // An isolated host has left its subnet, so no scan shows whether it had this LID.
        if (NodeFinder.isLid(node)
                && records.stream()
                        .filter(chosen(source.call()))
                        .anyMatch(each -> file.subnets().stream()
                                .anyMatch(subnet ->
                                        subnet.has(each.near().id()) && !subnet.isSeenIn(snapshot.fabric())))) {
            throw Sources.ambiguousLid(node);
        }
        Port at = services.targets(snapshot, source).port(node, port);
        return records.stream().filter(each -> each.isAt(at.id())).findFirst().orElseGet(() -> {
            if (!at.isDisabled() || !at.node().isSwitch()) {
                throw new InputException(at + " is not isolated; ibscope isolate --list shows those that are");
            }
            // Its serial number is not from before any repair.
            return new Isolation(
                    new Isolation.End(at.id(), at.node().shortName(), null),
                    null,
                    null,
                    user(source.call()),
                    Instant.now().truncatedTo(ChronoUnit.SECONDS),
                    "it was disabled by hand",
                    null);
        });
    }

    private Attempt attempt(Soak watch, Isolation isolation, Source source, Duration waitTime, Duration soakTime) {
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
        say(
                source.call(),
                now + " is Active at " + now.rate() + "."
                        + (soakTime.isZero() ? "" : " Watching it for " + soak + " s."));
        TrialJudge.Progress last = watch.watch(judge, first, soakTime);
        return new Attempt(last.trial(), last.verdict());
    }

    /** A cable on trial is in use, perhaps by a job. So it is never disabled here: isolate has the safeguards. */
    private int goOn(Trial trial, TrialJudge judge, Soak watch, Duration soakTime, Invocation call) {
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
                TrialWords.event(trial, progress).ifPresent(event -> announce(event, call));
            }
        }
        say(
                call,
                trial.cable() + " " + TrialWords.state(progress, Instant.now())
                        + (progress.verdict().isBad()
                                ? " It is still in use. Take it out: " + TrialWords.isolateAgain(trial)
                                : ""));
        return end(trial.cable(), new Attempt(progress.trial(), progress.verdict()), true, call);
    }

    private String putBack(Isolation isolation, SwitchPort end, Invocation call) {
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
        announce(isolation.event("restore-failed", "was not restored: " + isolation.near() + state), call);
        return isolation.near() + state;
    }

    private int drop(Isolation isolation, String what, Invocation call) {
        try (IsolationFile.Lock lock = file.lock(call::progress)) {
            // First, so that no record goes without an event, whatever happens to this process.
            tell(isolation, null, "restored", what + ".", call);
            lock.remove(isolation);
            file.trials().stream()
                    .filter(trial -> trial.cable().isAt(isolation.near().id()))
                    .forEach(trial -> lock.update(trial, null));
        } catch (InputException e) {
            throw forget
                    ? e
                    : new IbException(
                            isolation.near() + " is enabled, but its record stays: " + e.getMessage()
                                    + ". Fix that, and run restore again with --forget",
                            e);
        }
        return end(isolation, null, true, call);
    }

    private int release(Isolation isolation, Attempt attempt, Invocation call) {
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
        TrialWords.event(trial, progress).ifPresent(event -> announce(event, call));
        say(
                call,
                "It " + TrialWords.state(progress, Instant.now())
                        + (attempt.verdict.isGood() ? "" : " ibscope check and serve tell how the trial ends."));
        return end(isolation, attempt, true, call);
    }

    private int keep(Isolation isolation, Attempt attempt, Invocation call) {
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
        return end(isolation, attempt, false, call);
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
        announce(isolation.event(eventType, what + cable + " Run by " + user(call)), call);
        say(call, isolation + " " + what + cable);
    }

    /** {@code attempt} is null if the user asked for no trial. */
    private int end(Isolation isolation, @Nullable Attempt attempt, boolean isInUse, Invocation call) {
        Optional<TrialVerdict> verdict = Optional.ofNullable(attempt).map(Attempt::verdict);
        Optional<Isolation> now = Optional.ofNullable(attempt).map(Attempt::cable);
        if (json()) {
            Json.report()
                    .put("restored", isInUse)
                    .put(
                            "verdict",
                            verdict.map(own -> own.isGood() ? "good" : own.isBad() ? "bad" : "unproven")
                                    .orElse(null))
                    .put("replaced", now.flatMap(isolation::wasReplacedBy).orElse(null))
                    .put("faults", verdict.map(TrialVerdict::faults).orElse(List.of()))
                    .put("obstacles", verdict.map(TrialVerdict::obstacles).orElse(List.of()))
                    .put(
                            "secondsLeft",
                            verdict.filter(own ->
                                            !own.isBad() && own.obstacles().isEmpty())
                                    .map(own -> own.left().plusMillis(999).toSeconds())
                                    .orElse(null))
                    .put(
                            "proof",
                            verdict.filter(TrialVerdict::isGood)
                                    .map(TrialVerdict::proof)
                                    .orElse(null))
                    .put("rate", now.map(Isolation::rate).orElse(null))
                    .put("isolation", isolation.busyFor(null).json())
                    .print(call.out());
        }
        return verdict.map(own -> own.isGood() ? CLEAN : own.isBad() ? FINDINGS : INCOMPLETE)
                .orElse(CLEAN);
    }
}
