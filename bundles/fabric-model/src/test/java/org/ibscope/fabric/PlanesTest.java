package org.ibscope.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanesTest {
    private final FabricBuilder fabric = new FabricBuilder();

    private void chips(int first, long system, String rate) {
        for (int chip = 0; chip < 4; chip++) {
            FabricBuilder.NodeBuilder node = fabric.node(NodeInfo.LAYOUT
                            .builder()
                            .set(NodeInfo.GUID, first + chip)
                            .set(NodeInfo.SYSTEM_GUID, system)
                            .set(NodeInfo.NODE_TYPE, NodeType.SWITCH.code())
                            .set(NodeInfo.NUM_PORTS, 8)
                            .build())
                    .description("MF0;s" + first + ":Q3400/U" + (chip + 1));
            IntStream.rangeClosed(1, 8).forEach(port -> node.port(port).rate(LinkRate.parse(rate)));
        }
    }

    private void adapter(int guid, int lid, int firstChip, int port) {
        FabricBuilder.NodeBuilder node =
                fabric.node(new Guid(guid), NodeType.CA, 4).description("h" + guid);
        for (int plane = 1; plane <= 4; plane++) {
            node.port(plane).guid(new Guid(guid * 16L + plane)).lid(new Lid(lid), 0);
            fabric.connect(new PortId(new Guid(guid), plane), new PortId(new Guid(firstChip + plane - 1), port));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 77})
    void chipsAreOneSwitchByTheirSystemGuidOrElseByTheirName(long system) {
        chips(10, system, "1xXDR");
        adapter(1, 5, 10, 1);
        Fabric built = fabric.build();
        Planes planes = Planes.of(built);
        assertThat(planes.merged().links()).hasToString("[s10 port 1 <-> h1 port 1]");
        assertThat(planes.whole(new PortId(new Guid(12), 1))).isEqualTo(new PortId(new Guid(10), 1));
        assertThat(planes.planes(new PortId(new Guid(1), 3)))
                .map(planes::number)
                .containsExactly(1, 2, 3, 4);
        assertThat(new LidOwners(built).shared()).isEmpty();
    }

    @Test
    void twoAdaptersWithOneLidAreStillADuplicate() {
        chips(10, 77, "1xXDR");
        adapter(1, 5, 10, 1);
        adapter(2, 5, 10, 2);
        assertThat(new LidOwners(fabric.build()).shared()).hasToString("{5=[h1 port 1, h2 port 1]}");
    }

    @Test
    void switchesThatRepeatASystemGuidAreNotOne() {
        chips(10, 77, "1xXDR");
        chips(20, 77, "1xXDR");
        adapter(1, 5, 10, 1);
        adapter(2, 6, 20, 1);
        assertThat(Planes.of(fabric.build()).merged().nodes(NodeType.SWITCH)).hasSize(2);
    }

    @Test
    void aDirectorsChipsAreNoPlanes() {
        chips(10, 77, "4xHDR");
        Fabric built = fabric.build();
        assertThat(Planes.of(built).merged()).isSameAs(built);
    }
}
