package org.ibscope.discovery.internal.print;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.ibscope.discovery.internal.chassis.Enclosures;
import org.ibscope.discovery.internal.chassis.Xsigo;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.jspecify.annotations.Nullable;

/** A node's lines in ibnetdiscover's topology format. Each method returns whole lines, behind a prefix. */
final class NodePrinter {
    private final NodeNames names;
    private final boolean full;
    private final @Nullable Enclosures grouping;

    /** A switch is named once for each of its cables. */
    private final Map<Node, Label> labels = new HashMap<>();

    private record Label(String id, String name) {}

    /** @param grouping null unless nodes are grouped by chassis */
    NodePrinter(NodeNames names, boolean full, @Nullable Enclosures grouping) {
        this.names = names;
        this.full = full;
        this.grouping = grouping;
    }

    static String kind(Node node) {
        return switch (node.type()) {
            case SWITCH -> "Switch";
            case CA -> "Ca";
            case ROUTER -> "Rt";
        };
    }

    /** "4x" and "HDR" with something between, and question marks for what is not known. */
    static String rate(@Nullable LinkRate rate, String between) {
        return Objects.toString(rate == null ? null : rate.width(), "??")
                + between
                + Objects.toString(rate == null ? null : rate.speed(), "???");
    }

    private static String id(Node node) {
        return switch (node.type()) {
                    case SWITCH -> "\"S-";
                    case CA -> "\"H-";
                    case ROUTER -> "\"R-";
                }
                + node.guid().digits()
                + '"';
    }

    private Label label(Node node) {
        Label label = labels.get(node);
        if (label == null) {
            label = new Label(id(node), names.asciiName(node.guid(), node.description()));
            labels.put(node, label);
        }
        return label;
    }

    private static String hex(long value) {
        return Long.toHexString(value);
    }

    String record(Node node, String prefix) {
        StringBuilder text = new StringBuilder(256 + 80 * node.portCount())
                .append(identity(node, prefix))
                .append(header(node, prefix));
        for (Port port : node.ports()) {
            appendPort(text, port, prefix);
        }
        return text.toString();
    }

    /** A blank line, then the lines from vendid= on. */
    String identity(Node node, String prefix) {
        Data<NodeInfo> info = node.info();
        String system = (info.get(NodeInfo.SYSTEM_GUID) == 0
                        ? ""
                        : prefix + "sysimgguid=0x" + hex(info.get(NodeInfo.SYSTEM_GUID)))
                + chassis(node);
        String guid = kind(node).toLowerCase(Locale.ROOT) + "guid=0x"
                + hex(node.guid().value());
        if (node.isSwitch()) {
            guid += "(" + hex(info.get(NodeInfo.PORT_GUID)) + ")"
                    + (grouping == null ? "" : "\t# " + grouping.place(node));
        }
        return "\n" + prefix + "vendid=0x" + hex(info.get(NodeInfo.VENDOR_ID)) + "\n" + prefix + "devid=0x"
                + hex(info.get(NodeInfo.DEVICE_ID)) + "\n" + (system.isEmpty() ? "" : system + "\n") + prefix + guid
                + "\n";
    }

    private String chassis(Node node) {
        Enclosures.Chassis chassis = grouping == null ? null : grouping.of(node);
        if (chassis == null) {
            return "";
        }
        Port first = node.port(1);
        Port peer = first == null ? null : first.peer();
        return "\t\t# Chassis " + chassis.number()
                + chassis.hostname().map(name -> " (" + name + ")").orElse("")
                + (peer != null && Xsigo.isModule(node.guid()) ? " slot " + peer.number() : "");
    }

    String header(Node node, String prefix) {
        return prefix + kind(node) + "\t" + node.portCount() + " " + label(node).id + "\t\t# " + comment(node)
                + (grouping != null && Xsigo.isController(node.guid()) ? " (scp)" : "") + "\n";
    }

    /** What follows the # in a node's header. ibnetdiscover leaves an adapter's own description unmapped there. */
    String comment(Node node) {
        Port management = node.port(0);
        if (management == null) {
            return '"' + NodeNames.NONE.asciiName(node.guid(), node.description()) + '"';
        }
        Data<SwitchInfo> info = node.switchInfo();
        return '"' + name(node) + "\" "
                + (info != null && info.get(SwitchInfo.ENHANCED_PORT0) != 0 ? "enhanced" : "base") + " port 0 lid "
                + management.lid() + " lmc " + management.lmc();
    }

    String name(Node node) {
        return label(node).name;
    }

    /** Empty for a port with no cable. */
    String port(@Nullable Port port, String prefix) {
        StringBuilder line = new StringBuilder();
        if (port != null) {
            appendPort(line, port, prefix);
        }
        return line.toString();
    }

    private void appendPort(StringBuilder line, Port port, String prefix) {
        Port peer = port.peer();
        if (peer == null) {
            return;
        }
        boolean onSwitch = port.node().isSwitch();
        Label far = label(peer.node());
        appendNumber(line.append(prefix), port);
        if (!onSwitch) {
            line.append('(').append(hex(port.guid().value())).append(") ");
        }
        appendNumber(line.append('\t').append(far.id), peer);
        if (!peer.node().isSwitch()) {
            line.append(onSwitch ? "(" : " (").append(hex(peer.guid().value())).append(") ");
        }
        line.append("\t\t# ");
        if (!onSwitch) {
            line.append("lid ")
                    .append(port.lid())
                    .append(" lmc ")
                    .append(port.lmc())
                    .append(' ');
        }
        line.append('"')
                .append(far.name)
                .append("\" lid ")
                .append(peer.lid().value())
                .append(' ')
                .append(rate(port.rate(), ""));
        Data<PortInfo> info = port.info();
        if (full && info != null) {
            line.append(" s=" + info.get(PortInfo.SPEED_ACTIVE) + " w=" + info.get(PortInfo.WIDTH_ACTIVE) + " v="
                    + info.get(PortInfo.VL_CAP));
        }
        if (onSwitch) {
            line.append(
                    Xsigo.isModule(peer.guid())
                            ? " slot " + port.number()
                            : Xsigo.isController(peer.guid()) ? " (scp)" : "");
        }
        line.append('\n');
    }

    private void appendNumber(StringBuilder line, Port port) {
        line.append('[').append(port.number()).append(']');
        int external = grouping == null ? 0 : grouping.externalPort(port);
        if (external != 0) {
            line.append("[ext ").append(external).append(']');
        }
    }
}
