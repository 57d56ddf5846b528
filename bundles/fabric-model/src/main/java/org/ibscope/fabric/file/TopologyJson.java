package org.ibscope.fabric.file;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code topology --json}, written and read. */
public final class TopologyJson {
    private TopologyJson() {}

    /** The whole of {@code topology --json}. */
    public static Json of(Fabric fabric) {
        Port origin = fabric.origin();
        return report(fabric)
                .put("origin", origin == null ? null : fabric.json(origin.id()))
                .put("nodes", fabric.nodes().stream().map(TopologyJson::node))
                .put(
                        "links",
                        fabric.links().stream()
                                .map(link -> rate(
                                        Json.object().put("a", end(link.a())).put("b", end(link.b())), link.rate())));
    }

    /** The members that every report of a fabric begins with. */
    public static Json report(Fabric fabric) {
        return Json.report()
                .put("complete", fabric.complete())
                .put("unread", fabric.gaps().stream().map(fabric::json));
    }

    /** A node, without its ports. */
    public static Json node(Node node) {
        Data<NodeInfo> info = node.info();
        Port management = node.port(0);
        Function<Field<NodeInfo>, @Nullable String> known = field -> info.get(field) == 0 ? null : info.text(field);
        return Json.object()
                .put("guid", node.guid())
                .put("type", node.type())
                .put("description", node.description())
                .put("portCount", node.portCount())
                .put("lid", management == null ? null : lid(management))
                .put("systemGuid", known.apply(NodeInfo.SYSTEM_GUID))
                .put("vendorId", known.apply(NodeInfo.VENDOR_ID))
                .put("deviceId", known.apply(NodeInfo.DEVICE_ID));
    }

    /** A cable's end. */
    public static Json end(Port port) {
        return Json.object()
                .put("guid", port.node().guid())
                .put("port", port.number())
                .put("description", port.node().description())
                .put("portGuid", port.guid())
                .put("lid", lid(port))
                .put("lmc", port.lmc());
    }

    /** Null if it has no valid one. */
    public static @Nullable Integer lid(Port port) {
        return port.lid().isUnicast() ? port.lid().value() : null;
    }

    /** Adds the width and the speed. */
    public static Json rate(Json json, @Nullable LinkRate rate) {
        return json.put("width", rate == null ? null : rate.widthText())
                .put("speed", rate == null ? null : rate.speedText());
    }

    static Fabric read(JsonInput root) {
        if (root.get("nodes").optional().isEmpty()
                || root.get("links").optional().isEmpty()) {
            throw root.problem("not a topology: this JSON is neither a snapshot nor the output of topology --json");
        }
        FabricBuilder fabric = new FabricBuilder();
        Map<Guid, FabricBuilder.NodeBuilder> nodes = new HashMap<>();
        root.get("nodes")
                .items()
                .forEach(node -> nodes.put(node.get("guid").text(Guid::parse), node.here(() -> addNode(fabric, node))));
        root.get("links").items().forEach(link -> {
            link.here(() -> fabric.connect(Saved.portId(link.get("a")), Saved.portId(link.get("b"))));
            String rate = Stream.of("width", "speed")
                    .map(name -> link.get(name).optional().map(JsonInput::text).orElse("?"))
                    .collect(Collectors.joining());
            for (JsonInput end : List.of(link.get("a"), link.get("b"))) {
                PortId id = Saved.portId(end);
                FabricBuilder.NodeBuilder node = requireNonNull(nodes.get(id.node()));
                node.port(id.port()).rate(rate.contains("?") ? null : link.here(() -> LinkRate.parse(rate)));
                node.endPort(id.port())
                        .guid(end.get("portGuid").text(Guid::parse))
                        .lid(lid(end), end.get("lmc").number(7));
            }
        });
        root.get("origin").optional().map(Saved::portId).ifPresent(fabric::origin);
        root.get("unread")
                .items()
                .forEach(gap -> fabric.gap(new Gap(
                        List.of(), gap.get("message").text(), gap.get("advice").text())));
        return fabric.build();
    }

    private static FabricBuilder.NodeBuilder addNode(FabricBuilder fabric, JsonInput saved) {
        NodeType type = saved.get("type").text(name -> NodeType.valueOf(name.toUpperCase(Locale.ROOT)));
        Data.Builder<NodeInfo> info = NodeInfo.LAYOUT
                .builder()
                .set(NodeInfo.NODE_TYPE, type.code())
                .set(NodeInfo.NUM_PORTS, saved.get("portCount").number(255));
        BiConsumer<String, Field<NodeInfo>> take = (name, field) -> saved.get(name)
                .optional()
                .ifPresent(value -> info.set(field, value.text(text -> Numbers.parse(name, text))));
        take.accept("guid", NodeInfo.GUID);
        take.accept("guid", NodeInfo.PORT_GUID);
        take.accept("systemGuid", NodeInfo.SYSTEM_GUID);
        take.accept("vendorId", NodeInfo.VENDOR_ID);
        take.accept("deviceId", NodeInfo.DEVICE_ID);
        FabricBuilder.NodeBuilder node =
                fabric.node(info.build()).description(saved.get("description").text());
        if (type == NodeType.SWITCH) {
            node.port(0).lid(lid(saved), 0);
        }
        return node;
    }

    private static Lid lid(JsonInput saved) {
        return new Lid(
                saved.get("lid").optional().map(lid -> lid.number(0xffff)).orElse(0));
    }
}
