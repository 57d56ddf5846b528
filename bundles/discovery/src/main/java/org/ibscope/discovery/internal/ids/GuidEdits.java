package org.ibscope.discovery.internal.ids;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.InputException;

/** A fabric with other GUIDs. Each edit sees the ones before it, and refuses a GUID that it does not find. */
public final class GuidEdits {
    private final Fabric fabric;
    private final Map<Node, Guid> nodes = new HashMap<>(), systems = new HashMap<>();
    private final Map<Port, Guid> ports = new HashMap<>();

    public GuidEdits(Fabric fabric) {
        this.fabric = fabric;
    }

    private Guid guid(Node node) {
        return nodes.getOrDefault(node, node.guid());
    }

    private Guid guid(Port port) {
        return ports.getOrDefault(port, port.guid());
    }

    private Guid system(Node node) {
        return systems.getOrDefault(node, new Guid(node.info().get(NodeInfo.SYSTEM_GUID)));
    }

    private static <T> List<T> find(List<T> all, Function<T, Guid> guid, Guid wanted, String what) {
        List<T> found =
                all.stream().filter(each -> guid.apply(each).equals(wanted)).toList();
        if (found.isEmpty()) {
            throw new InputException("the cache has no " + what + " with the GUID " + wanted);
        }
        return found;
    }

    /** A switch's ports follow it. */
    public void node(NodeType type, Guid before, Guid after) {
        for (Node node : find(fabric.nodes(type), this::guid, before, type == NodeType.SWITCH ? "switch" : "CA")) {
            nodes.put(node, after);
            if (node.isSwitch()) {
                allPorts(node).forEach(port -> ports.put(port, after));
            }
        }
    }

    public void system(Guid before, Guid after) {
        find(fabric.nodes(), this::system, before, "system image").forEach(node -> systems.put(node, after));
    }

    /** A switch follows its ports. */
    public void port(Guid owner, Guid before, Guid after) {
        Node node = find(fabric.nodes(), this::guid, owner, "node").get(0);
        Port port = find(allPorts(node), this::guid, before, "port of " + owner).get(0);
        if (node.isSwitch()) {
            node(NodeType.SWITCH, owner, after);
        } else {
            ports.put(port, after);
        }
    }

    private static List<Port> allPorts(Node node) {
        return Stream.concat(Stream.ofNullable(node.port(0)), node.ports().stream())
                .toList();
    }

    /** Refuses GUIDs that clash, since a cache names the ends of its cables by them. */
    public Fabric result() {
        FabricBuilder result = new FabricBuilder();
        Set<PortId> keys = new HashSet<>();
        for (Node node : fabric.nodes()) {
            // NodeInfo's port GUID stays, as it does with the original.
            FabricBuilder.NodeBuilder copy = result.node(node.info().toBuilder()
                            .set(NodeInfo.GUID, guid(node).value())
                            .set(NodeInfo.SYSTEM_GUID, system(node).value())
                            .build())
                    .description(node.description())
                    .switchInfo(node.switchInfo());
            for (Port port : allPorts(node)) {
                if (!keys.add(new PortId(guid(port), port.number()))) {
                    throw new InputException(
                            "two nodes would have a port " + port.number() + " with the GUID " + guid(port));
                }
                FabricBuilder.PortBuilder portCopy = copy.port(port.number()).guid(guid(port));
                Optional.ofNullable(port.info()).ifPresent(portCopy::info);
                portCopy.lid(port.lid(), port.lmc());
            }
        }
        fabric.links().forEach(link -> result.connect(id(link.a()), id(link.b())));
        Optional.ofNullable(fabric.origin()).map(this::id).ifPresent(result::origin);
        return result.build();
    }

    private PortId id(Port port) {
        return new PortId(guid(port.node()), port.number());
    }
}
