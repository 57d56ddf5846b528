package org.ibscope.counters.internal;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.diags.LinkText;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** What ibqueryerrors prints. */
record ErrorReport(Fabric fabric, List<NodeErrors> nodes, ErrorRules rules, boolean trafficOnly) {
    long badPorts() {
        return trafficOnly
                ? 0
                : nodes.stream()
                        .flatMap(node -> node.counts().keySet().stream())
                        .filter(number -> number != PortCounters.ALL_PORTS)
                        .count();
    }

    private long badNodes() {
        return trafficOnly
                ? 0
                : nodes.stream().filter(node -> !node.counts().isEmpty()).count();
    }

    private int sum(ToIntFunction<NodeErrors> figure) {
        return nodes.stream().mapToInt(figure).sum();
    }

    /** One for each node with ports that could not be read. */
    List<Gap> gaps() {
        return nodes.stream()
                .filter(node -> !node.unread().isEmpty())
                .map(node -> new Gap(
                        node.unread().keySet().stream()
                                .map(number -> new PortId(node.node().guid(), number))
                                .toList(),
                        "the counters could not be read ("
                                + node.unread().values().iterator().next() + ")",
                        "Run ibscope check."))
                .toList();
    }

    /** @param links null unless each port's link is to be described */
    void print(NodeNames names, @Nullable LinkText links, PrintWriter out) {
        StringBuilder line = new StringBuilder();
        for (NodeErrors each : nodes) {
            Node node = each.node();
            String name = '"' + names.asciiName(node.guid(), node.description()) + "\"\n";
            if (!each.counts().isEmpty()) {
                out.print(
                        trafficOnly
                                ? "Data Counters for " + hex(node.guid()) + " " + name
                                : "Errors for "
                                        + (node.isSwitch()
                                                ? hex(each.ports().get(0).guid()) + " "
                                                : "") + name);
            }
            each.counts().forEach((number, counts) -> {
                Port port = number == PortCounters.ALL_PORTS ? null : node.port(number);
                if (port != null || node.isSwitch()) {
                    line.setLength(0);
                    line.append("   GUID ")
                            .append(hex(
                                    trafficOnly
                                            ? node.guid()
                                            : (port == null ? each.ports().get(0) : port).guid()))
                            .append(" port ")
                            .append(port == null ? "ALL" : number)
                            .append(':');
                    for (Count count : counts) {
                        count.appendTo(line);
                    }
                    out.append(line.append('\n'));
                }
                if (port != null && links != null) {
                    out.printf(
                            "       Link info: %6s%s ==%s==>  %s\n",
                            port.lid(), links.number(port), links.state(port), links.farEnd(port, true));
                }
            });
        }
        out.print("\n## Summary: " + nodes.size() + " nodes checked, " + badNodes() + " bad nodes found\n");
        out.print("##          " + sum(NodeErrors::portsChecked) + " ports checked, " + badPorts()
                + " ports have errors beyond threshold\n");
        out.print("## Thresholds: " + rules.thresholdText() + "\n");
        int failures = sum(node -> node.reading().failedQueries);
        out.print(failures == 0 ? "" : "##          " + failures + " PMA query failures\n");
        out.print("## Suppressed:"
                + rules.suppressed().stream().map(counter -> " " + counter).collect(Collectors.joining()) + "\n");
    }

    private static String hex(Guid guid) {
        return "0x" + Long.toHexString(guid.value());
    }

    Json json(NodeNames names) {
        Fabric named = fabric.withNames(names);
        List<Gap> unread =
                Stream.concat(fabric.gaps().stream(), gaps().stream()).toList();
        return Json.report()
                .put("complete", unread.isEmpty())
                .put("unread", unread.stream().map(named::json))
                .put("nodesChecked", nodes.size())
                .put("portsChecked", sum(NodeErrors::portsChecked))
                .put("badNodes", badNodes())
                .put("badPorts", badPorts())
                .put(
                        "ports",
                        nodes.stream()
                                .flatMap(node -> node.ports().stream()
                                        .filter(port -> node.counts().containsKey(port.number()))
                                        .map(port -> {
                                            Json counters = Json.object();
                                            requireNonNull(node.counts().get(port.number()))
                                                    .forEach(count -> counters.put(
                                                            count.field().name(),
                                                            Long.toUnsignedString(count.value())));
                                            Port peer = port.peer();
                                            return named.json(port.id())
                                                    .put("peer", peer == null ? null : named.json(peer.id()))
                                                    .put("counters", counters);
                                        })));
    }
}
