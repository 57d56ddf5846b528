package org.ibscope.repair.internal.isolate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.repair.internal.impact.Impact;
import org.ibscope.repair.internal.impact.ImpactReport;
import org.ibscope.repair.internal.impact.Outage;
import org.ibscope.routing.Paths;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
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
@CommandName("isolate")
@Command(
        description = {
            "Take a bad cable out of use: show the impact, ask, disable the switch's end, and keep a record. This is a write.",
            "Exits 1 if that would be unsafe or you say no, and 3 if too little is known of the fabric or the jobs to decide."
        })
public final class IsolateCommand extends RepairCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "NODE",
            description = "A switch or a host at either end of the cable.")
    private @Nullable String node;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PORT",
            description = "The port's number, or a label such as 17/2.")
    private @Nullable String port;

    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            description = "Why the cable is taken out. The reason is recorded, and check shows it.")
    private String reason = "";

    @Option(names = "--yes", description = "Do not ask. You need this option when there is no terminal.")
    private boolean yes;

    @Option(names = "--dry-run", description = "Show the impact and whether it is safe, and write nothing.")
    private boolean dryRun;

    @Option(
            names = "--force",
            description = "Go ahead even if it is unsafe, if a job uses the cable, or if too little is known.")
    private boolean force;

    @Option(names = "--list", description = "List the cables that are isolated, and those that are on trial.")
    private boolean list;

    /** One look at the fabric. {@code lastFar} is what a cable that is down now led to, if that is known. */
    private record IsolationPlan(
            Snapshot snapshot,
            SwitchPort end,
            ImpactReport report,
            Safeguards safeguards,
            Isolation.@Nullable End lastFar) {
        /** Equal while the user's answer still holds. */
        List<?> gist() {
            return List.of(
                    end.port().id(),
                    report.impact().outage().names(),
                    report.impact().hostsLost(),
                    safeguards.dangers(),
                    report.impact().uplinks().stream()
                            .map(loss -> loss.after().count())
                            .toList());
        }
    }

    @Activate
    public IsolateCommand(
            @Reference MadService mad, @Reference RepairServices services, @Reference IsolationFile file) {
        super(mad, services, file);
    }

    @Override
    public int run(Invocation call) {
        if (list) {
            if (node != null) {
                throw usage("--list takes no node");
            }
            Predicate<Isolation> isChosen = chosen(call);
            new IsolationList(
                            file.read().stream().filter(isChosen).toList(),
                            file.trials().stream()
                                    .filter(trial -> isChosen.test(trial.cable()))
                                    .toList(),
                            file.subnets())
                    .print(json(), call.out());
            return CLEAN;
        }
        if (port == null || (reason.isBlank() && !dryRun)) {
            throw usage(port == null ? "Give NODE and PORT, or --list" : "Say why, with --reason TEXT");
        }
        // A record that cannot be read must not cost a scan.
        Optional<Isolation> named = recorded(
                file.read().stream().filter(chosen(call)).toList(), requireNonNull(node), requireNonNull(port));
        try (Source source = liveSource(call, requireNonNull(node), named, options -> options)) {
            MadSession writer = source.session().orElseThrow();
            IsolationPlan asked = null;
            if (dryRun || !yes) {
                asked = plan(source, writer);
                int status = show(asked, call);
                if (status != CLEAN || dryRun) {
                    return end(asked, null, status, call);
                }
                if (!call.askYesNo(question(asked))
                        .orElseThrow(() -> new InputException(
                                "there is no terminal to ask on, so nothing was changed; --yes goes ahead"))) {
                    call.warn("nothing was changed");
                    return end(asked, null, FINDINGS, call);
                }
            }
            // The fabric is read under the lock, so that two isolations cannot each count on the other's cable.
            try (IsolationFile.Lock lock = file.lock(call::progress)) {
                IsolationPlan plan = plan(source, writer);
                boolean hasChanged = asked != null && !asked.gist().equals(plan.gist());
                int status = asked == null || hasChanged ? show(plan, call) : refusal(plan, call);
                if (status == CLEAN && hasChanged) {
                    call.warn("the fabric changed while you were asked, so nothing was changed; run the command again");
                    status = FINDINGS;
                }
                return end(plan, status == CLEAN ? isolate(plan, source, lock) : null, status, call);
            }
        }
    }

    private IsolationPlan plan(Source source, MadSession writer) {
        Snapshot snapshot = services.scan(source);
        List<Isolation> records = file.read().stream()
                .filter(each -> each.nearIn(snapshot.fabric()) != null)
                .toList();
        Port named = recorded(records, requireNonNull(node), requireNonNull(port))
                .map(each -> each.nearIn(snapshot.fabric()))
                .filter(Port::isDisabled)
                .orElseGet(() -> services.targets(snapshot, source).port(requireNonNull(node), requireNonNull(port)));
        Planes planes = Planes.of(snapshot.fabric());
        if (planes.planes(named.id()).stream()
                .map(Link::of)
                .anyMatch(link -> link != null && planes.isInternal(link))) {
            throw new InputException(named + " is a link inside the switch, not a cable");
        }
        records.stream().filter(each -> each.isAt(named.id()) && !force).forEach(RepairCommand::requireAtRest);
        Port recorded = records.stream()
                .filter(each -> each.isAt(named.id()))
                .map(each -> each.nearIn(snapshot.fabric()))
                .filter(near -> near != null && (named.peer() == null || near.equals(named.peer())))
                .findFirst()
                .orElse(named);
        List<SwitchPort> ends = Stream.of(recorded, recorded.peer())
                .filter(end -> end != null && end.node().isSwitch())
                .map(end -> new SwitchPort(writer, snapshot.fabric(), requireNonNull(end), IsolatedCables.of(snapshot)))
                .toList();
        if (ends.isEmpty()) {
            throw new InputException(
                    named + " has no cable to a switch, and only a switch's end can be enabled again remotely");
        }
        SwitchPort end =
                ends.stream().filter(each -> !each.crossesCable()).findFirst().orElse(ends.get(0));
        ImpactReport report = services.impact(snapshot, Outage.of(end.port()), source, Paths.Basis.AUTO);
        Isolation.End lastFar = end.port().peer() != null
                ? null
                : Stream.concat(records.stream(), file.trials().stream().map(Trial::cable))
                        .filter(each -> each.near().id().equals(end.port().id()))
                        .flatMap(each -> Stream.ofNullable(each.far()))
                        .findFirst()
                        .or(() -> remembered(end.port().id(), source))
                        .orElse(null);
        // A switch is still in the fabric, by its other cables.
        boolean mayComeBack = lastFar != null
                && !end.wasDisabled()
                && Optional.ofNullable(snapshot.fabric().node(lastFar.id().node()))
                        .filter(Node::isSwitch)
                        .isEmpty();
        return new IsolationPlan(
                snapshot,
                end,
                report,
                Safeguards.of(
                        report,
                        snapshot,
                        end.port(),
                        end.crossesCable(),
                        mayComeBack ? requireNonNull(lastFar).name() : null),
                lastFar);
    }

    private int show(IsolationPlan plan, Invocation call) {
        if (!json() || (!yes && !dryRun)) {
            plan.report.print(json() ? new PrintWriter(call.streams().err(), true, UTF_8) : call.out());
        }
        return refusal(plan, call);
    }

    private int refusal(IsolationPlan plan, Invocation call) {
        String lead = force ? "warning: " : "refused: ";
        List<String> unknowns = plan.safeguards.unknowns();
        plan.safeguards.dangers().forEach(danger -> call.warn(lead + danger));
        if (!unknowns.isEmpty()) {
            call.warn(lead + "too little is known: " + unknowns.get(0)
                    + (unknowns.size() > 1 ? " (and " + (unknowns.size() - 1) + " more, which --json lists)" : ""));
        }
        if (force || plan.safeguards.allow()) {
            return CLEAN;
        }
        call.warn("nothing was changed; --force goes ahead anyway");
        return unknowns.isEmpty() ? FINDINGS : INCOMPLETE;
    }

    private static String question(IsolationPlan plan) {
        Impact impact = plan.report.impact();
        Set<String> lost = impact.hostsLost();
        String cut = lost.isEmpty()
                ? Text.some(impact.cutOff().ports().stream().map(Port::node).toList())
                : HostList.compress(lost);
        return "Disable " + plan.end.port() + (cut.isEmpty() ? "" : " and cut off " + cut) + "?";
    }

    private Isolation isolate(IsolationPlan plan, Source source, IsolationFile.Lock lock) {
        Invocation call = source.call();
        Port near = plan.end.port();
        Optional<Isolation> earlier = file.read().stream()
                .filter(each -> each.near().id().equals(near.id()))
                .findFirst();
        if (earlier.isPresent() && plan.end.wasDisabled()) {
            say(call, near + " is disabled already: " + earlier.get().account(Instant.now()) + ".");
            return earlier.get();
        }
        Snapshot readings = services.readAt(
                Stream.concat(Stream.of(near), Stream.ofNullable(near.peer())).toList(),
                Needs.quantities(),
                plan.snapshot,
                source);
        Isolation read = Isolation.of(
                near,
                readings,
                user(call),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                Text.printable(reason.strip()));
        Isolation isolation = read.far() != null
                ? read
                : read.withFarEnd(plan.lastFar, earlier.map(Isolation::rate).orElse(null));
        if (isolation.far() == null) {
            call.warn("the link is down, so the record lacks its far end");
        }
        // First, so that no port is disabled without a record and an event, whatever happens to this process.
        file.remember(plan.snapshot.fabric(), source.session().orElseThrow().localPort());
        lock.begin(isolation.busyFor(TO_WRITE), event -> announce(event, call));
        try {
            plan.end.set(true);
        } catch (IbException e) {
            throw settled(e, call, () -> {
                Optional<Boolean> isDisabled = plan.end.isDisabled();
                if (isDisabled.equals(Optional.of(false))) {
                    announce(
                            isolation.event(
                                    "isolate-failed", "was not isolated after all: " + near + " is still enabled"),
                            call);
                    earlier.ifPresentOrElse(lock::put, () -> lock.remove(isolation));
                    return near + " is still enabled, and nothing was changed";
                }
                lock.put(isolation);
                return near
                        + (isDisabled.isPresent()
                                ? " is disabled, and recorded as isolated"
                                : " may be disabled, and is recorded as isolated. Run ibscope check to see");
            });
        }
        lock.put(isolation);
        say(call, near + " is disabled. After the repair, run ibscope restore with the same node and port.");
        return isolation;
    }

    /** A cable that flaps may be down just now, but a service in this process has seen it up. */
    private Optional<Isolation.End> remembered(PortId near, Source source) {
        return services.watched(source)
                .flatMap(watched -> watched.get(CableHistory.class).stream()
                        .flatMap(history -> history.absent().stream())
                        .flatMap(cable -> cable.ends().stream()
                                .filter(end -> end.id().equals(near))
                                .map(cable::other))
                        .findFirst()
                        .map(far -> new Isolation.End(far.id(), far.name(), Isolation.End.serial(far.id(), watched))));
    }

    private int end(IsolationPlan plan, @Nullable Isolation isolation, int status, Invocation call) {
        if (json()) {
            Json report = Json.report()
                    .put("complete", plan.safeguards.unknowns().isEmpty())
                    .put("isolated", isolation != null)
                    .put("isolation", isolation == null ? null : isolation.json())
                    .put("dangers", plan.safeguards.dangers())
                    .put("unknowns", plan.safeguards.unknowns())
                    .put("unread", plan.report.unread().stream().map(plan.snapshot.fabric()::json));
            plan.report.addTo(report).print(call.out());
        } else if (dryRun && status == CLEAN) {
            say(call, "Would disable " + plan.end.port() + ". Nothing was changed.");
        }
        return status;
    }
}
