package org.ibscope.discovery.internal.sa;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.sa.LinkRecord;
import org.ibscope.mad.sa.NodeRecord;
import org.ibscope.mad.sa.PortInfoRecord;
import org.ibscope.mad.sa.SwitchInfoRecord;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A subnet manager may hide records from a host, and must not make the rest look like the whole fabric. */
class SaFabricTest {
    private static final int SWITCH = 1, HOST = 2;
    private static final LocalPort LOCAL = new LocalPort(
            "test0",
            1,
            "InfiniBand",
            4,
            5,
            100,
            false,
            new Lid(HOST),
            0,
            new Lid(SWITCH),
            0,
            0,
            new Gid(0, new Guid(HOST)),
            List.of(),
            null);
    private final List<Data<?>> records = new ArrayList<>(List.of(
            node(SWITCH, NodeType.SWITCH),
            node(HOST, NodeType.CA),
            port(SWITCH, 0),
            port(SWITCH, 1),
            port(HOST, 1),
            SwitchInfoRecord.LAYOUT.builder().set(SwitchInfoRecord.LID, SWITCH).build(),
            LinkRecord.LAYOUT
                    .builder()
                    .set(LinkRecord.FROM_LID, SWITCH)
                    .set(LinkRecord.FROM_PORT, 1)
                    .set(LinkRecord.TO_LID, HOST)
                    .set(LinkRecord.TO_PORT, 1)
                    .build()));

    private static Data<NodeRecord> node(int lid, NodeType type) {
        return NodeRecord.LAYOUT
                .builder()
                .set(NodeRecord.LID, lid)
                .set(
                        NodeRecord.INFO,
                        NodeInfo.LAYOUT
                                .builder()
                                .set(NodeInfo.GUID, lid)
                                .set(NodeInfo.PORT_GUID, lid)
                                .set(NodeInfo.NODE_TYPE, type.code())
                                .set(NodeInfo.NUM_PORTS, 1)
                                .set(NodeInfo.LOCAL_PORT, 1)
                                .build())
                .build();
    }

    private static Data<PortInfoRecord> port(int lid, int number) {
        return PortInfoRecord.LAYOUT
                .builder()
                .set(PortInfoRecord.LID, lid)
                .set(PortInfoRecord.PORT, number)
                .set(
                        PortInfoRecord.INFO,
                        PortInfo.LAYOUT
                                .builder()
                                .set(PortInfo.LID, lid)
                                .set(PortInfo.STATE, PortInfo.ACTIVE)
                                .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                                .build())
                .build();
    }

    private <T> List<Data<T>> table(Layout<T> layout) {
        return records.stream()
                .filter(record -> record.layout().equals(layout))
                .map(record -> layout.decode(record.bytes(), 0))
                .toList();
    }

    private Fabric fabric() {
        return SaFabric.build(
                new FabricTables(
                        table(NodeRecord.LAYOUT),
                        table(LinkRecord.LAYOUT),
                        table(PortInfoRecord.LAYOUT),
                        table(SwitchInfoRecord.LAYOUT),
                        List.of()),
                LOCAL);
    }

    @Test
    void wholeTablesGiveTheWholeFabric() {
        assertThat(fabric().gaps()).isEmpty();
        assertThat(fabric().links()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
    void anyHiddenRecordIsAGap(int hidden) {
        records.remove(hidden);
        assertThat(fabric().complete()).isFalse();
    }

    @Test
    void aSwitchPortThatIsHiddenWithItsHostIsAGapThatNoKeyMends() {
        Data<NodeRecord> small = node(SWITCH, NodeType.SWITCH);
        records.set(
                0,
                small.toBuilder()
                        .set(
                                NodeRecord.INFO,
                                small.get(NodeRecord.INFO).toBuilder()
                                        .set(NodeInfo.NUM_PORTS, 2)
                                        .build())
                        .build());
        assertThat(fabric().gaps()).singleElement().satisfies(gap -> {
            assertThat(gap.ports()).containsExactly(new PortId(new Guid(SWITCH), 2));
            assertThat(gap.advice()).doesNotContain("sa_key");
        });
    }
}
