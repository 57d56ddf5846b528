package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds hosts that have fewer adapters than the hosts that are named and cabled like them. It needs no plan. */
@Component
public final class MissingAdapterCheck implements Check {
    @Override
    public String id() {
        return "missing-adapter";
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return KnownCauses.obstacle(snapshot)
                .or(() -> Host.all(Planes.of(snapshot.fabric()).merged()).isEmpty()
                        ? Optional.of("no host has several named adapters")
                        : Optional.empty());
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        KnownCauses causes = new KnownCauses(snapshot);
        Map<List<?>, List<ShortHosts.ShortHost>> withoutLeaf = new LinkedHashMap<>();
        List<Finding> singles = new ArrayList<>();
        for (ShortHosts.ShortHost found : ShortHosts.among(Host.all(fabric))) {
            List<MissingAdapter> missing = MissingAdapter.of(found).stream()
                    .filter(adapter -> !isExplained(adapter, fabric, causes))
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

    private static boolean isExplained(MissingAdapter adapter, Fabric fabric, KnownCauses causes) {
        Node leaf = adapter.leaf();
        return causes.explains(adapter.host())
                || adapter.place()
                        .map(causes::explains)
                        .orElseGet(() -> leaf == null
                                ? !fabric.complete()
                                : leaf.ports().stream().map(Port::id).anyMatch(causes::explains));
    }

    private static Finding single(ShortHosts.ShortHost found, List<MissingAdapter> missing) {
        Host host = found.host();
        Map<PortId, FarEnd> places = new LinkedHashMap<>();
        missing.forEach(adapter -> adapter.place().ifPresent(port -> places.put(port, adapter.farEnd())));
        return new Finding(
                        Severity.WARNING,
                        host.name() + " lacks "
                                + missing.stream().map(String::valueOf).collect(Collectors.joining("; and "))
                                + ". " + Text.count(found.like(), "similar host") + " have " + found.usual()
                                + " adapter cables each",
                        "Run ibstat on the host. If the adapter is listed, reseat its cable at both ends, and replace the cable if that does not help. If it is not listed, check the adapter with lspci and dmesg.",
                        places.isEmpty() ? List.of(anchor(host)) : List.copyOf(places.keySet()))
                .expecting(places)
                .withAction(
                        places.isEmpty()
                                ? "On " + host.name() + ", reseat the cable of " + names(missing)
                                        + " at both ends, and replace it if the link stays down."
                                : "Plug in or reseat {} at both ends, and replace it if the link stays down.");
    }

    private static String names(List<MissingAdapter> missing) {
        return Text.all(missing.stream().map(MissingAdapter::adapter).toList());
    }

    /** Stands for a host where no port is known. */
    private static PortId anchor(Host host) {
        return new PortId(host.seats().get(0).adapter().node().guid(), 0);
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
        List<Host> hosts = found.stream().map(ShortHosts.ShortHost::host).toList();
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
                                        + HostList.compress(
                                                hosts.stream().map(Host::name).toList())
                                        + ", and their other adapters are on "
                                        + Text.some(first.host().seats().stream()
                                                .map(Host.Seat::leaf)
                                                .distinct()
                                                .toList()),
                                "Find the switch that these adapters are cabled to. Check that it has power, and that its "
                                        + (isThere ? "cables" : "uplinks") + " are plugged in and enabled.",
                                hosts.stream().map(MissingAdapterCheck::anchor).toList())
                        .withActions(
                                List.of(
                                        new Finding.Action(
                                                anchor(hosts.get(0)),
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
