package org.ibscope.routing.internal.paths;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.HostPaths.Kind;
import org.ibscope.routing.Paths;
import org.ibscope.routing.Trace;
import org.ibscope.routing.internal.analysis.Routed;
import org.ibscope.routing.internal.tables.Tables;
import org.junit.jupiter.api.Test;

class AdaptivePathsTest {
    private final Routed tree = new Routed(
            "s1:1-h1:1 s2:1-h2:1 s6:1-h3:1 s1:5-s3:1 s1:6-s4:1 s1:7-s5:1 s2:5-s3:2 s2:6-s4:2 s2:7-s5:2 s6:5-s3:3");
    private final Tables fixed = new Tables(tree.unicast, Map.of(), List.of());
    private final List<Port> hosts = List.of(port("h1", 1), port("h2", 1));
    private final Map<Guid, OfSwitch> switches = new HashMap<>();
    private final List<String> asked = new ArrayList<>();

    private Port port(String node, int number) {
        return tree.node(node).port(number);
    }

    /** Gives a switch its static routes, and group 1 for one host. */
    private void group(String name, State state, String host, int... members) {
        byte[] ports = new byte[32];
        short[] groups = new short[32];
        Arrays.fill(groups, AdaptiveTable.STATIC);
        for (int lid = 0; lid < ports.length; lid++) {
            ports[lid] = (byte) tree.unicast.get(tree.node(name).guid()).port(lid);
        }
        groups[tree.lid(host)] = 1;
        switches.put(
                tree.node(name).guid(),
                new OfSwitch(state, 0xff, new AdaptiveTable(ports, groups, new int[][] {{}, members}), ""));
    }

    private void state(String name, State state, String problem) {
        switches.put(tree.node(name).guid(), new OfSwitch(state, 0xff, null, problem));
    }

    private AdaptiveEntries live() {
        return new AdaptiveEntries(null, (some, lids) -> {
            some.forEach(node -> asked.add(node.name()));
            assertThat(lids).isSubsetOf(tree.lid("h1"), tree.lid("h2"));
            return new AdaptiveRouting(switches);
        });
    }

    private HostPaths paths() {
        return new RoutedPaths(tree.fabric, hosts, new KnownRoutes(fixed, live()), true, "");
    }

    /** The uplinks by which s1 sends to h2. */
    private List<Integer> uplinks(HostPaths paths) {
        return Stream.of(5, 6, 7)
                .filter(number ->
                        paths.leaving(List.of(port("s1", number))).senders().contains(hosts.get(0)))
                .toList();
    }

    @Test
    void theGroupsAreFollowedAndOnlySwitchesOnTheWayAreRead() {
        group("s1", State.ON, "h2", 5, 7);
        group("s2", State.ON, "h1", 5);
        HostPaths paths = paths();
        assertThat(paths.cables()).hasSize(6);
        assertThat(uplinks(paths)).containsExactly(5, 7);
        assertThat(paths.kind()).isEqualTo(Kind.ADAPTIVE);
        assertThat(Set.copyOf(asked)).containsExactlyInAnyOrder("s1", "s2", "s3", "s5");
        assertThat(uplinks(paths())).containsExactly(5, 7);
    }

    @Test
    void aSwitchThatIsOffTakesItsStaticPort() {
        group("s1", State.OFF, "h2", 5, 6, 7);
        HostPaths paths = paths();
        assertThat(uplinks(paths))
                .containsExactly(tree.unicast.get(tree.node("s1").guid()).port(tree.lid("h2")));
        assertThat(paths.basis()).isEqualTo("by the forwarding tables");
    }

    @Test
    void theBasisSaysThatTheHistoryLacksTheTableOfASwitchThatIsOff() {
        group("s2", State.ON, "h1", 5);
        state("s1", State.OFF, "");
        KnownRoutes recorded = new KnownRoutes(null, new AdaptiveEntries(new AdaptiveRouting(switches), null));
        HostPaths paths = new RoutedPaths(tree.fabric, hosts, recorded, true, "");
        assertThat(paths.cables()).hasSize(8);
        assertThat(paths.basis())
                .isEqualTo("by the groups of adaptive routing; where it is off, by all shortest paths");
    }

    @Test
    void aSwitchWithoutKnownGroupsMayUseEveryShortestPath() {
        group("s2", State.ON, "h1", 5);
        for (State state : List.of(State.ON, State.UNREAD)) {
            state("s1", state, "no answer");
            HostPaths paths = paths();
            assertThat(paths.cables()).hasSize(8);
            assertThat(uplinks(paths)).containsExactly(5, 6, 7);
            assertThat(paths.basis()).contains("s1", "groups are not known", "no answer");
            assertThat(paths.emptiedBy(List.of(port("s1", 5))))
                    .singleElement()
                    .satisfies(each -> assertThat(each.groups()).isEmpty());
        }
    }

    @Test
    void aFileWithOnlyTheStatesSaysWhatItGoesBy() {
        state("s1", State.ON, "");
        HostPaths paths = new PathService()
                .among(
                        hosts,
                        Snapshot.of(tree.fabric).with(AdaptiveRouting.class, new AdaptiveRouting(switches)),
                        null,
                        Paths.Basis.AUTO);
        assertThat(paths.cables()).hasSize(8);
        assertThat(paths.kind()).isEqualTo(Kind.SHORTEST);
        assertThat(paths.basis())
                .isEqualTo("by all shortest paths, since adaptive routing is on and its groups are not known");
    }

    @Test
    void aGroupIsEmptiedWhenAllItsWorkingMembersGo() {
        group("s1", State.ON, "h2", 3, 5, 7);
        assertThat(paths().emptiedBy(List.of(port("s1", 5)))).isEmpty();
        assertThat(paths().emptiedBy(List.of(port("s1", 5), port("s1", 7))))
                .singleElement()
                .satisfies(each -> {
                    assertThat(each.groups()).containsExactly(1);
                    assertThat(each.receivers()).containsExactly(hosts.get(1));
                });
    }

    private Trace trace() {
        return PathService.trace(hosts.get(0), hosts.get(1), fixed, live());
    }

    @Test
    void aTraceFailsIfAnyWorkingMemberDoes() {
        group("s1", State.ON, "h2", 3, 5, 6, 7);
        assertThat(trace().end()).isEqualTo(Trace.End.ARRIVES);
        group("s5", State.ON, "h2");
        assertThat(trace().end()).isEqualTo(Trace.End.LOST);
        assertThat(trace().problem()).contains("with adaptive routing", "s5");
        state("s5", State.ON, "it has private tables");
        assertThat(trace().end()).isEqualTo(Trace.End.UNREAD);
        assertThat(trace().problem()).contains("s5", "private tables");
    }
}
