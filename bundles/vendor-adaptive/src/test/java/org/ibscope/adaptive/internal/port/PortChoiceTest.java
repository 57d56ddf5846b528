package org.ibscope.adaptive.internal.port;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.SpecialPort;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.junit.jupiter.api.Test;

class PortChoiceTest {
    private static Data<NodeInfo> info(int guid, int type, int device) {
        return NodeInfo.LAYOUT
                .builder()
                .set(NodeInfo.GUID, guid)
                .set(NodeInfo.NODE_TYPE, type)
                .set(NodeInfo.NUM_PORTS, type == 1 ? 1 : 40)
                .set(NodeInfo.VENDOR_ID, 0x2c9)
                .set(NodeInfo.DEVICE_ID, device)
                .build();
    }

    /** 100 switches of 40 hosts each, which is 8,000 ports. */
    private static Snapshot large() {
        FabricBuilder fabric = new FabricBuilder();
        IntStream.rangeClosed(1, 100).forEach(leaf -> fabric.node(info(leaf, 2, 0xd2f0)));
        for (int host = 0; host < 4000; host++) {
            fabric.node(info(1000 + host, 1, 0x101b)).description("node" + host + " mlx5_0");
            fabric.connect(new PortId(new Guid(1 + host / 40), 1 + host % 40), new PortId(new Guid(1000 + host), 1));
        }
        return Snapshot.of(fabric.build());
    }

    @Test
    void aLargeFabricIsSampledUnlessTheUserAsks() {
        Snapshot large = large();
        assertThat(PortChoice.of(large, PortVerdicts.NONE)).hasSize(PortChoice.LIMIT);
        assertThat(PortChoice.of(large.withSettings(Map.of("only", List.of("unhealthy-port"))), PortVerdicts.NONE))
                .hasSize(8000);
        assertThat(PortChoice.of(large.withSettings(Map.of("routes", List.of(""))), PortVerdicts.NONE))
                .hasSize(8000);
    }

    @Test
    void namedHostsAndSuspectCablesAreAsked() {
        Quantity errors = Quantity.counter("phy_symbol_errors", "", "Errors.");
        List<Measurement> noisy = IntStream.rangeClosed(1, 40)
                .mapToObj(port -> errors.at(new PortId(new Guid(9), port), 1L))
                .toList();
        Collection<Port> chosen =
                PortChoice.of(large().withNamedHosts(List.of("node7")).withMeasurements(noisy), PortVerdicts.NONE);
        assertThat(chosen)
                .filteredOn(port -> Set.of(new Guid(1), new Guid(9), new Guid(1007))
                        .contains(port.node().guid()))
                .hasSize(81);
    }

    @Test
    void aPortsOwnWordOutranksItsNodesName() {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(info(1, 1, 0xcf10))
                .description("renamed")
                .port(1)
                .attribute(SpecialPort.LAYOUT
                        .builder()
                        .set(SpecialPort.IS_SPECIAL, 1)
                        .set(SpecialPort.TYPE, SpecialPort.AGGREGATION_NODE)
                        .build());
        fabric.node(info(2, 1, 0xcf10))
                .description("no Aggregation Node")
                .port(1)
                .attribute(SpecialPort.LAYOUT.builder().build());
        fabric.node(info(3, 1, 0xcf10)).description("Aggregation Node").port(1);
        assertThat(fabric.build().nodes().stream().filter(Node::isBuiltIn).map(Node::name))
                .containsExactlyInAnyOrder("renamed", "Aggregation Node");
    }
}
