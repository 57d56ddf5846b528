package org.ibscope.discovery.internal.print;

import java.io.PrintWriter;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.jspecify.annotations.Nullable;

/** ibnetdiscover --diff. */
public final class NetDiscoverDiff extends FabricComparer {
    private static final Map<NodeType, DiffKey> TYPE_KEYS =
            Map.of(NodeType.SWITCH, DiffKey.SW, NodeType.CA, DiffKey.CA, NodeType.ROUTER, DiffKey.ROUTER);

    private final NodePrinter printer;

    public NetDiscoverDiff(Set<DiffKey> keys, NodeNames names, boolean full, PrintWriter out) {
        super(keys, out);
        printer = new NodePrinter(names, full, null);
    }

    public void print(Fabric before, Fabric after) {
        NetDiscoverPrinter.TYPES.stream()
                .filter(type -> keys.contains(TYPE_KEYS.get(type)))
                .forEach(type -> print(before, after, node -> node.type() == type));
    }

    @Override
    String whole(Node node, String prefix) {
        return printer.record(node, prefix);
    }

    @Override
    String heading(Node node) {
        return printer.identity(node, "") + printer.header(node, "");
    }

    @Override
    String changedHeading(Node before, Node after) {
        return printer.identity(before, "") + printer.header(before, OLD) + printer.header(after, NEW);
    }

    @Override
    String line(@Nullable Port port, String prefix) {
        return printer.port(port, prefix);
    }

    @Override
    boolean alsoDiffers(Port before, Port after) {
        return (keys.contains(DiffKey.PORT) && !before.guid().equals(after.guid())) || readdressed(before, after);
    }
}
