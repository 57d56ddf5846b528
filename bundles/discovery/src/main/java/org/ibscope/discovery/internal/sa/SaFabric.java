package org.ibscope.discovery.internal.sa;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Makes a fabric of the subnet administrator's tables. What one table has and another lacks is a gap, as when they are censored. */
public final class SaFabric {
    /** A node while its records are gathered. The arrays are by port. */
    private static final class Known {
        final Data<NodeInfo> info;
        final Guid guid;
        final String description;
        final boolean isSwitch;
        final List<@Nullable Data<PortInfo>> ports;
        final @Nullable Guid[] portGuids;
        final @Nullable Known[] far;
        final int[] farPort, lids;

        @Nullable
        Data<SwitchInfo> switchInfo;

        boolean isPlaced;

        Known(Data<NodeInfo> info, String description) {
            this.info = info;
            this.description = description;
            guid = new Guid(info.get(NodeInfo.GUID));
            isSwitch = info.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
            int size = info.getInt(NodeInfo.NUM_PORTS) + 1;
            ports = new ArrayList<>(Collections.nCopies(size, null));
            portGuids = new Guid[size];
            far = new Known[size];
            farPort = new int[size];
            lids = new int[size];
        }

        boolean has(int port) {
            return port >= (isSwitch ? 0 : 1) && port < ports.size();
        }
    }

    private final FabricTables tables;
    private final Map<Guid, Known> nodes = new LinkedHashMap<>();
    private final @Nullable Known[] byLid = new Known[0x10000];

    private final Set<PortId> unknownFarEnds = new TreeSet<>(),
            lackingRecords = new TreeSet<>(),
            hidden = new TreeSet<>();
    private int strays;

    private SaFabric(FabricTables tables) {
        this.tables = tables;
    }

    public static Fabric build(FabricTables tables, LocalPort local) {
        SaFabric fabric = new SaFabric(tables);
        tables.nodes().forEach(fabric::addNode);
        Objects.requireNonNullElse(tables.ports(), List.<Data<PortInfoRecord>>of())
                .forEach(fabric::addPort);
        Objects.requireNonNullElse(tables.switches(), List.<Data<SwitchInfoRecord>>of())
                .forEach(fabric::addSwitch);
        Objects.requireNonNullElse(tables.links(), List.<Data<LinkRecord>>of()).forEach(fabric::addLink);
        return fabric.build(local);
    }

    private void addNode(Data<NodeRecord> record) {
        Data<NodeInfo> info = record.get(NodeRecord.INFO);
        if (NodeType.of(info.get(NodeInfo.NODE_TYPE)).isEmpty()) {
            strays++;
            return;
        }
        Known node = nodes.computeIfAbsent(
                new Guid(info.get(NodeInfo.GUID)),
                guid -> new Known(info, record.get(NodeRecord.DESCRIPTION).text(NodeDescription.TEXT)));
        int port = node.isSwitch ? 0 : info.getInt(NodeInfo.LOCAL_PORT), lid = record.getInt(NodeRecord.LID);
        if (!node.has(port) || (byLid[lid] != null && !node.equals(byLid[lid]))) {
            strays++;
            return;
        }
        node.portGuids[port] = new Guid(info.get(NodeInfo.PORT_GUID));
        node.lids[port] = lid;
        byLid[lid] = node;
    }

    private void addPort(Data<PortInfoRecord> record) {
        Known node = byLid[record.getInt(PortInfoRecord.LID)];
        int port = record.getInt(PortInfoRecord.PORT);
        if (node != null && node.has(port)) {
            node.ports.set(port, record.get(PortInfoRecord.INFO));
        } else {
            strays++;
        }
    }

    private void addSwitch(Data<SwitchInfoRecord> record) {
        Known node = byLid[record.getInt(SwitchInfoRecord.LID)];
        if (node != null && node.isSwitch) {
            node.switchInfo = record.get(SwitchInfoRecord.INFO);
        } else {
            strays++;
        }
    }

    private void addLink(Data<LinkRecord> record) {
        Known from = byLid[record.getInt(LinkRecord.FROM_LID)], to = byLid[record.getInt(LinkRecord.TO_LID)];
        int out = record.getInt(LinkRecord.FROM_PORT), in = record.getInt(LinkRecord.TO_PORT);
        if (from == null || out == 0 || !from.has(out)) {
            strays += to == null ? 1 : 0;
        } else if (to == null || in == 0 || !to.has(in)) {
            unknownFarEnds.add(new PortId(from.guid, out));
        } else if (from.far[out] == null && to.far[in] == null && !(from.equals(to) && out == in)) {
            from.far[out] = to;
            from.farPort[out] = in;
            to.far[in] = from;
            to.farPort[in] = out;
        } else if (!to.equals(from.far[out]) || from.farPort[out] != in) {
            strays++;
        }
    }

    private Fabric build(LocalPort local) {
        FabricBuilder builder = new FabricBuilder();
        Known origin = byLid[local.lid().value()];
        List<Known> order = farthestFirst(origin, local.number());
        order.forEach(node -> copy(node, builder.node(node.info)));
        for (Known node : order) {
            for (int port = 1; port < node.far.length; port++) {
                Known far = node.far[port];
                if (far != null
                        && (node.guid.compareTo(far.guid) < 0 || (node.equals(far) && port < node.farPort[port]))) {
                    builder.connect(new PortId(node.guid, port), new PortId(far.guid, node.farPort[port]));
                }
            }
        }
        tables.gaps().forEach(builder::gap);
        if (origin != null) {
            // A virtual function has the LID of its adapter's port, though another GUID.
            builder.origin(new PortId(
                    origin.guid,
                    IntStream.range(0, origin.lids.length)
                            .filter(port -> origin.lids[port] == local.lid().value())
                            .findFirst()
                            .orElse(0)));
        }
        if (!unknownFarEnds.isEmpty()) {
            builder.gap(new Gap(
                    List.copyOf(unknownFarEnds),
                    "the link is up, but the subnet manager does not report what is behind it",
                    FabricTables.ADVICE));
        }
        hidden.removeAll(unknownFarEnds);
        if (!hidden.isEmpty()) {
            builder.gap(new Gap(
                    List.copyOf(hidden),
                    Text.count(hidden.size(), "switch port") + (hidden.size() == 1 ? " is" : " are")
                            + " hidden from this host, with whatever is cabled there",
                    FabricTables.ADVICE));
        }
        if (!lackingRecords.isEmpty()) {
            builder.gap(new Gap(
                    List.copyOf(lackingRecords),
                    "the subnet manager does not give all records of this node",
                    FabricTables.ADVICE));
        }
        if (strays > 0) {
            builder.gap(new Gap(
                    List.of(),
                    Text.count(strays, "record")
                            + " from the subnet manager cannot be matched to any node that it lists",
                    "If the fabric was changing, run again. " + FabricTables.ADVICE));
        }
        return builder.build();
    }

    /** The order of a scan. */
    private List<Known> farthestFirst(@Nullable Known origin, int localPort) {
        List<Known> order = new ArrayList<>();
        for (Known start : Stream.concat(Stream.ofNullable(origin), nodes.values().stream())
                .toList()) {
            int next = order.size();
            place(start, order);
            for (; next < order.size(); next++) {
                Known node = order.get(next);
                for (int port = 1; port < node.far.length; port++) {
                    if (node.isSwitch || (node.equals(origin) && port == localPort)) {
                        place(node.far[port], order);
                    }
                }
            }
        }
        Collections.reverse(order);
        return order;
    }

    private static void place(@Nullable Known node, List<Known> order) {
        if (node != null && !node.isPlaced) {
            node.isPlaced = true;
            order.add(node);
        }
    }

    private void copy(Known node, FabricBuilder.NodeBuilder to) {
        to.description(node.description).switchInfo(node.switchInfo);
        boolean lacksRecords = node.isSwitch && node.switchInfo == null && tables.switches() != null;
        for (int number = node.isSwitch ? 0 : 1; number < node.ports.size(); number++) {
            Guid guid = node.portGuids[number];
            Data<PortInfo> info = node.ports.get(number);
            if (guid != null) {
                to.port(number).guid(guid).lid(new Lid(node.lids[number]), 0);
            }
            if (info != null) {
                to.port(number).info(info);
            }
            lacksRecords |= info == null && tables.ports() != null && (guid != null || node.far[number] != null);
            // A host, its link and the switch's port for it are hidden together. Only the count of ports shows it.
            if (node.isSwitch && number > 0 && info == null && node.far[number] == null && tables.ports() != null) {
                hidden.add(new PortId(node.guid, number));
            }
            if (number > 0
                    && node.far[number] == null
                    && tables.links() != null
                    && info != null
                    && info.get(PortInfo.PHYSICAL_STATE) == PortInfo.LINK_UP
                    && info.get(PortInfo.STATE) != PortInfo.DOWN) {
                unknownFarEnds.add(new PortId(node.guid, number));
            }
        }
        if (lacksRecords) {
            lackingRecords.add(new PortId(node.guid, 0));
        }
    }
}
