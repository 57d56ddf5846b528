package org.ibscope.fabric.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PortLabelsTest {
    private static final Guid GUID = new Guid(1);

    private static Fabric oneSwitch(int ports) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(NodeInfo.LAYOUT
                .builder()
                .set(NodeInfo.NODE_TYPE, NodeType.SWITCH.code())
                .set(NodeInfo.NUM_PORTS, ports)
                .set(NodeInfo.GUID, GUID.value())
                .build());
        return fabric.build();
    }

    @ParameterizedTest
    @CsvSource({
        "64, 34, 17/2",
        "65, 1, 1/1",
        "65, 65,",
        "40, 17,",
        "81, 34, 17/2",
        "129, 67, 17/2/1",
        "149, 74, 37/2",
        "149, 144, 72/2",
        "149, 145,"
    })
    void theModelGivesTheLabel(int ports, int port, String label) {
        assertThat(PortLabels.of(oneSwitch(ports)).at(new PortId(GUID, port))).isEqualTo(Optional.ofNullable(label));
    }

    @ParameterizedTest
    @CsvSource({
        "64, 1/17/2, 34",
        "64, sw17p2, 34",
        "64, 1/2, 2",
        "64, 1/1/2, 2",
        "40, 1/17, 17",
        "40, sw17, 17",
        "81, 1/17, 33",
        "129, 17/2, 67",
        "129, sw17p2s2, 68"
    })
    void aLabelGivesItsPort(int ports, String label, int port) {
        Fabric fabric = oneSwitch(ports);
        assertThat(PortLabels.of(fabric).number(fabric.nodes().get(0), label)).isEqualTo(port);
    }

    @ParameterizedTest
    @CsvSource({
        "129, 1/2/1, could mean the ports 3 and 5",
        "64, 17/3, its labels go from 1/1 to 32/2",
        "40, 17/2, give the port's number"
    })
    void oneThatIsAmbiguousOrUnknownIsRefused(int ports, String label, String message) {
        Fabric fabric = oneSwitch(ports);
        assertThatThrownBy(() -> PortLabels.of(fabric).number(fabric.nodes().get(0), label))
                .hasMessageContaining(message);
    }
}
