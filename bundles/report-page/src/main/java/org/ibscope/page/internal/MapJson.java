package org.ibscope.page.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** A fabric as the page's script reads it. A cable is an array, since a large fabric has many thousands. */
public final class MapJson {
    private MapJson() {}

    public static Json of(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        PortLabels labels = PortLabels.of(snapshot);
        // Switches of one model share a list of labels.
        Map<List<String>, Integer> panels = new LinkedHashMap<>();
        Tiers tiers = Tiers.of(fabric);
        Map<Node, Integer> places = new HashMap<>();
        fabric.nodes().forEach(node -> places.put(node, places.size()));
        Set<PortId> unread =
                fabric.gaps().stream().flatMap(gap -> gap.ports().stream()).collect(Collectors.toSet());
        return Json.report()
                .put(
                        "nodes",
                        fabric.nodes().stream()
                                .map(node -> node(node, tiers)
                                        .put("uncabled", uncabled(node, unread))
                                        .put(
                                                "panel",
                                                panels.computeIfAbsent(panel(node, labels), unused -> panels.size())))
                                .toList())
                .put("panels", panels.keySet())
                .put("unseen", unseen(new UnseenNodes(snapshot), tiers))
                .put("out", outOfUse(snapshot))
                .put(
                        "cables",
                        fabric.links().stream()
                                .map(link -> Arrays.<@Nullable Object>asList(
                                        places.get(link.a().node()),
                                        link.a().number(),
                                        places.get(link.b().node()),
                                        link.b().number(),
                                        link.rate()))
                                .toList());
    }

    /** The cables that are isolated, and then those that serve has seen go down. An isolated one's far end may be unknown. */
    private static List<Json> outOfUse(Snapshot snapshot) {
        Stream<Json> isolated =
                IsolatedCables.of(snapshot).cables().stream().map(cable -> outOfUse("isolated", cable.ends()));
        Stream<Json> down = snapshot.get(CableHistory.class).stream()
                .flatMap(history -> history.absent().stream())
                .filter(cable -> cable.isDownIn(snapshot.fabric()))
                .map(cable -> outOfUse("down", cable.ends().stream().map(CableHistory.End::id)));
        return Stream.concat(isolated, down).toList();
    }

    private static Json outOfUse(String why, Stream<PortId> ends) {
        return Json.object()
                .put("why", why)
                .put(
                        "ends",
                        ends.map(end -> Json.object().put("guid", end.node()).put("port", end.port()))
                                .toList());
    }

    private static Json node(Node node, Tiers tiers) {
        Json json = Json.object()
                .put("guid", node.guid())
                .put("name", node.shortName())
                .put("description", node.name().equals(node.shortName()) ? null : node.name())
                .put("type", node.type())
                .put("portCount", node.portCount())
                .put("addresses", node.endPorts().stream().map(MapJson::address).toList())
                .put("states", states(node));
        return node.isSwitch()
                ? json.put("tier", tiers.tier(node))
                : json.put("aggregation", HostName.isAggregationNode(node))
                        .put("builtIn", node.isBuiltIn())
                        .put("host", HostName.of(node).map(HostName::host).orElse(null));
    }

    private static Json unseen(UnseenNodes unseen, Tiers seenTiers) {
        Map<String, Integer> tiers = unseen.tiers(seenTiers);
        return Json.object()
                .put(
                        "nodes",
                        unseen.nodes().stream()
                                .map(node -> Json.object()
                                        .put("guid", node.id())
                                        .put("name", node.name())
                                        .put("type", node.isSwitch() ? NodeType.SWITCH : NodeType.CA)
                                        .put("tier", tiers.getOrDefault(node.id(), 0)))
                                .toList())
                .put(
                        "cables",
                        unseen.cables().stream()
                                .map(cable -> List.<Object>of(
                                        UnseenNodes.id(cable.a()),
                                        cable.a().port(),
                                        UnseenNodes.id(cable.b()),
                                        cable.b().port()))
                                .toList());
    }

    /** By port number, why a port has no far end: disabled, up or unread. An empty port is left out. */
    private static Json uncabled(Node node, Set<PortId> unread) {
        Json reasons = Json.object();
        for (int number = 1; number <= node.portCount(); number++) {
            Port port = node.port(number);
            if (port == null || port.info() == null) {
                if ((port == null || port.peer() == null)
                        && (unread.contains(new PortId(node.guid(), number))
                                || unread.contains(new PortId(node.guid(), 0)))) {
                    reasons.put(String.valueOf(number), "unread");
                }
            } else if (port.peer() == null && (port.isDisabled() || port.hasLink())) {
                reasons.put(String.valueOf(number), port.isDisabled() ? "disabled" : "up");
            }
        }
        return reasons;
    }

    /** By port number from 1; empty text where the label is the number. */
    private static List<String> panel(Node node, PortLabels labels) {
        return IntStream.rangeClosed(1, node.portCount())
                .mapToObj(port -> labels.at(new PortId(node.guid(), port)).orElse(""))
                .toList();
    }

    private static Json address(Port port) {
        return Json.object()
                .put("port", port.number())
                .put("guid", port.guid())
                .put("lid", port.lid().isUnicast() ? port.lid().value() : null)
                .put("lmc", port.lmc());
    }

    /** By port number, where PortInfo was read. Of a port that is down, the physical state says more. */
    private static Json states(Node node) {
        Json states = Json.object();
        for (Port port : node.ports()) {
            Data<PortInfo> info = port.info();
            if (info != null) {
                states.put(
                        String.valueOf(port.number()),
                        info.text(
                                info.get(PortInfo.STATE) == PortInfo.DOWN ? PortInfo.PHYSICAL_STATE : PortInfo.STATE));
            }
        }
        return states;
    }
}
