package org.ibscope.fabric.file;

import static java.util.Objects.requireNonNull;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/**
 * The binary cache of {@code ibnetdiscover --cache}, version 1: a header, the nodes, then the ports, in little-endian
 * order around attributes as they are on the wire. It has no room for FDR10, which reads back as QDR.
 */
public final class CacheFile {
    private static final int MAGIC = 0x8fe7832b;
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 28, NODE_BYTES = 207, KEY_BYTES = 9, PORT_BYTES = 95, ATTRIBUTE_BYTES = 64;

    /** How the cache names a port: by its own GUID, not its node's. */
    private record Key(long portGuid, int number) {
        static Key read(ByteBuffer in) {
            return new Key(in.getLong(), in.get() & 0xff);
        }

        static void write(ByteBuffer out, @Nullable Port port) {
            out.putLong(port == null ? 0 : port.guid().value()).put((byte) (port == null ? 0 : port.number()));
        }
    }

    private CacheFile() {}

    static boolean isCache(byte[] bytes) {
        return bytes.length >= Integer.BYTES && littleEndian(bytes).getInt() == MAGIC;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Reads a cache, and nothing else: a text file has no PortInfo to give. One that is cut short is refused. */
    public static Fabric read(Path file) {
        return read(file, UserFiles.read(file));
    }

    /** Writes a changed copy of a cache, which may replace it. Nothing is written if {@code change} throws. */
    public static void rewrite(Path from, Path to, UnaryOperator<Fabric> change) {
        byte[] bytes = UserFiles.read(from);
        Fabric changed = change.apply(read(from, bytes));
        write(to, changed, littleEndian(bytes).getInt(HEADER_BYTES - Integer.BYTES));
    }

    private static Fabric read(Path file, byte[] bytes) {
        if (!isCache(bytes)) {
            throw new InputException(file + " is not a cache as ibnetdiscover --cache writes it");
        }
        Fabric fabric = decode(file, bytes);
        // Only that gap is at no port.
        fabric.gaps().stream().filter(gap -> gap.ports().isEmpty()).findAny().ifPresent(gap -> {
            throw new InputException(gap.problem());
        });
        return fabric;
    }

    static Fabric decode(Path file, byte[] bytes) {
        try {
            if (bytes.length < HEADER_BYTES) {
                throw new InputException("it ends within its header");
            }
            return new Decoder(littleEndian(bytes)).decode(file);
        } catch (InputException e) {
            throw new InputException("cannot use the cache " + file + ": " + e.getMessage(), e);
        }
    }

    /**
     * Writes the ports that have a PortInfo.
     *
     * @param maxHops the longest route of the scan
     */
    public static void write(Path file, Fabric fabric, int maxHops) {
        Map<Node, List<Port>> stored = new LinkedHashMap<>();
        fabric.nodes()
                .forEach(node -> stored.put(
                        node,
                        IntStream.rangeClosed(0, node.portCount())
                                .mapToObj(node::port)
                                .filter(CacheFile::isStored)
                                .limit(255)
                                .toList()));
        List<Port> ports = stored.values().stream().flatMap(List::stream).toList();
        byte[] bytes = new byte[HEADER_BYTES + stored.size() * NODE_BYTES + ports.size() * (KEY_BYTES + PORT_BYTES)];
        ByteBuffer out = littleEndian(bytes);
        Port origin = fabric.origin();
        out.putInt(MAGIC).putInt(VERSION).putInt(stored.size()).putInt(ports.size());
        out.putLong((origin == null ? fabric.nodes().get(0) : origin.node())
                        .guid()
                        .value())
                .putInt(maxHops);
        stored.forEach((node, own) -> writeNode(out, node, own));
        for (Port port : ports) {
            Port peer = isStored(port.peer()) ? port.peer() : null;
            Key.write(out, port);
            // The external port number stays 0: readers work it out again.
            out.put((byte) 0).putShort((short) port.lid().value()).put((byte) port.lmc());
            out.put(requireNonNull(port.info()).bytes())
                    .putLong(port.node().guid().value());
            Key.write(out.put((byte) (peer == null ? 0 : 1)), peer);
        }
        UserFiles.write(file, bytes);
    }

    private static boolean isStored(@Nullable Port port) {
        return port != null && port.info() != null;
    }

    private static void writeNode(ByteBuffer out, Node node, List<Port> ports) {
        Port management = node.port(0);
        Data<SwitchInfo> switchInfo =
                Objects.requireNonNullElseGet(node.switchInfo(), SwitchInfo.LAYOUT.builder()::build);
        out.putShort((short) (management == null ? 0 : management.lid().value()))
                .put((byte) (management == null ? 0 : management.lmc()));
        out.put((byte) switchInfo.get(SwitchInfo.ENHANCED_PORT0)).put(switchInfo.bytes());
        out.putLong(node.guid().value()).put((byte) node.type().code()).put((byte) node.portCount());
        out.put(node.info().bytes())
                .put(NodeDescription.of(node.description()).bytes())
                .put((byte) ports.size());
        ports.forEach(port -> Key.write(out, port));
    }

    private static final class Decoder {
        private final ByteBuffer in;
        private final FabricBuilder fabric = new FabricBuilder();
        private final Map<Guid, FabricBuilder.NodeBuilder> nodes = new HashMap<>();
        private final Map<Key, PortId> ports = new HashMap<>();
        private final Map<PortId, Key> peers = new HashMap<>();

        Decoder(ByteBuffer in) {
            this.in = in;
        }

        Fabric decode(Path file) {
            int version = in.position(Integer.BYTES).getInt();
            if (version != VERSION) {
                throw new InputException("it has version " + version + ", and only " + VERSION + " is known");
            }
            long nodeCount = Integer.toUnsignedLong(in.getInt());
            long portCount = Integer.toUnsignedLong(in.getInt());
            long origin = in.getLong();
            in.position(HEADER_BYTES);
            boolean whole = true;
            try {
                for (long i = 0; i < nodeCount; i++) {
                    readNode(origin);
                }
                for (long i = 0; i < portCount; i++) {
                    readPort();
                }
            } catch (BufferUnderflowException e) {
                whole = false;
            }
            if (nodes.isEmpty() || (whole && in.hasRemaining())) {
                throw new InputException(
                        nodes.isEmpty() ? "it holds no whole node" : "it is longer than its header says");
            }
            for (Map.Entry<PortId, Key> cable : peers.entrySet()) {
                PortId peer = ports.get(cable.getValue());
                if (peer == null) {
                    whole = false;
                } else {
                    fabric.connect(cable.getKey(), peer);
                }
            }
            if (!whole) {
                fabric.gap(new Gap(
                        List.of(),
                        file + " is incomplete: it holds " + nodes.size() + " of " + Text.count(nodeCount, "node")
                                + " and " + ports.size() + " of " + Text.count(portCount, "port")
                                + ", or names ports that it lacks",
                        "Write the cache again, and copy the whole file."));
            }
            return fabric.build();
        }

        private void readNode(long origin) {
            Lid lid = new Lid(in.getChar());
            int lmc = in.get() & 7;
            in.get();
            Data<SwitchInfo> switchInfo = attribute(SwitchInfo.LAYOUT);
            // The C tools go by these three, not by their copies in NodeInfo.
            long guid = in.getLong();
            int type = in.get() & 0xff;
            int portCount = in.get() & 0xff;
            Data<NodeInfo> info = attribute(NodeInfo.LAYOUT).toBuilder()
                    .set(NodeInfo.GUID, guid)
                    .set(NodeInfo.NODE_TYPE, type)
                    .set(NodeInfo.NUM_PORTS, portCount)
                    .build();
            String description = attribute(NodeDescription.LAYOUT).text(NodeDescription.TEXT);
            for (int keys = in.get() & 0xff; keys > 0; keys--) {
                Key.read(in);
            }
            FabricBuilder.NodeBuilder node = fabric.node(info).description(description);
            nodes.put(new Guid(guid), node);
            if (type == NodeType.SWITCH.code()) {
                node.switchInfo(switchInfo).port(0).lid(lid, lmc);
            }
            if (guid == origin) {
                fabric.origin(new PortId(
                        new Guid(guid), type == NodeType.SWITCH.code() ? 0 : info.getInt(NodeInfo.LOCAL_PORT)));
            }
        }

        private void readPort() {
            Key key = Key.read(in);
            in.get();
            Lid lid = new Lid(in.getChar());
            int lmc = in.get() & 7;
            Data<PortInfo> info = attribute(PortInfo.LAYOUT);
            PortId id = new PortId(new Guid(in.getLong()), key.number());
            boolean cabled = in.get() != 0;
            Key peer = Key.read(in);
            FabricBuilder.NodeBuilder node = nodes.get(id.node());
            if (node == null) {
                throw new InputException("it has a port of node " + id.node() + ", but not that node");
            }
            node.port(key.number()).guid(new Guid(key.portGuid())).info(info).lid(lid, lmc);
            ports.put(key, id);
            if (cabled) {
                peers.put(id, peer);
            } else if (key.number() > 0 && info.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP) {
                fabric.gap(new Gap(
                        List.of(id),
                        "the link was up, but the scan that wrote the cache did not read what is behind it",
                        "Fix that, and write the cache again."));
            }
        }

        private <T> Data<T> attribute(Layout<T> layout) {
            byte[] bytes = new byte[ATTRIBUTE_BYTES];
            in.get(bytes);
            return layout.decode(bytes, 0);
        }
    }
}
