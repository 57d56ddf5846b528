package org.ibscope.routing.internal.paths;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.Port;
import org.ibscope.routing.internal.analysis.Routed;
import org.junit.jupiter.api.Test;

class PathWalkerTest {
    private final Routed tree =
            new Routed("s1:1-h1:1 s2:1-h2:1 s1:5-s3:1 s1:6-s4:1 s1:7-s5:1 s2:5-s3:2 s2:6-s4:2 s2:7-s5:2");

    /** The uplinks by which s1 sends to h2. */
    private List<Integer> uplinks(Forwarding forwarding) {
        List<Port> hosts = List.of(tree.node("h1").port(1), tree.node("h2").port(1));
        PathWalker walker = new PathWalker(tree.fabric, hosts, forwarding);
        return Stream.of(5, 6, 7)
                .filter(port -> walker.leaving(List.of(tree.node("s1").port(port)))
                        .senders()
                        .contains(hosts.get(0)))
                .toList();
    }

    @Test
    void theWorkingPortsOfASetAreFollowed() {
        assertThat(uplinks(tree.withGroup("s1", "h2", 6))).containsExactly(6);
        assertThat(uplinks(tree.withGroup("s1", "h2", 5, 7, 99))).containsExactly(5, 7);
    }

    @Test
    void withoutAWorkingRouteAllShortestPathsAreAssumed() {
        assertThat(uplinks(null)).containsExactly(5, 6, 7);
        assertThat(uplinks(tree.withGroup("s1", "h2"))).containsExactly(5, 6, 7);
        assertThat(uplinks(tree.withGroup("s1", "h2", 99))).containsExactly(5, 6, 7);
    }
}
