package org.ibscope.discovery.internal.print;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ibscope.discovery.internal.chassis.Enclosures;
import org.ibscope.discovery.internal.scan.ScanPlan;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;

/** ibnetdiscover's outputs, and the lists of ibhosts and its kin. */
public final class NetDiscoverPrinter {
    /** The order in which the kinds of node are printed. */
    static final List<NodeType> TYPES = List.of(NodeType.SWITCH, NodeType.CA, NodeType.ROUTER);

    private final Fabric fabric;
    private final NodeNames names;
    private final PrintWriter out;
    private final NodePrinter plain;

    public NetDiscoverPrinter(Fabric fabric, NodeNames names, PrintWriter out) {
        this.fabric = fabric;
        this.names = names;
        this.out = out;
        plain = new NodePrinter(names, false, null);
    }

    /** As ibnetdiscover, with {@code notes} as further comment lines at the head. */
    public void topology(boolean full, boolean grouped, List<String> notes) {
        String now = DateTimeFormatter.ofPattern("EEE MMM ppd HH:mm:ss yyyy", Locale.US)
                .format(ZonedDateTime.now(ZoneId.systemDefault()));
        out.print("#\n# Topology file: generated on " + now + "\n#\n");
        notes.forEach(note -> out.print("# " + note + "\n"));
        Port origin = fabric.origin();
        if (origin != null) {
            out.print("# Initiated from node " + origin.node().guid().digits() + " port "
                    + origin.guid().digits() + "\n");
        }
        Enclosures enclosures = grouped ? new Enclosures(fabric) : null;
        NodePrinter printer = new NodePrinter(names, full, enclosures);
        if (enclosures != null) {
            enclosures.all().forEach(chassis -> chassis(chassis, printer));
            out.print("\nNon-Chassis Nodes\n");
        }
        for (NodeType type : TYPES) {
            section(
                    "",
                    fabric.nodes(type).stream().filter(node -> enclosures == null || enclosures.of(node) == null),
                    printer);
        }
    }

    private void chassis(Enclosures.Chassis chassis, NodePrinter printer) {
        out.print("\nChassis " + chassis.number()
                + (chassis.guid() == 0 ? "" : " (guid 0x" + Long.toHexString(chassis.guid()) + ")") + "\n");
        chassis.hostname().ifPresent(name -> out.print("Hostname: " + name + "\n"));
        section("\n# Spine Nodes", chassis.spines().stream(), printer);
        section("\n# Line Nodes", chassis.lines().stream(), printer);
        section("\n# Chassis Switches", chassis.others().stream().filter(Node::isSwitch), printer);
        section("\n# Chassis CAs", chassis.others().stream().filter(node -> !node.isSwitch()), printer);
    }

    private void section(String heading, Stream<Node> nodes, NodePrinter printer) {
        out.print(heading);
        nodes.forEach(node -> out.print(printer.record(node, "")));
    }

    /** As ibnetdiscover -l. */
    public void list(NodeType type) {
        for (Node node : fabric.nodes(type)) {
            out.printf(
                    "%s\t : %s ports %d devid 0x%x vendid 0x%x \"%s\"\n",
                    type == NodeType.ROUTER ? "Router" : NodePrinter.kind(node),
                    node.guid(),
                    node.portCount(),
                    node.info().get(NodeInfo.DEVICE_ID),
                    node.info().get(NodeInfo.VENDOR_ID),
                    plain.name(node));
        }
    }

    /** As ibhosts, ibswitches and ibrouters. */
    public void headers(NodeType type) {
        for (Node node : fabric.nodes(type)) {
            out.print(NodePrinter.kind(node) + "\t: " + node.guid() + " ports " + node.portCount() + " "
                    + plain.comment(node) + "\n");
        }
    }

    /** As ibnetdiscover -p. */
    public void ports() {
        for (Node node : fabric.nodes()) {
            List<Port> ports = node.ports();
            for (int i = ports.size() - 1; i >= 0; i--) {
                Port port = ports.get(i);
                Port peer = port.peer();
                out.print(end(port) + " " + NodePrinter.rate(port.rate(), " "));
                out.print(
                        peer == null
                                ? " ".repeat(36) + "'" + plain.name(node) + "'\n"
                                : " - " + end(peer) + " ( '" + plain.name(node) + "' - '" + plain.name(peer.node())
                                        + "' )\n");
            }
        }
    }

    private static String end(Port port) {
        String kind = switch (port.node().type()) {
            case SWITCH -> "SW";
            case CA -> "CA";
            case ROUTER -> "RT";
        };
        return String.format(Locale.ROOT, "%s %5d %2d %s", kind, port.lid().value(), port.number(), port.guid());
    }

    /** A line of ibnetdiscover -s. */
    public static String arrival(ScanPlan.Arrival arrival) {
        Data<NodeInfo> node = arrival.node();
        Data<PortInfo> port = arrival.port();
        long lid = port == null ? 0 : port.get(PortInfo.LID);
        return String.format(
                Locale.ROOT,
                "DR path slid 0; dlid 0; %s -> %s %s {%016x} portnum %d lid %d-%d \"%s\"\n",
                arrival.route(),
                arrival.isNew() ? "new" : "known",
                node.text(NodeInfo.NODE_TYPE),
                node.get(NodeInfo.GUID),
                node.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code() ? 0 : node.get(NodeInfo.LOCAL_PORT),
                lid,
                lid + (port == null ? 0 : (1 << port.getInt(PortInfo.LMC)) - 1),
                arrival.description());
    }
}
