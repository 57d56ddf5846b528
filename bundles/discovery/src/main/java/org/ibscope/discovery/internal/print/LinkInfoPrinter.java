package org.ibscope.discovery.internal.print;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.diags.LinkText;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/** iblinkinfo's output. */
public final class LinkInfoPrinter {
    private final NodeNames names;
    private final Style style;
    private final LinkText text;

    /**
     * The options that shape it.
     *
     * @param wasDown a port that is down is left out if it was down in this fabric too
     */
    public record Style(
            boolean downOnly,
            boolean oneLine,
            boolean settings,
            @Nullable Fabric wasDown) {}

    /** @param fabrics all whose nodes it will print */
    public LinkInfoPrinter(NodeNames names, Style style, List<Fabric> fabrics) {
        this.names = names;
        this.style = style;
        text = new LinkText(fabrics, names);
    }

    /** A node's heading and its ports. */
    public String node(Node node, String prefix) {
        List<Port> ports = candidates(node);
        return ports.isEmpty()
                ? ""
                : header(node, prefix)
                        + ports.stream().map(port -> port(port, prefix)).collect(Collectors.joining());
    }

    /** The ports of a node that the options select. */
    public Stream<Port> selected(Node node) {
        return candidates(node).stream().filter(port -> !isFiltered(port));
    }

    private List<Port> candidates(Node node) {
        return node.ports().stream()
                .filter(port -> port.info() != null && (!style.downOnly || isDown(port)))
                .toList();
    }

    private static int state(@Nullable Port port) {
        Data<PortInfo> info = port == null ? null : port.info();
        return info == null ? 0 : info.getInt(PortInfo.STATE);
    }

    private static boolean isDown(@Nullable Port port) {
        return state(port) == PortInfo.DOWN;
    }

    private boolean isFiltered(Port port) {
        return style.wasDown != null && isDown(port) && isDown(style.wasDown.port(port.id()));
    }

    private String header(Node node, String prefix) {
        String kind = switch (node.type()) {
            case SWITCH -> "Switch: " + requireNonNull(node.port(0)).guid();
            case CA -> "CA:";
            case ROUTER -> "Router:";
        };
        return style.oneLine ? "" : prefix + kind + " " + name(node) + ":\n";
    }

    private String name(Node node) {
        return names.asciiName(node.guid(), node.description());
    }

    private String port(@Nullable Port port, String prefix) {
        Data<PortInfo> info = port == null ? null : port.info();
        if (port == null || info == null || isFiltered(port)) {
            return "";
        }
        String start = style.oneLine
                ? port.guid() + " \"" + "%30s".formatted(name(port.node())) + "\" "
                : "      " + (port.node().isSwitch() ? "" : port.guid() + " ");
        String settings = style.settings && !isDown(port)
                ? " (HOQ:" + info.get(PortInfo.HOQ_LIFE) + " VL_Stall:" + info.get(PortInfo.VL_STALL_COUNT) + ")"
                : "";
        String farEnd =
                port.peer() == null && !isDown(port) ? "    \"Port not available\"" : text.farEnd(port, style.oneLine);
        return prefix
                + start
                + String.format(
                        Locale.ROOT,
                        "%6s %s ==%s%s==>  %s\n",
                        port.lid(),
                        text.number(port),
                        text.state(port),
                        settings,
                        farEnd);
    }

    /** As iblinkinfo --diff. */
    public void diff(Fabric before, Fabric after, Set<DiffKey> keys, Predicate<Node> which, PrintWriter out) {
        new FabricComparer(keys, out) {
            @Override
            String whole(Node node, String prefix) {
                return node(node, prefix);
            }

            @Override
            String heading(Node node) {
                return header(node, "");
            }

            @Override
            String changedHeading(Node before, Node after) {
                return header(before, OLD) + header(after, NEW);
            }

            @Override
            String line(@Nullable Port port, String prefix) {
                return port(port, prefix);
            }

            @Override
            boolean alsoDiffers(Port before, Port after) {
                return keys.contains(DiffKey.STATE) && state(before) != state(after);
            }
        }.print(before, after, which);
    }
}
