package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.MadSession;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.repair.internal.impact.ImpactReport;
import org.ibscope.repair.internal.impact.Outage;
import org.ibscope.routing.Paths;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Plans the isolation of one cable, and carries it out. Its caller judges the safeguards. */
final class Isolator {
    private final RepairServices services;
    private final IsolationFile file;
    private final String node;
    private final String port;
    private final boolean force;
    private final Consumer<String> say;

    /** One look at the fabric. {@code lastFar} is what a cable that is down now led to, if that is known. */
    record IsolationPlan(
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

    Isolator(
            RepairServices services,
            IsolationFile file,
            String node,
            String port,
            boolean force,
            Consumer<String> say) {
        this.services = services;
        this.file = file;
        this.node = node;
        this.port = port;
        this.force = force;
        this.say = say;
    }

    /** Scans, and writes nothing. */
    IsolationPlan plan(Source source) {
        MadSession writer = source.session().orElseThrow();
        Snapshot snapshot = services.scan(source);
        List<Isolation> records = file.read().stream()
                .filter(each -> each.nearIn(snapshot.fabric()) != null)
                .toList();
        Port named = RepairCommand.recorded(records, node, port)
                .map(each -> each.nearIn(snapshot.fabric()))
                .filter(Port::isDisabled)
                .orElseGet(() -> services.targets(snapshot, source).port(node, port));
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

    /** The plan must have been made under the lock. */
    Isolation isolate(IsolationPlan plan, String reason, Source source, IsolationFile.Lock lock) {
        Invocation call = source.call();
        Port near = plan.end.port();
        Optional<Isolation> earlier = file.read().stream()
                .filter(each -> each.near().id().equals(near.id()))
                .findFirst();
        if (earlier.isPresent() && plan.end.wasDisabled()) {
            say.accept(near + " is disabled already: " + earlier.get().account(Instant.now()) + ".");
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
                RepairCommand.user(call),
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
        lock.begin(isolation.busyFor(RepairCommand.TO_WRITE), event -> file.announce(event, call));
        try {
            plan.end.set(true);
        } catch (IbException e) {
            throw RepairCommand.settled(e, call, () -> {
                Optional<Boolean> isDisabled = plan.end.isDisabled();
                if (isDisabled.equals(Optional.of(false))) {
                    file.announce(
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
        say.accept(near + " is disabled. After the repair, run ibscope restore with the same node and port.");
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
}
