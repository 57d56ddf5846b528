package org.ibscope.sim.internal;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.GuidInfo;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.MulticastForwardingTable;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.PortInfoExtended;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.mad.smp.VlArbitrationTable;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** Answers SMPs. */
final class SubnetAgent {
    private SubnetAgent() {}

    static byte @Nullable [] answer(SimFabric fabric, SimRequest query) {
        SimNode node = query.node();
        if (query.isFor(SmInfo.LAYOUT)) {
            return fabric.managed && query.arrival().endPort().equals(fabric.manager(query.arrival()))
                    ? query.answer(smInfo(fabric, query.arrival()))
                    : null;
        }
        if (query.method() != MadHeader.GET) {
            return PortControl.answer(fabric, query);
        }
        if (query.isFor(NodeInfo.LAYOUT)) {
            return query.answer(node.infoThrough(query.arrival()));
        }
        if (query.isFor(NodeDescription.LAYOUT)) {
            return query.answer(NodeDescription.of(node.model.description()));
        }
        if (query.isFor(GuidInfo.LAYOUT)) {
            return query.modifier() == 0
                    ? query.answer(GuidInfo.LAYOUT
                            .builder()
                            .set(GuidInfo.GUIDS, 0, query.arrival().guid.value())
                            .build())
                    : query.refuse(MadHeader.BAD_VALUE);
        }
        if (node.isSwitch() && query.isFor(SwitchInfo.LAYOUT)) {
            return query.answer(switchInfo(fabric, node));
        }
        if (node.isSwitch() && query.isFor(LinearForwardingTable.LAYOUT)) {
            return forwarding(fabric, query);
        }
        if (node.isSwitch() && query.isFor(MulticastForwardingTable.LAYOUT)) {
            return fabric.multicast.answer(query);
        }
        return aboutPort(fabric, query);
    }

    private static byte[] aboutPort(SimFabric fabric, SimRequest query) {
        int modifier = query.modifier();
        if (query.isFor(PortInfo.LAYOUT)) {
            return forPort(
                    query,
                    modifier & ~PortInfo.KNOWS_EXTENDED_SPEEDS,
                    port -> PortAttributes.portInfo(fabric, port, query.arrival().number));
        }
        if (query.isFor(MlnxExtPortInfo.LAYOUT)) {
            return forPort(query, modifier, PortAttributes::mellanox);
        }
        if (query.isFor(PortInfoExtended.LAYOUT)) {
            return forPort(query, modifier, PortAttributes::extended);
        }
        if (query.isFor(PKeyTable.LAYOUT)) {
            return forPort(query, modifier >>> 16, port -> pKeys(port, modifier & 0xffff));
        }
        if (query.isFor(SlToVlTable.LAYOUT)) {
            return forPort(query, modifier & 0xff, port -> slToVl());
        }
        if (query.isFor(VlArbitrationTable.LAYOUT)) {
            return forPort(query, modifier & 0xffff, port -> arbitration(modifier >>> 16));
        }
        return query.refuse(MadHeader.BAD_ATTRIBUTE);
    }

    private static byte[] forPort(SimRequest query, int number, Function<SimPort, Data<?>> attribute) {
        SimPort port = query.port(number);
        return port == null ? query.refuse(MadHeader.BAD_VALUE) : query.answer(attribute.apply(port));
    }

    static Data<PKeyTable> pKeys(SimPort port, int block) {
        List<Integer> keys = port.pKeys();
        int size = PKeyTable.KEYS.length();
        Data.Builder<PKeyTable> table = PKeyTable.LAYOUT.builder();
        for (int i = block * size; i < Math.min(keys.size(), (block + 1) * size); i++) {
            table.set(PKeyTable.KEYS, i % size, keys.get(i));
        }
        return table.build();
    }

    static Data<SmInfo> smInfo(SimFabric fabric, SimPort port) {
        return SmInfo.LAYOUT
                .builder()
                .set(SmInfo.GUID, fabric.manager(port).guid.value())
                .set(SmInfo.ACTIVITY, (long) fabric.now())
                .set(SmInfo.STATE, SmInfo.MASTER)
                .build();
    }

    static Data<SwitchInfo> switchInfo(SimFabric fabric, SimNode node) {
        Data<SwitchInfo> saved = node.model.switchInfo();
        if (saved != null && saved.get(SwitchInfo.LINEAR_FDB_CAP) != 0) {
            return saved.toBuilder()
                    .set(
                            SwitchInfo.LINEAR_FDB_TOP,
                            fabric.subnetOf(node.ports[0]).topLid())
                    .build();
        }
        return SwitchInfo.LAYOUT
                .builder()
                .set(SwitchInfo.LINEAR_FDB_CAP, Lid.MAX_UNICAST + 1)
                .set(SwitchInfo.LINEAR_FDB_TOP, fabric.subnetOf(node.ports[0]).topLid())
                .set(SwitchInfo.MULTICAST_FDB_CAP, Multicast.MAX_GROUPS)
                .set(SwitchInfo.LIFE_TIME, 18)
                .set(SwitchInfo.PARTITION_ENFORCE_CAP, 32)
                .set(SwitchInfo.ENHANCED_PORT0, saved == null ? 0 : saved.get(SwitchInfo.ENHANCED_PORT0))
                .build();
    }

    private static byte[] forwarding(SimFabric fabric, SimRequest query) {
        int size = LinearForwardingTable.PORTS.length();
        if (query.modifier() < 0 || query.modifier() > Lid.MAX_UNICAST / size) {
            return query.refuse(MadHeader.BAD_VALUE);
        }
        return query.answer(forwarding(fabric, query.node(), query.modifier()));
    }

    static Data<LinearForwardingTable> forwarding(SimFabric fabric, SimNode node, int number) {
        int size = LinearForwardingTable.PORTS.length();
        Data.Builder<LinearForwardingTable> block = LinearForwardingTable.LAYOUT.builder();
        AgentRoutes routes = new AgentRoutes(fabric, node);
        for (int i = 0; i < size; i++) {
            block.set(LinearForwardingTable.PORTS, i, routes.port(number * size + i));
        }
        return block.build();
    }

    static Data<SlToVlTable> slToVl() {
        Data.Builder<SlToVlTable> table = SlToVlTable.LAYOUT.builder();
        IntStream.range(0, SlToVlTable.LANES.length()).forEach(level -> table.set(SlToVlTable.LANES, level, level % 8));
        return table.build();
    }

    static Data<VlArbitrationTable> arbitration(int block) {
        Data.Builder<VlArbitrationTable> table = VlArbitrationTable.LAYOUT.builder();
        for (int lane = 0; lane < 8; lane++) {
            boolean weighted = block == (lane == 0 ? VlArbitrationTable.HIGH : VlArbitrationTable.LOW);
            table.set(VlArbitrationTable.LANES, lane, lane).set(VlArbitrationTable.WEIGHTS, lane, weighted ? 4 : 0);
        }
        return table.build();
    }
}
