package org.ibscope.routing.internal.paths;

import static org.assertj.core.api.Assertions.assertThat;

import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.Port;
import org.ibscope.routing.Trace;
import org.ibscope.sim.internal.SimFixture;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RouteTracerTest {
    private final Fabric fabric = SimFixture.fabric("h1:1-s1:1 s1:2-s2:2 h2:1-s2:1 h3:1-s2:3");

    /** From h1 to h2, where the second switch has this entry. */
    private String trace(int @Nullable [] entry) {
        Trace trace = RouteTracer.trace(
                port("h1"), port("h2"), at -> (lid, owner) -> at.name().equals("s1") ? new int[] {2} : entry);
        return trace.end() + " " + trace.exits().size() + " " + trace.problem();
    }

    private Port port(String host) {
        return NodeFinder.one(fabric, host).ports().get(0);
    }

    @Test
    void eachWayOfNotArrivingIsNamed() {
        assertThat(trace(new int[] {1})).isEqualTo("ARRIVES 2 ");
        assertThat(trace(new int[] {2})).isEqualTo("LOST 2 the route runs in a loop through s1");
        assertThat(trace(new int[] {3})).isEqualTo("LOST 2 the route ends at h3 port 1");
        assertThat(trace(new int[0])).startsWith("LOST 1 s2 has no route");
        assertThat(trace(null)).isEqualTo("UNREAD 1 the forwarding table of s2 could not be read");
    }
}
