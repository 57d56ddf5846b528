package org.ibscope.reach.internal.pair;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.reach.internal.multicast.Group;
import org.ibscope.reach.internal.multicast.Groups;
import org.ibscope.reach.internal.pair.Step.State;
import org.ibscope.reach.internal.pair.Step.Topic;
import org.ibscope.routing.Trace;
import org.ibscope.util.Text;

/** Goes through what two ports of one subnet need in order to talk, until something fails. */
final class PairJudge {
    private static final String READ_AGAIN =
            "Run it again on the live fabric, without --source sa, or on a new snapshot.";

    private final Port a;
    private final Port b;
    private final Snapshot snapshot;
    private final BiFunction<Port, Port, Trace> tracer;

    /** The partitions that the steps so far have left them. */
    private final Set<Integer> usable = new TreeSet<>();

    /** Both ends of each cable on their routes. */
    private final List<Port> crossed = new ArrayList<>();

    /** @param tracer follows the route from the first port to the second */
    PairJudge(Port a, Port b, Snapshot snapshot, BiFunction<Port, Port, Trace> tracer) {
        this.a = a;
        this.b = b;
        this.snapshot = snapshot;
        this.tracer = tracer;
    }

    Verdict judge() {
        List<Step> steps = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            Step step = switch (topic) {
                case LINK -> links();
                case LID -> lids();
                case PARTITION -> partitions();
                case ENFORCEMENT -> enforcement();
                case ROUTE -> route(topic, a, b);
                case ROUTE_BACK -> route(topic, b, a);
                case SIZE -> size();
                case IPOIB -> ipoib();
            };
            steps.add(step);
            if (step.state() == State.FAILED) {
                break;
            }
        }
        return new Verdict(name(a), name(b), steps);
    }

    static String name(Port port) {
        return port.node().ports().size() > 1 ? port.toString() : port.node().toString();
    }

    private Step links() {
        List<Port> ends =
                Stream.of(a, a.peer(), b, b.peer()).filter(Objects::nonNull).toList();
        for (Port end : ends) {
            Data<PortInfo> info = end.info();
            if (info != null && !end.isActive()) {
                return Step.failed(
                        Topic.LINK,
                        end + " is " + (end.isDisabled() ? "disabled" : info.text(PortInfo.STATE) + ", not Active"),
                        end.hasLink()
                                ? "The cable is up, but no subnet manager has set it up. See whether one runs, and read its log."
                                : "Check that port and its cable. ibscope check says more.");
            }
        }
        return ends.size() < 4 || a.info() == null || b.info() == null
                ? Step.unknown(Topic.LINK, "the state of their links was not read", READ_AGAIN)
                : Step.ok(Topic.LINK, "Active, at " + a.peer() + " and " + b.peer());
    }

    private Step lids() {
        Map<Integer, List<Port>> shared =
                new LidOwners(Planes.of(snapshot.fabric()).merged()).shared();
        for (Port port : List.of(a, b)) {
            if (!port.lid().isUnicast()) {
                return port.info() == null
                        ? Step.unknown(Topic.LID, "the LID of " + name(port) + " is not known", READ_AGAIN)
                        : Step.failed(
                                Topic.LID,
                                name(port) + " has no LID",
                                "Look for the reason in the subnet manager's log.");
            }
            List<Port> owners = shared.get(port.lid().value());
            if (owners != null) {
                return Step.failed(
                        Topic.LID,
                        Text.some(owners) + " have the same LID, " + port.lid(),
                        "Have the subnet manager sweep again, and see that only one is the master.");
            }
        }
        return Step.ok(Topic.LID, a.lid() + " and " + b.lid());
    }

    private Step partitions() {
        Set<Integer> one = Groups.keys(a, snapshot).orElse(null),
                other = Groups.keys(b, snapshot).orElse(null);
        if (one == null || other == null) {
            return Step.unknown(
                    Topic.PARTITION,
                    "the partition table of " + name(one == null ? a : b) + " was not read",
                    READ_AGAIN);
        }
        usable.addAll(Partitions.usable(one, other));
        if (!usable.isEmpty()) {
            return Step.ok(Topic.PARTITION, "they may talk in " + hex(usable));
        }
        Set<Integer> common = new TreeSet<>(Partitions.numbers(one));
        common.retainAll(Partitions.numbers(other));
        return Step.failed(
                Topic.PARTITION,
                (common.isEmpty() ? "they share no partition" : "both are only limited members of " + hex(common))
                        + besides(a, one, common)
                        + besides(b, other, common),
                "If they are meant to talk, put both in one partition in partitions.conf, at least one as a full member. Then reload the subnet manager (kill -HUP to OpenSM).");
    }

    private static String besides(Port port, Set<Integer> keys, Set<Integer> common) {
        List<Integer> own = Partitions.numbers(keys).stream()
                .filter(number -> !common.contains(number))
                .toList();
        return own.isEmpty() ? "" : "; only " + name(port) + " is in " + hex(own);
    }

    private Step enforcement() {
        List<Port> enforcing = Stream.of(a.peer(), b.peer())
                .filter(Objects::nonNull)
                .filter(PairJudge::enforces)
                .toList();
        if (usable.isEmpty()) {
            return Step.unknown(Topic.ENFORCEMENT, "it depends on their partitions", READ_AGAIN);
        }
        Optional<Step> unread = Optional.empty();
        for (Port edge : enforcing) {
            Set<Integer> allowed =
                    Groups.keys(edge, snapshot).map(Partitions::numbers).orElse(null);
            if (allowed == null) {
                unread = Optional.of(Step.unknown(
                        Topic.ENFORCEMENT, "the partition table of " + edge + " was not read", READ_AGAIN));
            } else if (Collections.disjoint(usable, allowed)) {
                return Step.failed(
                        Topic.ENFORCEMENT,
                        edge + " enforces partitions and lacks " + hex(usable) + ", so it drops their packets",
                        "Have the subnet manager sweep again. If that does not help, the host has more partitions than the switch port has room for.");
            } else {
                usable.retainAll(allowed);
            }
        }
        return unread.orElse(Step.ok(
                Topic.ENFORCEMENT,
                enforcing.isEmpty()
                        ? "their switch ports do not enforce partitions"
                        : "their switch ports let " + hex(usable) + " pass"));
    }

    /** A switch without room for keys ignores the two bits. */
    private static boolean enforces(Port edge) {
        Data<PortInfo> info = edge.info();
        Data<SwitchInfo> chip = edge.node().switchInfo();
        return edge.node().isSwitch()
                && info != null
                && (chip == null || chip.get(SwitchInfo.PARTITION_ENFORCE_CAP) > 0)
                && (info.get(PortInfo.ENFORCE_INBOUND) != 0 || info.get(PortInfo.ENFORCE_OUTBOUND) != 0);
    }

    private Step route(Topic topic, Port from, Port to) {
        Trace trace = tracer.apply(from, to);
        Stream.concat(Stream.of(from), trace.exits().stream()).forEach(exit -> {
            crossed.add(exit);
            Optional.ofNullable(exit.peer()).ifPresent(crossed::add);
        });
        String way = "from " + name(from) + " to " + name(to) + ": ";
        return switch (trace.end()) {
            case ARRIVES ->
                Step.ok(
                        topic,
                        trace.exits().isEmpty()
                                ? "by their own cable"
                                : trace.exits().stream().map(Port::toString).collect(Collectors.joining(" -> ")));
            case NOT_FOLLOWED -> new Step(topic, State.ASSUMED, "not checked, since " + trace.problem(), "");
            case UNREAD -> Step.unknown(topic, way + trace.problem(), READ_AGAIN);
            case LOST ->
                Step.failed(
                        topic,
                        way + trace.problem(),
                        "Have the subnet manager sweep again (kill -HUP to OpenSM). ibscope check --routes finds all such routes.");
        };
    }

    /** These never stop RDMA: a path gets the least of its links. */
    private Step size() {
        int mtu = crossed.stream()
                .mapToInt(Group::mtu)
                .filter(bytes -> bytes > 0)
                .min()
                .orElse(0);
        Port slowest = crossed.stream()
                .filter(port -> gbps(port) > 0)
                .min(Comparator.comparingDouble(this::gbps))
                .orElse(null);
        if (mtu == 0 || slowest == null) {
            return Step.unknown(Topic.SIZE, "they were not read", READ_AGAIN);
        }
        boolean isBottleneck = gbps(slowest) < Math.max(gbps(a), gbps(b));
        return Step.ok(
                Topic.SIZE,
                mtu + " bytes, " + Group.gbpsText(gbps(slowest))
                        + (isBottleneck ? "; the slowest link is at " + slowest : ""));
    }

    private double gbps(Port port) {
        return Group.gbps(port, snapshot.fabric());
    }

    private Step ipoib() {
        Groups groups = snapshot.get(Groups.class).orElse(null);
        if (usable.isEmpty()) {
            return Step.unknown(Topic.IPOIB, "it depends on their partitions", READ_AGAIN);
        }
        for (Port port : List.of(a, b)) {
            if (!Partitions.numbers(Groups.keys(port, snapshot).orElseThrow()).contains(Partitions.DEFAULT)) {
                return Step.failed(
                        Topic.IPOIB,
                        name(port)
                                + " is not in the default partition, so it cannot ask to join a group or look up a path",
                        "Add it to Default in partitions.conf, at least as a limited member.");
            }
        }
        if (groups == null) {
            return Step.unknown(Topic.IPOIB, "the multicast groups were not read", READ_AGAIN);
        }
        if (!groups.failure().isEmpty()) {
            return Step.unknown(
                    Topic.IPOIB,
                    "the multicast groups could not be read (" + groups.failure() + ")",
                    Groups.SILENT_ADVICE);
        }
        Map<Integer, Group> broadcasts = groups.broadcasts();
        Set<Integer> hidden = new TreeSet<>(usable);
        hidden.removeAll(groups.visible(snapshot));
        List<Step> joins = usable.stream()
                .flatMap(number -> Stream.ofNullable(broadcasts.get(number)))
                .map(this::join)
                .sorted(Comparator.comparing(Step::state))
                .toList();
        if (!joins.isEmpty() && joins.get(0).state() == State.OK) {
            // One partition is enough, but it may not be the one that the user's interfaces are in.
            return Step.ok(
                    Topic.IPOIB, joins.stream().limit(3).map(Step::message).collect(Collectors.joining("; ")));
        }
        if (!hidden.isEmpty()) {
            return Step.unknown(
                    Topic.IPOIB,
                    "the subnet administrator hides the groups of partition " + hex(hidden)
                            + " from the host that asked"
                            + (joins.isEmpty() ? "" : "; " + joins.get(0).message()),
                    Groups.HIDDEN_ADVICE);
        }
        return !joins.isEmpty()
                ? joins.get(0)
                : Step.failed(
                        Topic.IPOIB,
                        "there is no IPoIB broadcast group in partition " + hex(usable),
                        "Add the flag ipoib to the partition in partitions.conf, and reload the subnet manager (kill -HUP to OpenSM).");
    }

    private Step join(Group group) {
        for (Port port : List.of(a, b)) {
            Optional<String> refusal = group.refusal(port, snapshot.fabric());
            if (refusal.isPresent()) {
                return Step.failed(
                        Topic.IPOIB,
                        name(port) + " " + refusal.get() + ", but " + group + " needs " + group.demands(),
                        group.advice());
            }
        }
        for (Port port : Groups.allowsBothKeys(snapshot) ? List.of(a, b) : List.<Port>of()) {
            if (!Groups.keys(port, snapshot).orElseThrow().contains(group.partition())) {
                return Step.unknown(
                        Topic.IPOIB,
                        name(port) + " is only a full member, and with allow_both_pkeys OpenSM may not let it join "
                                + group,
                        "If its IPoIB interface stays down, make it a member of the kind both in partitions.conf.");
            }
        }
        return group.canJudge(a, snapshot.fabric()) && group.canJudge(b, snapshot.fabric())
                ? Step.ok(Topic.IPOIB, "both can join " + group)
                : Step.unknown(
                        Topic.IPOIB,
                        "a rate or an MTU is not known; " + group + " needs " + group.demands(),
                        READ_AGAIN);
    }

    private static String hex(Collection<Integer> numbers) {
        return Text.some(numbers.stream().map(Partitions::name).toList());
    }
}
