package org.ibscope.sim.internal;

import java.util.BitSet;
import org.ibscope.fabric.sim.SimulatedRoutes;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.jspecify.annotations.Nullable;

/** One switch's routes, as another bundle's agent sees them. */
record AgentRoutes(SimFabric fabric, SimNode node) implements SimulatedRoutes {
    private @Nullable SimPort owner(int lid) {
        return fabric.subnetOf(node.ports[0]).owner(lid);
    }

    @Override
    public int port(int lid) {
        SimPort target = owner(lid);
        SimPort out = target == null ? null : fabric.routes.outPort(node, target, lid);
        return out == null ? LinearForwardingTable.NO_PORT : out.number;
    }

    @Override
    public int leafCount() {
        return fabric.routes.graph().leaves().size();
    }

    @Override
    public int leafOf(int lid) {
        SimPort host = owner(lid);
        SimPort last = host == null || host.node.isSwitch() ? null : host.peer();
        return last == null ? -1 : fabric.routes.graph().leaves().indexOf(last.node);
    }

    @Override
    public BitSet portsTowards(int leaf) {
        SwitchGraph graph = fabric.routes.graph();
        return graph.upThenDown(node, graph.leaves().get(leaf));
    }

    @Override
    public boolean areAsSaved() {
        return fabric.routes.areAsSaved();
    }
}
