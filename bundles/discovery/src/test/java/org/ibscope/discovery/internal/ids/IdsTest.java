package org.ibscope.discovery.internal.ids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.api.Test;

class IdsTest {
    /** Each host is its node GUID, its port GUID and its LID. The switch has GUID 1 and LID 1. */
    private static Fabric fabric(int[]... hosts) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(1), NodeType.SWITCH, 8)
                .port(0)
                .info(PortInfo.LAYOUT.builder().set(PortInfo.LID, 1).build());
        for (int i = 0; i < hosts.length; i++) {
            Guid guid = new Guid(hosts[i][0]);
            fabric.node(guid, NodeType.CA, 1)
                    .port(1)
                    .guid(new Guid(hosts[i][1]))
                    .info(PortInfo.LAYOUT
                            .builder()
                            .set(PortInfo.LID, hosts[i][2])
                            .build());
            fabric.connect(new PortId(new Guid(1), i + 1), new PortId(guid, 1));
        }
        return fabric.build();
    }

    @Test
    void findsZerosAndDuplicates() {
        assertThat(IdFaults.of(
                        fabric(new int[] {2, 3, 1}, new int[] {4, 3, 0}, new int[] {5, 6, 0}, new int[] {6, 0, 7})))
                .map(IdFaults.Fault::message)
                .containsExactly(
                        "LID 1 already defined for NodeGUID 0x1",
                        "LID 0 found for ca NodeGUID 0x4",
                        "PortGUID 0x3 already defined for LID 1",
                        "LID 0 found for ca NodeGUID 0x5",
                        "PortGUID 0x6 is an invalid duplicate of a NodeGUID",
                        "ca GUID 0x0 found with LID 7");
    }

    @Test
    void anEditThatMakesGuidsClashIsRefused() {
        Fabric fabric = fabric(new int[] {2, 3, 2}, new int[] {4, 5, 3});
        GuidEdits ports = new GuidEdits(fabric);
        ports.port(new Guid(2), new Guid(3), new Guid(5));
        assertThatThrownBy(ports::result).hasMessage("two nodes would have a port 1 with the GUID 0x0000000000000005");
        GuidEdits nodes = new GuidEdits(fabric);
        nodes.node(NodeType.CA, new Guid(2), new Guid(4));
        assertThatThrownBy(nodes::result).hasMessage("two nodes have the GUID 0x0000000000000004");
    }
}
