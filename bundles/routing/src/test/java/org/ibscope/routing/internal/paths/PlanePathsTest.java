package org.ibscope.routing.internal.paths;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.Trace;
import org.junit.jupiter.api.Test;

/** Two switches of two chips each, with a host at port 1 and cables between them at ports 2 to 4. No link joins the planes. */
class PlanePathsTest {
    private final Fabric fabric = fabric();
    private final Planes planes = Planes.of(fabric);
    private final Port one = whole(1, 1), other = whole(2, 1);

    /** Host h has GUID and LID h. The chip of its switch in plane p has GUID 10h + p. */
    private static Fabric fabric() {
        FabricBuilder fabric = new FabricBuilder();
        for (int host = 1; host <= 2; host++) {
            FabricBuilder.NodeBuilder adapter = node(fabric, NodeType.CA, host, host, 2, "h" + host + " mlx5_0");
            for (int plane = 1; plane <= 2; plane++) {
                adapter.endPort(plane).guid(new Guid(host)).lid(new Lid(host), 0);
                node(fabric, NodeType.SWITCH, 10 * host + plane, 10 * host, 4, "s" + host + "/U" + plane);
                fabric.connect(id(host, plane), id(10 * host + plane, 1));
            }
        }
        for (int port = 2; port <= 4; port++) {
            fabric.connect(id(11, port), id(21, port));
            fabric.connect(id(12, port), id(22, port));
        }
        return fabric.build();
    }

    private static FabricBuilder.NodeBuilder node(
            FabricBuilder fabric, NodeType type, int guid, int system, int ports, String name) {
        FabricBuilder.NodeBuilder node = fabric.node(NodeInfo.LAYOUT
                        .builder()
                        .set(NodeInfo.NODE_TYPE, type.code())
                        .set(NodeInfo.NUM_PORTS, ports)
                        .set(NodeInfo.GUID, guid)
                        .set(NodeInfo.SYSTEM_GUID, system)
                        .set(NodeInfo.VENDOR_ID, 0x2c9)
                        .set(NodeInfo.DEVICE_ID, type == NodeType.SWITCH ? 0xd2f4 : 0x1023)
                        .build())
                .description(name);
        IntStream.rangeClosed(1, ports).forEach(node::port);
        return node;
    }

    private static PortId id(int guid, int port) {
        return new PortId(new Guid(guid), port);
    }

    private Port whole(int guid, int port) {
        return planes.merged().port(id(guid, port));
    }

    /** Plane p crosses by port p + 1. The chip with this GUID has no route across. */
    private static Forwarding tables(int broken) {
        return chip -> (lid, owner) -> {
            int guid = (int) chip.guid().value();
            return guid / 10 == lid ? new int[] {1} : guid == broken ? new int[0] : new int[] {guid % 10 + 1};
        };
    }

    @Test
    void aCableCountsIfAnyPlaneTakesIt() {
        HostPaths paths = new PlanePaths(
                planes,
                new RoutedPaths(
                        fabric,
                        PlanePaths.split(List.of(one, other), planes),
                        new KnownRoutes(tables(0), new AdaptiveEntries(null, null)),
                        true,
                        ""));
        assertThat(paths.cables())
                .map(cable -> cable.a().id())
                .containsExactlyInAnyOrder(id(11, 1), id(21, 1), id(11, 2), id(11, 3));
        assertThat(paths.basis()).isEqualTo("by the forwarding tables");
        for (Port exit : List.of(whole(11, 3), whole(21, 1))) {
            assertThat(paths.leaving(List.of(exit)).senders()).containsExactly(one);
            assertThat(paths.leaving(List.of(exit)).receivers()).containsExactly(other);
        }
        assertThat(paths.leaving(List.of(whole(11, 4))).all()).isEmpty();
    }

    @Test
    void aRouteIsLostIfOnePlaneLosesIt() {
        AdaptiveEntries none = new AdaptiveEntries(null, null);
        assertThat(PathService.trace(one, other, planes, tables(0), none))
                .isEqualTo(new Trace(Trace.End.ARRIVES, List.of(whole(11, 2), whole(21, 1)), ""));
        assertThat(PathService.trace(one, other, planes, tables(12), none))
                .isEqualTo(new Trace(Trace.End.LOST, List.of(), "s1/U2 has no route to LID 2"));
    }
}
