package org.ibscope.sim.internal;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;

/** The fabric behind --demo: an HDR fat tree of 4 spines, 6 leaves and 96 hosts, with traffic and four bad cables. */
final class DemoFabric {
    private static final int SPINES = 4, LEAVES = 6, HOSTS_PER_LEAF = 16, CABLES_PER_SPINE = 4, FIRST_UPLINK = 21;
    private static final LinkRate HDR = LinkRate.of(LinkWidth.X4, LinkSpeed.HDR);
    private static final double LINE_WORDS_PER_SECOND = 200e9 / 32;
    private static final int INFINISCALE_4 = 0x1b3;
    private static final int WORDS_PER_PACKET = 900;
    private static final long UPTIME_SECONDS = 9 * 24 * 3600;

    private static final List<String> FAULTS = List.of(
            "rate leaf02 27 2xHDR",
            "rate node058 1 4xEDR",
            "counter leaf05 7 SymbolErrorCounter=48211+3/s",
            "counter leaf05 7 PortRcvErrors=1730+0.1/s",
            "counter leaf05 7 LinkErrorRecoveryCounter=12",
            // The cable at half width is congested.
            "counter leaf02 27 PortXmitWait=913000000+2400000/s",
            "counter spine03 2 LinkDownedCounter=37",
            "counter leaf01 30 LinkDownedCounter=37");

    private final FabricBuilder fabric = new FabricBuilder();

    private DemoFabric() {}

    static SimFabric create(AgentRegistry agents) {
        SimFabric demo = new SimFabric(new DemoFabric().topology(), agents);
        addTraffic(demo);
        FAULTS.forEach(fault -> FaultParser.plant(demo, fault));
        return demo;
    }

    /** Plants the demo faults of the agents. {@code planted} has the lines that are done, and gains the new ones. */
    static void plantAgentFaults(SimFabric demo, Set<String> planted) {
        for (RegisteredAgent agent : demo.agents.all()) {
            for (String line : agent.demoFaults) {
                try {
                    if (planted.add(line)) {
                        FaultParser.plant(demo, line);
                    }
                } catch (IbException e) {
                    // The next arrival may be the agent's corrected version, or may bring the missing verb.
                    planted.remove(line);
                    RegisteredAgent.warn(agent.service, "cannot plant " + Text.quote(line), e);
                }
            }
        }
    }

    private Fabric topology() {
        List<Guid> spines = IntStream.rangeClosed(1, SPINES)
                .mapToObj(i -> node(NodeType.SWITCH, i, "spine%02d".formatted(i)))
                .toList();
        List<Guid> leaves = IntStream.rangeClosed(1, LEAVES)
                .mapToObj(i -> node(NodeType.SWITCH, SPINES + i, "leaf%02d".formatted(i)))
                .toList();
        for (int leaf = 0; leaf < LEAVES; leaf++) {
            for (int uplink = 0; uplink < SPINES * CABLES_PER_SPINE; uplink++) {
                fabric.connect(
                        new PortId(leaves.get(leaf), FIRST_UPLINK + uplink),
                        new PortId(
                                spines.get(uplink / CABLES_PER_SPINE),
                                leaf * CABLES_PER_SPINE + uplink % CABLES_PER_SPINE + 1));
            }
            for (int port = 1; port <= HOSTS_PER_LEAF; port++) {
                int host = leaf * HOSTS_PER_LEAF + port;
                fabric.connect(
                        new PortId(leaves.get(leaf), port),
                        new PortId(node(NodeType.CA, host, "node%03d mlx5_0".formatted(host)), 1));
            }
        }
        return fabric.build();
    }

    /** A Quantum switch or a ConnectX-6 adapter. The last leaf has an older model's id, so that ibmirror can be tried on it. */
    private Guid node(NodeType type, int number, String description) {
        boolean isSwitch = type == NodeType.SWITCH;
        long guid = (isSwitch ? 0xb8599f0300d00000L : 0x0c42a10300e00000L) + number * 16L;
        int ports = isSwitch ? 40 : 1;
        FabricBuilder.NodeBuilder node = fabric.node(NodeInfo.LAYOUT
                        .builder()
                        .set(NodeInfo.NODE_TYPE, type.code())
                        .set(NodeInfo.NUM_PORTS, ports)
                        .set(NodeInfo.GUID, guid)
                        .set(NodeInfo.PORT_GUID, guid)
                        .set(NodeInfo.SYSTEM_GUID, guid)
                        .set(NodeInfo.VENDOR_ID, 0x2c9)
                        .set(
                                NodeInfo.DEVICE_ID,
                                !isSwitch ? 0x101b : number == SPINES + LEAVES ? INFINISCALE_4 : 0xd2f0)
                        .build())
                .description(description);
        if (isSwitch) {
            node.switchInfo(SwitchInfo.LAYOUT
                    .builder()
                    .set(SwitchInfo.ENHANCED_PORT0, 1)
                    .build());
        }
        IntStream.rangeClosed(1, ports).forEach(port -> node.port(port).rate(HDR));
        return new Guid(guid);
    }

    /** What one end of a cable sends, the other receives. */
    private static void addTraffic(SimFabric demo) {
        Random random = new Random(7);
        for (SimNode node : demo.nodes) {
            for (SimPort port : node.externalPorts()) {
                SimPort peer = port.cable;
                if (peer != null) {
                    double words = LINE_WORDS_PER_SECOND * (0.02 + 0.43 * random.nextDouble());
                    grow(port, PortCounters.XMIT_DATA, words);
                    grow(peer, PortCounters.RCV_DATA, words);
                    Stream.of(PortCounters.XMIT_PACKETS, PortCountersExtended.UNICAST_XMIT)
                            .forEach(counter -> grow(port, counter, words / WORDS_PER_PACKET));
                    Stream.of(PortCounters.RCV_PACKETS, PortCountersExtended.UNICAST_RCV)
                            .forEach(counter -> grow(peer, counter, words / WORDS_PER_PACKET));
                }
            }
        }
    }

    private static void grow(SimPort port, Field<?> counter, double perSecond) {
        port.counters.set(counter.name(), (long) (perSecond * UPTIME_SECONDS), perSecond, 0);
    }
}
