package org.ibscope.routing.internal.paths;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.graph.SwitchGraph;

/** The routing to assume where tables are lacking: each port that begins a shortest path. On a fat tree those go up and then down. */
record AssumedForwarding(SwitchGraph graph) implements Forwarding {
    @Override
    public Table of(Node theSwitch) {
        int at = graph.number(theSwitch);
        int[] far = graph.neighbours(at), found = new int[far.length];
        return (lid, owner) -> {
            int last = owner != null && owner.node().isSwitch() ? graph.number(owner.node()) : graph.beyond(owner);
            if (owner == null || last < 0) {
                return new int[0];
            }
            if (last == at) {
                return new int[] {
                    owner.node().isSwitch() ? 0 : requireNonNull(owner.peer()).number()
                };
            }
            int[] distance = graph.distancesFrom(last);
            int count = 0;
            for (int port = 1; port < far.length; port++) {
                if (far[port] >= 0 && distance[far[port]] == distance[at] - 1) {
                    found[count++] = port;
                }
            }
            return Arrays.copyOf(found, count);
        };
    }
}
