package org.ibscope.reach.internal.multicast;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.routing.Paths;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Finds hosts that cannot join IPoIB's broadcast group, members that a tree leaves out, and a lack of multicast LIDs. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.UNKNOWN)
public final class MulticastCheck implements Check {
    private static final String ID = "multicast";
    private static final double NEARLY_ALL = 0.9;

    /** No adapter is made for less than 4xSDR, so below that the checks of links have the cause. */
    private static final double SLOWEST_SOUND_GBPS = 10;

    private final Paths paths;

    @Activate
    public MulticastCheck(@Reference Paths paths) {
        this.paths = paths;
    }

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Set<String> needs() {
        // Not the forwarding tables: a pass of this check must not count as the judgement that --routes asks for.
        return Set.of(Groups.COLLECTOR, Partitions.COLLECTOR);
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        Groups groups = snapshot.get(Groups.class).orElse(null);
        if (groups == null) {
            return Optional.of("no multicast groups were read");
        }
        if (!groups.failure().isEmpty() && !hasManager(snapshot.fabric())) {
            return Optional.of("there is no subnet manager to ask");
        }
        return snapshot.get(Partitions.class).isPresent()
                ? Optional.empty()
                : Optional.of("no partition tables were read");
    }

    private static boolean hasManager(Fabric fabric) {
        return fabric.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .map(Port::info)
                .anyMatch(info -> info != null && (info.get(PortInfo.CAPABILITY_MASK) & PortInfo.IS_SM) != 0);
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Groups groups = snapshot.get(Groups.class).orElseThrow();
        if (!groups.failure().isEmpty()) {
            return Coverage.ofSubnet(Evidence.missing(
                    "the multicast groups could not be read (" + groups.failure() + ")", Groups.SILENT_ADVICE));
        }
        Set<Integer> visible = groups.visible(snapshot);
        Map<Integer, Group> broadcasts = groups.broadcasts();
        Evidence hidden = Evidence.missing(
                "in a partition whose groups the subnet administrator hides from this host",
                Groups.HIDDEN_ADVICE + " If tenants must stay hidden, add --skip multicast.");
        return Coverage.ofPorts(hosts(snapshot), host -> {
            Set<Integer> own = partitions(host, snapshot);
            if (Groups.keys(host, snapshot).isEmpty()) {
                return Evidence.missing("its partition table was not read", "Scan again.");
            }
            if (isCrippled(host, snapshot.fabric())) {
                return Evidence.exempt("its link is slower than 4xSDR, which is a fault of the link");
            }
            if (own.stream()
                    .map(broadcasts::get)
                    .anyMatch(group -> group != null && !group.canJudge(host, snapshot.fabric()))) {
                return Evidence.missing("its rate or MTU, or that of its broadcast group, is not known", "");
            }
            return visible.containsAll(own) ? Evidence.JUDGED : hidden;
        });
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Groups groups = snapshot.get(Groups.class).orElseThrow();
        List<Port> hosts = hosts(snapshot);
        Map<Integer, List<Port>> members = new TreeMap<>();
        hosts.forEach(host -> partitions(host, snapshot)
                .forEach(number -> members.computeIfAbsent(number, unused -> new ArrayList<>())
                        .add(host)));
        Set<Integer> visible = groups.visible(snapshot);
        Map<Integer, Group> broadcasts = groups.broadcasts();
        List<Finding> findings = new ArrayList<>();
        broadcasts.forEach((number, group) ->
                findings.addAll(refused(group, members.getOrDefault(number, List.of()), snapshot.fabric())));
        findings.addAll(leftOut(groups, hosts, snapshot));
        scarceLids(groups, !visible.containsAll(members.keySet()), snapshot.fabric())
                .ifPresent(findings::add);
        List<String> without = members.keySet().stream()
                .filter(number -> visible.contains(number) && !broadcasts.containsKey(number))
                .map(Partitions::name)
                .toList();
        if (!without.isEmpty()) {
            findings.add(new Finding(
                    Severity.INFO,
                    "There is no IPoIB broadcast group in partition " + Text.some(without),
                    "RDMA does not need one. If hosts are to use IPoIB there, add the flag ipoib to that partition in partitions.conf.",
                    List.of()));
        }
        return findings;
    }

    /** One finding for all members with the same shortfall. */
    private static List<Finding> refused(Group group, List<Port> members, Fabric fabric) {
        Map<String, List<Port>> byFault = new TreeMap<>();
        members.stream()
                .filter(host -> !isCrippled(host, fabric))
                .forEach(host -> group.refusal(host, fabric)
                        .ifPresent(fault -> byFault.computeIfAbsent(fault, unused -> new ArrayList<>())
                                .add(host)));
        return byFault.entrySet().stream()
                .map(each -> new Finding(
                                Severity.WARNING,
                                Text.some(each.getValue()) + ": cannot join " + group + ", which needs "
                                        + group.demands() + "; the link " + each.getKey(),
                                group.advice(),
                                each.getValue().stream().map(Port::id).toList())
                        .about(Partitions.name(group.partition())))
                .toList();
    }

    /** Only the last hop: the check of the routes judges the trees between the switches. */
    private List<Finding> leftOut(Groups groups, List<Port> hosts, Snapshot snapshot) {
        Map<Guid, Port> byGuid =
                hosts.stream().collect(Collectors.toMap(Port::guid, host -> host, (first, other) -> first));
        Map<Port, List<String>> missed = new LinkedHashMap<>();
        for (Group group : groups.all()) {
            // A lone member gets no tree.
            for (Guid guid : group.receivers().size() > 1 ? group.receivers() : List.<Guid>of()) {
                Port host = byGuid.get(guid);
                Port edge = host == null ? null : host.peer();
                if (edge != null && paths.withholds(edge, group.mlid(), snapshot)) {
                    missed.computeIfAbsent(edge, unused -> new ArrayList<>())
                            .add("0x" + Integer.toHexString(group.mlid()));
                }
            }
        }
        return missed.entrySet().stream()
                .map(
                        each -> Finding.on(
                                requireNonNull(Link.of(each.getKey())),
                                Severity.WARNING,
                                "the host has joined multicast " + Text.some(each.getValue())
                                        + ", but the switch does not forward that to it",
                                "Run again, since it may have joined just now. If this stays, have the subnet manager sweep again (kill -HUP to OpenSM)."))
                .toList();
    }

    /** The switch with the smallest table sets the limit. Hidden groups show only in how far the tables are filled. */
    private static Optional<Finding> scarceLids(Groups groups, boolean someAreHidden, Fabric fabric) {
        List<Data<SwitchInfo>> switches = fabric.nodes().stream()
                .flatMap(node -> Stream.ofNullable(node.switchInfo()))
                .filter(info -> info.get(SwitchInfo.MULTICAST_FDB_CAP) > 0)
                .toList();
        if (switches.isEmpty() || !groups.failure().isEmpty()) {
            return Optional.empty();
        }
        int room = switches.stream()
                .mapToInt(info -> info.getInt(SwitchInfo.MULTICAST_FDB_CAP))
                .min()
                .orElseThrow();
        int top = switches.stream()
                .mapToInt(info -> info.getInt(SwitchInfo.MULTICAST_FDB_TOP))
                .max()
                .orElseThrow();
        long seen = groups.all().stream().mapToInt(Group::mlid).distinct().count();
        boolean isSure = seen >= NEARLY_ALL * room;
        long used = isSure || !someAreHidden ? seen : Math.min(room, top - MftRecord.FIRST_MLID + 1);
        return used < NEARLY_ALL * room
                ? Optional.empty()
                : Optional.of(new Finding(
                        isSure ? Severity.WARNING : Severity.INFO,
                        (isSure ? "" : "With the groups that are hidden from this host, up to ") + used + " of " + room
                                + " multicast LIDs are in use",
                        "When none is left, no new group can be made. IPv6 takes one for each host, unless OpenSM has consolidate_ipv6_snm_req.",
                        List.of()));
    }

    private static boolean isCrippled(Port host, Fabric fabric) {
        return Group.gbps(host, fabric) > 0 && Group.gbps(host, fabric) < SLOWEST_SOUND_GBPS;
    }

    private static Set<Integer> partitions(Port host, Snapshot snapshot) {
        return Partitions.numbers(Groups.keys(host, snapshot).orElse(Set.of()));
    }

    private static List<Port> hosts(Snapshot snapshot) {
        return Planes.of(snapshot.fabric()).merged().nodes().stream()
                .filter(HostName::isHost)
                .flatMap(node -> node.ports().stream())
                .filter(Port::isActive)
                .toList();
    }
}
