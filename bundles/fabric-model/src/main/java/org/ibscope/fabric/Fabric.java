package org.ibscope.fabric;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Nodes and the cables between them, from a scan or a file. Make one with {@link FabricBuilder}. */
public final class Fabric {

    private final Map<Guid, Node> byGuid;
    private final List<Node> nodes;
    private final @Nullable PortId origin;
    private final List<Gap> gaps;

    /** These three are worked out at first use. Threads that race for them come to the same. */
    volatile @Nullable DirectedRoutes routes;

    volatile @Nullable Planes planes;

    private volatile @Nullable List<Link> links;

    Fabric(Map<Guid, Node> byGuid, @Nullable PortId origin, List<Gap> gaps) {
        this.byGuid = byGuid;
        this.nodes = List.copyOf(byGuid.values());
        this.origin = origin;
        this.gaps = List.copyOf(gaps);
        Map<String, Node> byName = new HashMap<>();
        for (Node node : nodes) {
            Node namesake = byName.putIfAbsent(node.name(), node);
            if (namesake != null) {
                namesake.sharesName = true;
                node.sharesName = true;
            }
        }
        shortenNames();
    }

    private void shortenNames() {
        Map<String, List<Node>> managed = new HashMap<>();
        nodes.forEach(node -> NodeNameIndex.systemName(node.description())
                .ifPresent(name -> managed.computeIfAbsent(NodeNameIndex.fold(name), unused -> new ArrayList<>())
                        .add(node)));
        if (!managed.isEmpty()) {
            // A host's name is the first word of its description, with or without the domain.
            nodes.forEach(node -> managed.remove(node.name().split("[ .]", 2)[0].toLowerCase(Locale.ROOT)));
            managed.values().stream()
                    .filter(same -> same.size() == 1)
                    .map(same -> same.get(0))
                    .forEach(node -> node.shortName =
                            NodeNameIndex.systemName(node.description()).orElseThrow());
        }
    }

    /** In the file's order; from a scan, farthest first, as ibnetdiscover lists them. */
    public List<Node> nodes() {
        return nodes;
    }

    public List<Node> nodes(NodeType type) {
        return nodes.stream().filter(node -> node.type() == type).toList();
    }

    public @Nullable Node node(Guid guid) {
        return byGuid.get(guid);
    }

    public @Nullable Port port(PortId id) {
        Node node = byGuid.get(id.node());
        return node == null ? null : node.port(id.port());
    }

    /** Whether a port with this GUID is in it. */
    public boolean hasPort(Guid guid) {
        return nodes.stream()
                .flatMap(node -> node.endPorts().stream())
                .anyMatch(port -> port.guid().equals(guid));
    }

    /** Two scans that do are of one subnet. */
    public boolean sharesSwitchWith(Fabric other) {
        return nodes.stream().anyMatch(node -> node.isSwitch() && other.node(node.guid()) != null);
    }

    /** Each cable once. */
    public List<Link> links() {
        List<Link> known = links;
        if (known == null) {
            List<Link> cables = new ArrayList<>();
            for (Node node : nodes) {
                for (Port port : node.ports()) {
                    Link link = Link.of(port);
                    if (link != null && link.a().equals(port)) {
                        cables.add(link);
                    }
                }
            }
            known = List.copyOf(cables);
            links = known;
        }
        return known;
    }

    /** The port from which it was scanned, or null if that is not known. */
    public @Nullable Port origin() {
        return origin == null ? null : port(origin);
    }

    /** What could not be read. */
    public List<Gap> gaps() {
        return gaps;
    }

    public boolean complete() {
        return gaps.isEmpty();
    }

    /** "2 switches, 13 CAs, 16 cables", and routers if there are any. */
    public String census() {
        int routers = nodes(NodeType.ROUTER).size();
        return Text.count(nodes(NodeType.SWITCH).size(), "switch") + ", "
                + Text.count(nodes(NodeType.CA).size(), "CA") + ", "
                + (routers == 0 ? "" : Text.count(routers, "router") + ", ") + Text.count(links().size(), "cable");
    }

    /** A line for each gap. */
    public List<String> describeGaps() {
        return gaps.stream().map(this::describe).toList();
    }

    /** A gap in one line, with its first few ports named. */
    public String describe(Gap gap) {
        String names = Text.some(gap.ports().stream().map(this::name).toList());
        return names + (names.isEmpty() ? "" : ": ") + gap.problem();
    }

    /** "leaf0 port 4", or "leaf0" for port 0. */
    public String name(PortId id) {
        Node node = node(id.node());
        return (node == null ? id.node().toString() : node.toString()) + (id.port() == 0 ? "" : " port " + id.port());
    }

    /** A gap as JSON output gives it. */
    public Json json(Gap gap) {
        return Json.object()
                .put("message", describe(gap))
                .put("advice", gap.advice())
                .put("ports", gap.ports().stream().map(this::json));
    }

    /** A port as JSON output names it. */
    public Json json(PortId id) {
        Node node = node(id.node());
        return Json.object()
                .put("guid", id.node())
                .put("port", id.port())
                .put("description", node == null ? null : node.description());
    }

    /** The same fabric, with the map's names as descriptions. */
    public Fabric withNames(NodeNames names) {
        if (names.equals(NodeNames.NONE)) {
            return this;
        }
        return copy(node -> true, port -> true, node -> names.name(node.guid(), node.description()));
    }

    /** A part of the fabric. A cable stays if both its nodes and both its ports do; a switch keeps its port 0. */
    public Fabric part(Predicate<Node> keepsNode, Predicate<Port> keepsPort) {
        return copy(keepsNode, keepsPort, Node::description);
    }

    /** The same nodes and cables, with only some of the gaps. */
    public Fabric withGaps(Predicate<Gap> keeps) {
        return new Fabric(byGuid, origin, gaps.stream().filter(keeps).toList());
    }

    private Fabric copy(Predicate<Node> keepsNode, Predicate<Port> keepsPort, Function<Node, String> description) {
        Map<Guid, Node> copies = new LinkedHashMap<>();
        for (Node node : nodes.stream().filter(keepsNode).toList()) {
            Node copy = new Node(node.info(), description.apply(node), node.switchInfo());
            for (Port port : node.ports) {
                if (port != null && (port.number() == 0 || keepsPort.test(port))) {
                    copy.ports[port.number()] = port.copy(copy, port.number(), port);
                }
            }
            copies.put(node.guid(), copy);
        }
        for (Link link : links()) {
            Port a = copyOf(link.a(), copies);
            Port b = copyOf(link.b(), copies);
            if (a != null && b != null) {
                a.join(b);
            }
        }
        return new Fabric(copies, origin, gaps);
    }

    private static @Nullable Port copyOf(Port port, Map<Guid, Node> copies) {
        Node copy = copies.get(port.node().guid());
        return copy == null ? null : copy.port(port.number());
    }
}
