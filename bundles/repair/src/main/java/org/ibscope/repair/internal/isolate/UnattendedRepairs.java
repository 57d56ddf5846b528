package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.UnseenCables.Cable;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.mad.SessionOptions;
import org.ibscope.repair.Repairs;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Runs {@link Isolator} and {@link Restorer} for other bundles. */
@Component
public final class UnattendedRepairs implements Repairs {
    private static final Duration TO_COME_UP = Duration.ofMinutes(1);
    private static final Result NOT_NEEDED = new Result(Result.Kind.NOT_NEEDED, "");

    private final MadService mad;
    private final RepairServices services;
    private final IsolationFile file;
    private final Health health;
    private final CollectorRegistry collectors;
    private final BundleContext framework;

    @Activate
    public UnattendedRepairs(
            @Reference MadService mad,
            @Reference RepairServices services,
            @Reference IsolationFile file,
            @Reference Health health,
            @Reference CollectorRegistry collectors,
            BundleContext framework) {
        this.mad = mad;
        this.services = services;
        this.file = file;
        this.health = health;
        this.collectors = collectors;
        this.framework = framework;
    }

    @Override
    public List<Cable> recorded(Path folder) {
        IsolationFile.Contents contents = file.in(folder);
        return Stream.concat(
                        contents.isolations().stream()
                                .map(each -> cable(
                                        each, each.isBusy(Instant.now()) ? State.BUSY : State.ISOLATED, each.time())),
                        contents.trials().stream()
                                .map(trial -> cable(
                                        trial.cable(),
                                        trial.hasFailed() ? State.TRIAL_FAILED : State.ON_TRIAL,
                                        trial.since())))
                .toList();
    }

    private static Cable cable(Isolation record, State state, Instant since) {
        return new Cable(
                record.ends().map(end -> new Event.Place(end.id(), end.name())).toList(), record.user(), state, since);
    }

    private Source open(Caller caller) {
        SessionOptions.Origin origin = new SessionOptions.Origin(caller.user(), null, caller.note());
        return Source.live(mad.open(caller.options().withOrigin(origin)), new UnattendedCall(caller, framework))
                .withNames(caller.names())
                .withProbes(true);
    }

    private Isolator isolator(PortId port) {
        return new Isolator(services, file, port.node().toString(), Integer.toString(port.port()), false, line -> {});
    }

    private Optional<Isolation> record(PortId port) {
        return file.read().stream().filter(each -> each.isAt(port)).findFirst();
    }

    @Override
    public Result isolate(Caller caller, PortId port, String reason, Runnable beforeWrite) {
        try (Source source = open(caller);
                IsolationFile.Lock lock = file.lock(source.call()::progress)) {
            if (record(port).filter(each -> !each.user().equals(caller.user())).isPresent()) {
                return NOT_NEEDED;
            }
            Isolator isolator = isolator(port);
            Isolator.IsolationPlan plan = isolator.plan(source);
            if (plan.end().wasDisabled()) {
                return NOT_NEEDED;
            }
            Optional<Result> refusal = refusal(plan);
            if (refusal.isPresent()) {
                return refusal.get();
            }
            String left = plan.report().impact().uplinks().stream()
                    .map(loss -> Text.printable(
                            loss.node() + " keeps " + loss.after().count() + " of " + loss.full() + " uplinks. "))
                    .collect(Collectors.joining());
            if (!caller.options().writes()) {
                return new Result(Result.Kind.DONE, left.strip());
            }
            beforeWrite.run();
            String serials = isolator.isolate(plan, reason, source, lock).serials();
            return new Result(
                    Result.Kind.DONE,
                    left
                            + (serials.isEmpty()
                                    ? "Its serial number is not known, so run ibscope restore after you replace it."
                                    : "Replace it (serial " + serials + "), and it is restored automatically."));
        }
    }

    private static Optional<Result> refusal(Isolator.IsolationPlan plan) {
        Port near = plan.end().port();
        Node far = near.peer() != null
                ? requireNonNull(near.peer()).node()
                : Optional.ofNullable(plan.lastFar())
                        .map(end ->
                                plan.report().impact().fabric().node(end.id().node()))
                        .orElse(null);
        return incomplete(plan.snapshot())
                .or(() -> Stream.of(
                                far != null && far.isSwitch()
                                        ? List.<String>of()
                                        : List.of("it is not known to lead to a switch"),
                                plan.safeguards().dangers(),
                                plan.safeguards().unknowns())
                        .flatMap(List::stream)
                        .findFirst()
                        .map(why -> new Result(Result.Kind.REFUSED, why + ".")));
    }

    private static Optional<Result> incomplete(Snapshot snapshot) {
        return snapshot.gaps().stream()
                .findFirst()
                .map(gap -> new Result(
                        Result.Kind.REFUSED,
                        "the reading is incomplete: " + snapshot.fabric().describe(gap)));
    }

    @Override
    public Optional<String> replacement(Caller caller, Fabric scanned, PortId port) {
        Isolation old = record(port).orElse(null);
        Fabric fabric = Planes.of(scanned).merged();
        if (old == null || old.ends().anyMatch(end -> fabric.port(end.id()) == null)) {
            return Optional.empty();
        }
        try (Source source = open(caller)) {
            Snapshot readings = services.readAt(
                    old.ends().map(end -> requireNonNull(fabric.port(end.id()))).toList(),
                    Needs.quantities(),
                    Snapshot.of(scanned),
                    source);
            List<Isolation.End> ends = old.ends()
                    .map(end -> new Isolation.End(end.id(), end.name(), Isolation.End.serial(end.id(), readings)))
                    .toList();
            Isolation now = new Isolation(
                    ends.get(0),
                    ends.size() > 1 ? ends.get(1) : null,
                    null,
                    old.user(),
                    old.time(),
                    old.reason(),
                    null);
            boolean isPluggedIn = old.ends()
                    .allMatch(end -> end.serial() == null || Isolation.End.serial(end.id(), readings) != null);
            return isPluggedIn && old.wasReplacedBy(now).orElse(false) ? Optional.of(now.serials()) : Optional.empty();
        }
    }

    @Override
    public Result restore(Caller caller, PortId port, Duration soak, Runnable beforeWrite) {
        Isolation own =
                record(port).filter(each -> each.user().equals(caller.user())).orElse(null);
        if (own == null) {
            return NOT_NEEDED;
        }
        try (Source source = open(caller)) {
            Isolator.IsolationPlan plan = isolator(own.near().id()).plan(source);
            // A reboot or a kill may have left it in use, and a failed trial would then take it out.
            Optional<Result> refusal = plan.end().wasDisabled() ? incomplete(plan.snapshot()) : refusal(plan);
            if (refusal.isPresent()) {
                return refusal.get();
            }
            List<String> said = new ArrayList<>();
            Restorer.Ending ending = new Restorer(
                            services,
                            file,
                            health,
                            collectors,
                            new Restorer.Terms(TO_COME_UP, soak, List.of(), false),
                            said::add)
                    .restore(own, plan.snapshot(), source, () -> {
                        if (!file.read().contains(own)) {
                            throw new IbException("someone else has changed its record");
                        }
                        beforeWrite.run();
                    });
            // What came before the verdict was progress.
            return new Result(
                    ending.isInUse() ? Result.Kind.DONE : Result.Kind.STILL_BAD,
                    String.join(" ", said.subList(Math.max(0, said.size() - (ending.isInUse() ? 2 : 1)), said.size())));
        }
    }
}
