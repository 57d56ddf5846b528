package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostList;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds hosts that have fewer adapters than the hosts that are named and cabled like them. It needs no plan. */
@Component
@Finds(kind = Finds.Kind.HOST, harm = Finds.Harm.LINK_DOWN, onHost = false)
public final class MissingAdapterCheck implements Check {
    private static final Evidence NO_PEERS = Evidence.exempt("too few similar hosts to compare with");
    private static final Evidence DISABLED = Evidence.exempt("the port for an adapter that it lacks is disabled");

    @Override
    public String id() {
        return "missing-adapter";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return CabledHost.all(Planes.of(snapshot.fabric()).merged()).isEmpty()
                ? Optional.of("no host has several named adapters")
                : Optional.empty();
    }

    /** A host with no finding is judged if two others are like it, since it takes two to show what it should have. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        KnownCauses causes = new KnownCauses(snapshot);
        Optional<Evidence> obstacle = KnownCauses.obstacle(snapshot);
        List<CabledHost> hosts = CabledHost.all(fabric);
        Map<Object, Long> kinds =
                hosts.stream().collect(Collectors.groupingBy(CabledHost::kind, Collectors.counting()));
        Map<CabledHost, Evidence> ofShort = new HashMap<>();
        ShortHosts.among(hosts).forEach(found -> ofShort.put(found.host(), evidence(found, fabric, causes)));
        Coverage.Builder coverage = new Coverage.Builder("host");
        hosts.forEach(host -> coverage.add(
                host.anchor(),
                obstacle.orElse(ofShort.getOrDefault(
                        host, kinds.getOrDefault(host.kind(), 0L) >= Leaves.PATTERN ? Evidence.JUDGED : NO_PEERS))));
        UnknownPeers.addHosts(coverage, fabric, causes);
        return coverage.build();
    }

    private static Evidence evidence(ShortHosts.ShortHost found, Fabric fabric, KnownCauses causes) {
        return MissingAdapter.of(found).stream()
                .map(adapter -> excuse(adapter, fabric, causes).orElse(Evidence.JUDGED))
                .reduce(Evidence::and)
                .orElse(Evidence.JUDGED);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        if (KnownCauses.obstacle(snapshot).isPresent()) {
            return List.of();
        }

        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        KnownCauses causes = new KnownCauses(snapshot);
        Map<List<?>, List<ShortHosts.ShortHost>> withoutLeaf = new LinkedHashMap<>();
        List<Finding> singles = new ArrayList<>();
        for (ShortHosts.ShortHost found : ShortHosts.among(CabledHost.all(fabric))) {
            List<MissingAdapter> missing = MissingAdapter.of(found).stream()
                    .filter(adapter -> excuse(adapter, fabric, causes).isEmpty())
                    .toList();
            if (!missing.isEmpty() && found.lacksLeaf()) {
                withoutLeaf
                        .computeIfAbsent(
                                List.of(found.host().leaves(), found.host().rails()), unused -> new ArrayList<>())
                        .add(found);
            } else if (!missing.isEmpty()) {
                singles.add(single(found, missing));
            }
        }
        return Stream.concat(
                        withoutLeaf.values().stream().flatMap(hosts -> absentLeaf(hosts, fabric).stream()),
                        singles.stream())
                .toList();
    }

    /** Why an adapter that is not in sight is no finding of this check. */
    private static Optional<Evidence> excuse(MissingAdapter adapter, Fabric fabric, KnownCauses causes) {
        Node leaf = adapter.leaf();
        List<PortId> places = adapter.place()
                .map(List::of)
                .orElseGet(() -> leaf == null
                        ? List.of()
                        : IntStream.rangeClosed(1, leaf.portCount())
                                .mapToObj(number -> new PortId(leaf.guid(), number))
                                .toList());
        if (causes.explains(adapter.host()) || (adapter.place().isPresent() && causes.differsFromPlan(places.get(0)))) {
            return Optional.of(KnownCauses.LEFT_TO_PLAN);
        }
        if (leaf == null ? !fabric.complete() : places.stream().anyMatch(causes::isUnread)) {
            return Optional.of(KnownCauses.UNREAD);
        }
        return places.stream().anyMatch(causes::isDisabled) ? Optional.of(DISABLED) : Optional.empty();
    }

    private static Finding single(ShortHosts.ShortHost found, List<MissingAdapter> missing) {
        CabledHost host = found.host();
        Map<PortId, FarEnd> places = new LinkedHashMap<>();
        missing.forEach(adapter -> adapter.place().ifPresent(port -> places.put(port, adapter.farEnd())));
        return new Finding(
                        Severity.WARNING,
                        host.name() + " lacks "
                                + missing.stream().map(String::valueOf).collect(Collectors.joining("; and "))
                                + ". " + Text.count(found.like(), "similar host") + " have " + found.usual()
                                + " adapter cables each",
                        "Run ibstat on the host. If the adapter is listed, reseat its cable at both ends, and replace the cable if that does not help. If it is not listed, check the adapter with lspci and dmesg.",
                        places.isEmpty() ? List.of(host.anchor()) : List.copyOf(places.keySet()))
                .expecting(places)
                .withActions(missing.stream().map(MissingAdapter::action).toList());
    }

    private static String names(List<MissingAdapter> missing) {
        return Text.all(missing.stream().map(MissingAdapter::adapter).toList());
    }

    /** Empty if a leaf is there whose ports for these hosts are disabled. */
    private static Optional<Finding> absentLeaf(List<ShortHosts.ShortHost> found, Fabric fabric) {
        Tiers tiers = Tiers.of(fabric);
        ShortHosts.ShortHost first = found.get(0);
        Set<Node> spines = first.host().leaves().stream()
                .flatMap(MissingAdapterCheck::neighbours)
                .collect(Collectors.toSet());
        List<Node> bare = fabric.nodes(NodeType.SWITCH).stream()
                .filter(node -> tiers.tier(node) == 0
                        && Leaves.hosts(node) == 0
                        && neighbours(node).anyMatch(spines::contains))
                .toList();
        List<CabledHost> hosts = found.stream().map(ShortHosts.ShortHost::host).toList();
        if (bare.stream()
                .anyMatch(leaf -> hosts.stream()
                        .map(host -> leaf.port(host.seats().get(0).port().number()))
                        .allMatch(port -> port != null && port.isDisabled()))) {
            return Optional.empty();
        }
        String lacking = names(MissingAdapter.of(first));
        boolean isThere = !bare.isEmpty() && first.situation() != ShortHosts.Situation.LEAF_LEFT_GAP;
        return Optional.of(
                new Finding(
                                Severity.WARNING,
                                (isThere
                                                ? "A leaf is absent, or has no hosts (" + Text.some(bare) + ")"
                                                : first.leavesLacking() > 1
                                                        ? first.leavesLacking() + " leaves are absent"
                                                        : "A leaf is absent")
                                        + ": " + Text.count(hosts.size(), "host") + " all lack "
                                        + lacking
                                        + ". They are "
                                        + HostList.compress(hosts.stream()
                                                .map(CabledHost::name)
                                                .toList())
                                        + ", and their other adapters are on "
                                        + Text.some(first.host().seats().stream()
                                                .map(CabledHost.Seat::leaf)
                                                .distinct()
                                                .toList()),
                                "Find the switch that these adapters are cabled to. Check that it has power, and that its "
                                        + (isThere ? "cables" : "uplinks") + " are plugged in and enabled.",
                                hosts.stream().map(CabledHost::anchor).toList())
                        .withActions(
                                List.of(
                                        new Finding.Action(
                                                hosts.get(0).anchor(),
                                                "On " + hosts.get(0).name() + ", follow the cable of "
                                                        + lacking
                                                        + " to its switch, and check that the switch has power and its uplinks are plugged in."))));
    }

    private static Stream<Node> neighbours(Node node) {
        return node.ports().stream()
                .filter(port -> port.peer() != null)
                .map(Leaves::farNode)
                .filter(Node::isSwitch);
    }
}
