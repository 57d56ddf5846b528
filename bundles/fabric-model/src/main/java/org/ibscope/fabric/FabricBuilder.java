package org.ibscope.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Member;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Collects nodes, ports and cables. What contradicts itself is refused with an InputException. */
public final class FabricBuilder {
    private final Map<Guid, NodeBuilder> nodes = new LinkedHashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private @Nullable PortId origin;

    /** Adds a node of which no more is known than this. */
    public NodeBuilder node(Guid guid, NodeType type, int portCount) {
        return node(NodeInfo.LAYOUT
                .builder()
                .set(NodeInfo.GUID, guid.value())
                .set(NodeInfo.PORT_GUID, guid.value())
                .set(NodeInfo.NODE_TYPE, type.code())
                .set(NodeInfo.NUM_PORTS, portCount)
                .build());
    }

    /** Adds a node. Nodes are listed in the order in which they are added. */
    public NodeBuilder node(Data<NodeInfo> info) {
        Guid guid = new Guid(info.get(NodeInfo.GUID));
        if (NodeType.of(info.get(NodeInfo.NODE_TYPE)).isEmpty()) {
            throw new InputException("node " + guid + " has the unknown type " + info.get(NodeInfo.NODE_TYPE));
        }
        NodeBuilder node = new NodeBuilder(info);
        if (nodes.putIfAbsent(guid, node) != null) {
            throw new InputException("two nodes have the GUID " + guid);
        }
        return node;
    }

    /** Adds a cable between ports of nodes already added. Adding the same one again, from either end, is harmless. */
    public FabricBuilder connect(PortId a, PortId b) {
        if (a.equals(b) || a.port() == 0 || b.port() == 0) {
            throw new InputException("no cable can join " + a + " to " + b);
        }
        PortBuilder near = freePort(a, b);
        PortBuilder far = freePort(b, a);
        near.peerId = b;
        near.peer = far;
        far.peerId = a;
        far.peer = near;
        return this;
    }

    private PortBuilder freePort(PortId port, PortId peer) {
        NodeBuilder node = nodes.get(port.node());
        if (node == null) {
            throw new InputException("there is no node " + port.node());
        }
        PortBuilder found = node.port(port.port());
        PortId earlier = found.peerId;
        if (earlier != null && !earlier.equals(peer)) {
            throw new InputException(port + " is cabled both to " + earlier + " and to " + peer);
        }
        return found;
    }

    /** Sets the port from which the fabric was scanned. */
    public FabricBuilder origin(PortId port) {
        origin = port;
        return this;
    }

    public FabricBuilder gap(Gap gap) {
        gaps.add(gap);
        return this;
    }

    public Fabric build() {
        Map<Guid, Node> built = new LinkedHashMap<>();
        nodes.forEach((guid, node) -> built.put(guid, node.build()));
        return new Fabric(built, origin, gaps);
    }

    /** A node under construction. */
    public static final class NodeBuilder {
        private final Data<NodeInfo> info;
        private final boolean isSwitch;
        private final @Nullable PortBuilder[] ports;
        private String description = "";
        private @Nullable Data<SwitchInfo> switchInfo;

        private NodeBuilder(Data<NodeInfo> info) {
            this.info = info;
            isSwitch = info.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
            ports = new PortBuilder[info.getInt(NodeInfo.NUM_PORTS) + 1];
        }

        public NodeBuilder description(String text) {
            description = Text.printable(text);
            return this;
        }

        public NodeBuilder switchInfo(@Nullable Data<SwitchInfo> value) {
            switchInfo = value;
            return this;
        }

        /** A port, which is made at its first mention. */
        public PortBuilder port(int number) {
            if (number < (isSwitch ? 0 : 1) || number >= ports.length) {
                throw new InputException("node " + new Guid(info.get(NodeInfo.GUID)) + " has no port " + number
                        + ": it has " + Text.count(info.get(NodeInfo.NUM_PORTS), "port"));
            }
            PortBuilder port = ports[number];
            if (port == null) {
                port = new PortBuilder();
                ports[number] = port;
            }
            return port;
        }

        /** The port that holds a port's GUID and LID: on a switch port 0, and otherwise itself. */
        public PortBuilder endPort(int number) {
            return port(isSwitch ? 0 : number);
        }

        private Node build() {
            Node node = new Node(info, description, switchInfo);
            PortBuilder management = isSwitch ? port(0) : null;
            for (int number = 0; number < ports.length; number++) {
                PortBuilder port = ports[number];
                if (port != null) {
                    node.ports[number] = port.build(node, number, management == null ? port : management);
                }
            }
            return node;
        }
    }

    /** A port under construction. On a switch, only port 0's GUID and LID count. */
    public static final class PortBuilder {
        private @Nullable Guid guid;
        private Lid lid = Lid.NONE;
        private int lmc;
        private @Nullable Data<PortInfo> info;
        private @Nullable LinkRate rate;
        private Map<String, byte[]> attributes = Map.of();

        private @Nullable PortId peerId;
        private @Nullable PortBuilder peer;
        /** Set from when this end is built until the other is. */
        private @Nullable Port waiting;

        private PortBuilder() {}

        /** @param owner holds its GUID and LID */
        private Port build(Node node, int number, PortBuilder owner) {
            Guid named = owner.guid == null ? new Guid(node.info().get(NodeInfo.PORT_GUID)) : owner.guid;
            Port port = new Port(node, number, named, owner.lid, owner.lmc, info, rate, Map.copyOf(attributes));
            if (peer != null && peer.waiting != null) {
                port.join(peer.waiting);
                peer.waiting = null;
            } else if (peer != null) {
                waiting = port;
            }
            return port;
        }

        /** By default, the port GUID in the node's NodeInfo. */
        public PortBuilder guid(Guid value) {
            guid = value;
            return this;
        }

        public PortBuilder lid(Lid base, int lidMaskCount) {
            lid = base;
            lmc = lidMaskCount;
            return this;
        }

        /** Sets the LID and the rate too. The M_Key is dropped here, so that nothing made of a fabric can leak it. */
        public PortBuilder info(Data<PortInfo> value) {
            info = value.get(PortInfo.M_KEY) == 0
                    ? value
                    : value.toBuilder().set(PortInfo.M_KEY, 0).build();
            return lid(new Lid(value.getInt(PortInfo.LID)), value.getInt(PortInfo.LMC));
        }

        /** The rate, for a port that has no PortInfo. */
        public PortBuilder rate(@Nullable LinkRate value) {
            rate = value;
            return this;
        }

        /** Keeps a further attribute, under its layout's name, and without its keys. */
        public PortBuilder attribute(Data<?> value) {
            byte[] bytes = value.bytes();
            value.layout().members().stream()
                    .filter(Member::isSecret)
                    .forEach(key ->
                            Arrays.fill(bytes, key.offset() / 8, (key.offset() + key.width() + 7) / 8, (byte) 0));
            return attribute(value.layout().name(), bytes);
        }

        /** As {@link Port#attributes} gives one. */
        public PortBuilder attribute(String name, byte[] bytes) {
            attributes = new HashMap<>(attributes);
            attributes.put(name, bytes.clone());
            return this;
        }
    }
}
