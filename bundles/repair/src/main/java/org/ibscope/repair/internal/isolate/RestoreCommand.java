package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.IsolatedCables;
import org.ibscope.fabric.watch.EventJournal;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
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
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("restore")
@Command(
        description = {
            "Put an isolated cable back into use: enable it, wait for the full rate, and watch it for errors. This is a write.",
            "If it is still bad, it is isolated again and the status is 1. After Ctrl-C, or if it cannot be watched, it is isolated again too."
        })
public final class RestoreCommand extends RepairCommand {
    private final Health health;

    @Parameters(index = "0", paramLabel = "NODE", description = "A switch or a host at either end of the cable.")
    private String node = "";

    @Parameters(index = "1", paramLabel = "PORT", description = "The port's number, or a label such as 17/2.")
    private String port = "";

    @Option(
            names = "--soak",
            paramLabel = "SECONDS",
            description = "How long to watch it; 60 by default. With 0, only its rate is judged.")
    private String soak = "60";

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long the link may take to become Active; 60 by default.")
    private String wait = "60";

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description = "As for check, such as SymbolErrorCounter=5/min. It may be repeated.")
    private List<String> thresholds = new ArrayList<>();

    @Option(names = "--force", description = "Enable it and drop the record, without a trial.")
    private boolean force;

    @Option(
            names = "--forget",
            description = "Only drop the record, as for a switch that has gone. It writes nothing to the fabric.")
    private boolean forget;

    /** What a trial came to. {@code now} is null if the link did not come up. */
    private record Trial(@Nullable Isolation now, List<String> faults) {}

    @Activate
    public RestoreCommand(
            @Reference MadService mad,
            @Reference RepairServices services,
            @Reference IsolationFile file,
            @Reference Health health,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    EventJournal journal) {
        super(mad, services, file, journal);
        this.health = health;
    }

    @Override
    public int run(Invocation call) {
        Duration soakTime = soak.matches("0+(\\.0*)?") ? Duration.ZERO : Numbers.parseSeconds("--soak", soak);
        Duration waitTime = Numbers.parseSeconds("--wait", wait);
        Snapshot settings = health.prepare(Map.of("threshold", thresholds), Needs.of());
        Optional<Isolation> named = recorded(file.read(), node, port);
        if (forget) {
            Isolation isolation = named.orElseThrow(() -> new InputException("there is no record of "
                    + Text.quote(node + " port " + port) + "; name it as ibscope isolate --list does"));
            return release(isolation, new Trial(null, List.of()), "is no longer recorded as isolated", call);
        }
        try (Source source = liveSource(call)) {
            MadSession writer = source.session().orElseThrow();
            Snapshot snapshot = services.scan(source);
            Isolation isolation = named.orElseGet(() -> find(snapshot, source));
            Port near = Optional.ofNullable(isolation.nearIn(snapshot.fabric()))
                    .orElseThrow(
                            () -> new IbException(
                                    isolation.near()
                                            + (snapshot.fabric().links().isEmpty()
                                                    ? " cannot be reached, since this host has no link. Enable the port from another host, with ibportstate"
                                                    : " cannot be reached from this host. If that switch has gone for good, --forget drops the record")));
            SwitchPort end = new SwitchPort(writer, snapshot.fabric(), near, IsolatedCables.of(snapshot));
            try (IsolationFile.Lock lock = file.lock(call)) {
                file.read().stream()
                        .filter(each -> each.isAt(near.id()) && !force)
                        .forEach(RepairCommand::requireAtRest);
                // Other isolations do not count on a cable that is on trial.
                lock.put(isolation.busyFor(
                        TO_WRITE.multipliedBy(2).plus(waitTime).plus(soakTime.multipliedBy(2))));
            }
            Trial trial;
            try {
                end.set(false);
                trial = force
                        ? new Trial(null, List.of())
                        : trial(
                                new Soak(services, health, source, end, settings),
                                isolation,
                                source,
                                waitTime,
                                soakTime);
                if (!trial.faults.isEmpty()) {
                    end.set(true);
                }
            } catch (IbException e) {
                throw settled(e, call, () -> putBack(isolation, end, call));
            }
            return trial.faults.isEmpty()
                    ? release(
                            isolation,
                            trial,
                            force
                                    ? "is enabled, without a trial"
                                    : "is back in use at "
                                            + requireNonNull(trial.now).rate()
                                            + (soakTime.isZero() ? "" : ", after a trial of " + soak + " s"),
                            call)
                    : keep(isolation, trial, call);
        }
    }

    /** A port that someone has disabled by hand has no record yet. */
    private Isolation find(Snapshot snapshot, Source source) {
        Port at = services.targets(snapshot, source).port(node, port);
        return file.read().stream()
                .filter(each -> each.isAt(at.id()))
                .findFirst()
                .orElseGet(() -> {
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

    private Trial trial(Soak trial, Isolation isolation, Source source, Duration waitTime, Duration soakTime) {
        Optional<String> down = trial.awaitActive(waitTime);
        if (down.isPresent()) {
            return new Trial(null, List.of(down.get()));
        }
        Snapshot snapshot = services.scan(source);
        Port near = Optional.ofNullable(isolation.nearIn(snapshot.fabric()))
                .orElseThrow(() -> new IbException(isolation.near() + " has left the fabric"));
        Isolation now = record(near, isolation.reason(), snapshot, source);
        Optional<String> changed = Soak.compare(isolation, now);
        if (changed.isPresent()) {
            return new Trial(now, List.of(changed.get()));
        }
        say(
                source.call(),
                now + " is Active at " + now.rate() + "."
                        + (soakTime.isZero() ? "" : " Watching it for " + soak + " s."));
        return new Trial(now, trial.watch(snapshot.fabric(), requireNonNull(Link.of(near)), soakTime));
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
        try (IsolationFile.Lock lock = file.lock(call)) {
            lock.put(isolation.busyFor(null));
        }
        announce(isolation.event("restore-failed", "was not restored: " + isolation.near() + state), call);
        return isolation.near() + state;
    }

    private int release(Isolation isolation, Trial trial, String what, Invocation call) {
        try (IsolationFile.Lock lock = file.lock(call)) {
            lock.remove(isolation);
        }
        return end(isolation, trial, "restored", what, call);
    }

    private int keep(Isolation isolation, Trial trial, Invocation call) {
        // With the serial numbers of now, so that the next restore can tell whether the cable was replaced again.
        Isolation now = trial.now;
        boolean isSameCable = now != null
                && now.far() != null
                && (isolation.far() == null
                        || isolation.far().id().equals(now.far().id()));
        try (IsolationFile.Lock lock = file.lock(call)) {
            lock.put(new Isolation(
                    now == null ? isolation.near() : now.near(),
                    isSameCable ? requireNonNull(now).far() : isolation.far(),
                    isolation.rate(),
                    isolation.user(),
                    isolation.time(),
                    isolation.reason(),
                    null));
        }
        return end(
                isolation,
                trial,
                "restore-failed",
                "is still bad, and is isolated again: " + String.join("; ", trial.faults),
                call);
    }

    private int end(Isolation isolation, Trial trial, String eventType, String what, Invocation call) {
        Optional<Boolean> replaced = Optional.ofNullable(trial.now).flatMap(isolation::wasReplacedBy);
        String cable = trial.now == null
                ? ""
                : replaced.map(is -> is
                                ? " The cable was replaced: serial " + trial.now.serials() + ", was "
                                        + isolation.serials() + "."
                                : " The cable was not replaced: serial " + isolation.serials() + ".")
                        .orElse(
                                " The serial numbers are not known, so ibscope cannot tell whether the cable was replaced.");
        announce(isolation.event(eventType, what + "." + cable + " Run by " + user(call)), call);
        say(call, isolation + " " + what + "." + cable);
        if (json()) {
            Json.report()
                    .put("restored", trial.faults.isEmpty())
                    .put("replaced", replaced.orElse(null))
                    .put("faults", trial.faults)
                    .put("rate", trial.now == null ? null : trial.now.rate())
                    .put("isolation", isolation.busyFor(null).json())
                    .print(call.out());
        }
        return trial.faults.isEmpty() ? CLEAN : FINDINGS;
    }
}
