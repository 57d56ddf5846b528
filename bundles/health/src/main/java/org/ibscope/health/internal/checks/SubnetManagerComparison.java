package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Tells of another master, and of standbys that came, went or have another priority. A failover is one change. */
@Component
public final class SubnetManagerComparison implements Comparison {
    /** One snapshot's managers, by port. */
    private record Side(Fabric fabric, Map<PortId, SubnetManagers.Manager> managers) {
        static Optional<Side> of(Snapshot snapshot) {
            return snapshot.get(SubnetManagers.class)
                    .map(read -> new Side(
                            snapshot.fabric(),
                            read.all().stream()
                                    .collect(Collectors.toMap(
                                            SubnetManagers.Manager::port, each -> each, (first, twin) -> first))));
        }

        int state(PortId id) {
            SubnetManagers.Manager manager = managers.get(id);
            if (manager != null) {
                return manager.state();
            }
            Port port = fabric.port(id);
            boolean hasNone =
                    (port == null || port.info() == null) ? fabric.complete() : !SubnetManagerCollector.hostsOne(port);
            return hasNone ? SubnetManagers.NOT_ACTIVE : SubnetManagers.UNREAD;
        }

        boolean isMaster(PortId port) {
            return state(port) == SmInfo.MASTER;
        }

        /** One that is discovering counts, since each standby does that while a master is chosen. */
        boolean runs(PortId port) {
            return state(port) > SubnetManagers.NOT_ACTIVE;
        }

        int priority(PortId port) {
            return Objects.requireNonNull(managers.get(port)).priority();
        }

        List<String> names(List<PortId> ports) {
            return ports.stream().map(fabric::name).toList();
        }
    }

    @Override
    public String id() {
        return "subnet-managers";
    }

    @Override
    public Set<String> needs() {
        return Set.of(SubnetManagerCollector.NAME);
    }

    @Override
    public Optional<Result> compare(Snapshot before, Snapshot after) {
        return Side.of(before).flatMap(old -> Side.of(after).map(now -> compare(old, now)));
    }

    private static Result compare(Side old, Side now) {
        List<PortId> ports = Stream.concat(old.managers.keySet().stream(), now.managers.keySet().stream())
                .distinct()
                .sorted()
                .toList();
        if (ports.isEmpty()) {
            return new Result(List.of(), Coverage.ofSubnet(Evidence.JUDGED));
        }
        Coverage.Builder builder = new Coverage.Builder("subnet manager");
        ports.forEach(port -> builder.add(
                port,
                old.state(port) == SubnetManagers.UNREAD || now.state(port) == SubnetManagers.UNREAD
                        ? Evidence.missing("its state was not read on one side", "")
                        : Evidence.JUDGED));
        Coverage coverage = builder.build();
        return new Result(
                Stream.concat(
                                master(old, now, coverage.judged()).stream(),
                                coverage.judged().stream().flatMap(port -> other(old, now, port).stream()))
                        .toList(),
                coverage);
    }

    private static Optional<Change> master(Side old, Side now, List<PortId> ports) {
        List<PortId> lost = ports.stream()
                .filter(port -> old.isMaster(port) && !now.isMaster(port))
                .toList();
        List<PortId> won = ports.stream()
                .filter(port -> !old.isMaster(port) && now.isMaster(port))
                .toList();
        if (lost.isEmpty() && won.isEmpty()) {
            return Optional.empty();
        }
        boolean hasRival = ports.stream().anyMatch(port -> old.isMaster(port) && now.isMaster(port));
        String was = Text.all(old.names(lost)), is = Text.all(now.names(won));
        String message = won.isEmpty()
                ? "The subnet manager on " + was + " is no longer master"
                : (hasRival ? "One more subnet manager is master, on " : "The master subnet manager is now on ")
                        + is
                        + (lost.isEmpty() ? "" : ". It was on " + was);
        return Optional.of(new Change(
                "master-changed",
                hasRival ? !won.isEmpty() : !lost.isEmpty(),
                message,
                Stream.concat(won.stream(), lost.stream()).toList(),
                Map.of(
                        "before",
                        old.names(ports.stream().filter(old::isMaster).toList()),
                        "after",
                        now.names(ports.stream().filter(now::isMaster).toList()))));
    }

    /** What happened at a port that has neither become master nor ceased to be. */
    private static Optional<Change> other(Side old, Side now, PortId port) {
        if (old.isMaster(port) != now.isMaster(port)) {
            return Optional.empty();
        }
        if (old.runs(port) != now.runs(port)) {
            String message = now.runs(port)
                    ? "A standby subnet manager has started on " + now.fabric.name(port) + ", with priority "
                            + now.priority(port)
                    : "The standby subnet manager on " + old.fabric.name(port)
                            + (now.state(port) == SubnetManagers.SILENT ? " has hung" : " has gone");
            return Optional.of(new Change("standby-changed", old.runs(port), message, List.of(port), Map.of()));
        }
        return !now.runs(port) || old.priority(port) == now.priority(port)
                ? Optional.empty()
                : Optional.of(new Change(
                        "priority-changed",
                        false,
                        "The priority of the subnet manager on " + now.fabric.name(port) + " went from "
                                + old.priority(port) + " to " + now.priority(port),
                        List.of(port),
                        Map.of("before", old.priority(port), "after", now.priority(port))));
    }
}
