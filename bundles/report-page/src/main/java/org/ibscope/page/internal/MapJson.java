package org.ibscope.page.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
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
        return Json.report()
                .put(
                        "nodes",
                        fabric.nodes().stream()
                                .map(node -> node(node, tiers)
                                        .put(
                                                "panel",
                                                panels.computeIfAbsent(panel(node, labels), unused -> panels.size())))
                                .toList())
                .put("panels", panels.keySet())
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

    private static Json node(Node node, Tiers tiers) {
        Json json = Json.object()
                .put("guid", node.guid())
                .put("name", node.shortName())
                .put("type", node.type())
                .put("portCount", node.portCount())
                .put("addresses", node.endPorts().stream().map(MapJson::address).toList())
                .put("states", states(node));
        return node.isSwitch()
                ? json.put("tier", tiers.tier(node))
                : json.put("aggregation", HostName.isAggregationNode(node));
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
