package org.ibscope.repair.internal.isolate;

import java.util.HashMap;
import java.util.Map;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;

/** Three leaves of 64 ports, each with the hosts gpuL1 to gpuL3 in its first ports and two spines in ports 33 and 35. */
final class SmallTree {
    final FabricBuilder builder = new FabricBuilder();
    private final Map<Guid, FabricBuilder.NodeBuilder> nodes = new HashMap<>();

    SmallTree() {
        for (int spine = 1; spine <= 2; spine++) {
            add(spine(spine, 0), NodeType.SWITCH, "spine" + spine);
        }
        for (int leaf = 1; leaf <= 3; leaf++) {
            add(leaf(leaf, 0), NodeType.SWITCH, "leaf" + leaf);
            for (int spine = 1; spine <= 2; spine++) {
                connect(leaf(leaf, 31 + 2 * spine), spine(spine, 2 * leaf));
            }
            for (int host = 1; host <= 3; host++) {
                add(host(10 * leaf + host), NodeType.CA, "gpu" + leaf + host + " mlx5_0");
                connect(leaf(leaf, host), host(10 * leaf + host));
            }
        }
        builder.origin(host(11));
    }

    static PortId leaf(int number, int port) {
        return new PortId(new Guid(0x1000L * number), port);
    }

    static PortId spine(int number, int port) {
        return new PortId(new Guid(0x100000L * number), port);
    }

    static PortId host(int number) {
        return new PortId(new Guid(0x10L * number), 1);
    }

    private void add(PortId id, NodeType type, String name) {
        nodes.put(
                id.node(),
                builder.node(id.node(), type, type == NodeType.CA ? 1 : 64).description(name));
    }

    FabricBuilder.NodeBuilder node(PortId id) {
        return nodes.get(id.node());
    }

    private void connect(PortId one, PortId other) {
        builder.connect(one, other);
        state(one, PortInfo.ACTIVE, 0);
        state(other, PortInfo.ACTIVE, 0);
    }

    void state(PortId port, int state, int managerLid) {
        node(port)
                .port(port.port())
                .rate(LinkRate.parse("4xNDR"))
                .info(PortInfo.LAYOUT
                        .builder()
                        .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                        .set(PortInfo.STATE, state)
                        .set(PortInfo.SM_LID, managerLid)
                        .build());
    }
}
