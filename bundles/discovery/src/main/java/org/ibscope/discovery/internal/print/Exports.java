package org.ibscope.discovery.internal.print;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** A fabric for people and for other programs. */
public final class Exports {
    private Exports() {}

    /** Only the nodes of some types. */
    public static Json json(Fabric fabric, List<NodeType> types) {
        return TopologyJson.report(fabric)
                .put(
                        "nodes",
                        types.stream()
                                .flatMap(type -> fabric.nodes(type).stream())
                                .map(TopologyJson::node));
    }

    /** Some ports, with their states. */
    public static Json json(Fabric fabric, Stream<Port> ports) {
        return TopologyJson.report(fabric).put("ports", ports.map(port -> {
            Data<PortInfo> info = requireNonNull(port.info());
            Port peer = port.peer();
            return TopologyJson.rate(
                            TopologyJson.end(port)
                                    .put("state", info.text(PortInfo.STATE))
                                    .put("physicalState", info.text(PortInfo.PHYSICAL_STATE)),
                            info.get(PortInfo.STATE) == PortInfo.DOWN ? null : port.rate())
                    .put("peer", peer == null ? null : TopologyJson.end(peer));
        }));
    }

    public static void summary(Fabric fabric, PrintWriter out) {
        out.print(fabric.census() + (fabric.complete() ? "" : " (incomplete)") + "\n");
        Port origin = fabric.origin();
        if (origin != null) {
            out.print("Seen from " + origin + "\n");
        }
        tally(
                out,
                "Cables",
                fabric.links().stream()
                        .map(link -> Objects.toString(link.rate(), "unknown rate") + ", "
                                + link.a().node().type() + " to "
                                + link.b().node().type()));
        tally(
                out,
                "Nodes",
                fabric.nodes().stream()
                        .map(node -> node.type()
                                + (node.info().get(NodeInfo.VENDOR_ID) == 0
                                        ? ""
                                        : ", vendor " + node.info().text(NodeInfo.VENDOR_ID) + ", device "
                                                + node.info().text(NodeInfo.DEVICE_ID))));
    }

    private static void tally(PrintWriter out, String heading, Stream<String> kinds) {
        out.print("\n" + heading + ":\n");
        kinds.collect(Collectors.groupingBy(kind -> kind, TreeMap::new, Collectors.counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .forEach(kind -> out.format(Locale.ROOT, "%,8d  %s\n", kind.getValue(), kind.getKey()));
    }

    /** A row for each cable. */
    public static void csv(Fabric fabric, PrintWriter out) {
        out.print("a_guid,a_port,a_type,a_description,a_lid,b_guid,b_port,b_type,b_description,b_lid,width,speed\n");
        for (Link link : fabric.links()) {
            LinkRate rate = link.rate();
            link.ends()
                    .forEach(port -> out.print(Text.csvRow(
                                    port.node().guid(),
                                    port.number(),
                                    port.node().type(),
                                    port.node().description(),
                                    TopologyJson.lid(port))
                            + ","));
            out.print((rate == null ? "," : Text.csvRow(rate.widthText(), rate.speedText())) + "\n");
        }
    }

    /** A Graphviz graph with an edge for each cable. */
    public static void dot(Fabric fabric, PrintWriter out) {
        out.print("graph fabric {\n");
        for (Node node : fabric.nodes()) {
            String shape = switch (node.type()) {
                case SWITCH -> "box";
                case CA -> "ellipse";
                case ROUTER -> "diamond";
            };
            // Graphviz reads backslash escapes and HTML entities even within quotes.
            String label =
                    node.name().replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
            out.print("  \"" + node.guid() + "\" [label=\"" + label + "\", shape=" + shape + "];\n");
        }
        for (Link link : fabric.links()) {
            out.format(
                    Locale.ROOT,
                    "  \"%s\" -- \"%s\" [taillabel=\"%d\", headlabel=\"%d\", label=\"%s\"];\n",
                    link.a().node().guid(),
                    link.b().node().guid(),
                    link.a().number(),
                    link.b().number(),
                    Objects.toString(link.rate(), ""));
        }
        out.print("}\n");
    }
}
