package org.ibscope.routing.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Severity;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest {
    private static final String TREE =
            "s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1 s1:5-s3:1 s1:6-s4:1 s2:5-s3:2 s2:6-s4:2";

    private final Routed tree = new Routed(TREE);

    private static List<String> messages(Routing routing) {
        return routing.findings().stream()
                .map(finding -> finding.severity() + " " + finding.message())
                .toList();
    }

    @Test
    void aSoundTreeHasNoFindingAndItsHopsAreCounted() {
        Routing routing = tree.analyse();
        assertThat(routing.findings()).isEmpty();
        assertThat(routing.creditLoops().cycle()).isEmpty();
        assertThat(routing.traffic().hops()).isEqualTo(Map.of(2, 4L, 4, 8L));
        assertThat(routing.multicastGroups()).hasValue(1);
    }

    @Test
    void aHostThatNoTableHasIsOneFinding() {
        Stream.of("s1", "s2", "s3", "s4").forEach(each -> tree.route(each, "h4", 255));
        assertThat(messages(tree.analyse()))
                .singleElement()
                .asString()
                .startsWith("error s1, s2: no route to h4")
                .contains("3 pairs");
    }

    @Test
    void aRouteIntoADeadPortIsAnErrorOnlyIfHostsDependOnIt() {
        tree.route("s1", "h3", 5).route("s3", "h3", 9).route("s4", "h3", 99);
        assertThat(messages(tree.analyse()))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .startsWith("error s3 port 9: a dead port")
                                .contains("2 pairs"),
                        second -> assertThat(second).startsWith("warning s4 port 99: a dead port"));
    }

    @Test
    void aForwardingLoopIsNamedOnceAndIsNoCreditLoop() {
        Routing routing = tree.route("s1", "h3", 5)
                .route("s3", "h3", 1)
                .route("s4", "h3", 1)
                .analyse();
        assertThat(messages(routing))
                .singleElement()
                .asString()
                .startsWith("error Forwarding loop s1 port 5 -> s3 port 1 ->");
        assertThat(routing.creditLoops().cycle()).isEmpty();
    }

    @Test
    void aPacketForAnotherHostIsNotDelivered() {
        assertThat(messages(tree.route("s2", "h3", 2).analyse()))
                .singleElement()
                .asString()
                .contains("s2 port 2", "wrong port", "3 pairs");
    }

    @Test
    void aMissingTableLeavesPairsUnknownAndAccusesNobody() {
        tree.unicast.remove(tree.node("s2").guid());
        Routing routing = tree.analyse();
        assertThat(routing.findings()).isEmpty();
        assertThat(List.of(
                        routing.traffic().reachable(),
                        routing.traffic().unreachable(),
                        routing.traffic().unknown()))
                .containsExactly(2L, 0L, 10L);
    }

    @Test
    void uplinksThatShareNothingAreAnImbalance() {
        assertThat(tree.route("s1", "h3", 5)
                        .route("s1", "h4", 5)
                        .route("s2", "h1", 5)
                        .route("s2", "h2", 6)
                        .analyse()
                        .imbalances())
                .singleElement()
                .satisfies(worst -> assertThat(List.of(
                                worst.most().from().toString(),
                                worst.most().pairs(),
                                worst.least().pairs()))
                        .isEqualTo(List.of("s1 port 5", 4L, 0L)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "s1:1 s1:5 s3:1 s3:2 s2:5 s2:1 | ",
                "s1:1 s2:1 | the tree is in 2 pieces",
                "s1:1 s1:5 s3:1 s3:2 s2:1 | forwarded from s3 port 2 to s2 port 5, but not back",
                "s1:1 s1:9 | forwarded into the dead port s1 port 9",
                "s1:5 s3:1 s3:2 s2:5 s2:6 s4:2 s4:1 s1:6 | closes a loop"
            })
    void aMulticastTreeMustBeOnePieceWithNoLoop(String ports, String problem) {
        for (String port : ports.split(" ", -1)) {
            Stream.of(0xc005, 0xc006)
                    .forEach(mlid -> tree.multicast
                            .get(tree.node(port.substring(0, 2)).guid())
                            .add(mlid, Integer.parseInt(port.substring(3))));
        }
        List<String> messages = messages(tree.analyse());
        assertThat(messages)
                .hasSize(problem == null ? 0 : 1)
                .allSatisfy(message -> assertThat(message).contains("0xc005, 0xc006", problem));
    }

    /** The judge walks each pair on its own, and shares nothing with the analysis. */
    @Property(tries = 60, seed = "5")
    void agreesWithFollowingEachPairThroughScrambledTables(@ForAll long seed) {
        Routed ring = Routed.ring(5);
        Random random = new Random(seed);
        for (int i = random.nextInt(12); i > 0; i--) {
            ring.route(
                    "s" + random.nextInt(5),
                    "h" + random.nextInt(5),
                    new int[] {0, 1, 1, 2, 2, 3, 4, 255}[random.nextInt(8)]);
        }
        Map<Integer, Long> hops = new HashMap<>();
        Map<Port, Long> loads = new HashMap<>();
        Map<Port, Set<Port>> waits = new HashMap<>();
        Set<String> lost = new HashSet<>();
        for (Node from : ring.fabric.nodes(NodeType.CA)) {
            for (Node to : ring.fabric.nodes(NodeType.CA)) {
                List<Port> exits = walk(ring, from.port(1), to.port(1));
                if (exits.isEmpty()) {
                    lost.add(from + ">" + ring.lid(to.name()));
                } else if (!from.equals(to)) {
                    hops.merge(exits.size() + 1, 1L, Long::sum);
                    IntStream.range(1, exits.size()).forEach(i -> {
                        loads.merge(exits.get(i - 1), 1L, Long::sum);
                        waits.computeIfAbsent(exits.get(i - 1), unused -> new HashSet<>())
                                .add(exits.get(i));
                    });
                }
            }
            lost.remove(from + ">" + ring.lid(from.name()));
        }
        while (waits.values().removeIf(awaited -> awaited.stream().noneMatch(waits::containsKey))) {}

        Routing routing = ring.analyse();
        Set<String> listed = new HashSet<>();
        routing.forEachUnreachable((host, lid) -> listed.add(host.node() + ">" + lid));
        assertThat(listed).isEqualTo(lost).hasSize((int) routing.traffic().unreachable());
        assertThat(routing.traffic().hops()).isEqualTo(hops);
        assertThat(routing.traffic().loads())
                .allSatisfy(load -> assertThat(load.pairs()).isEqualTo(loads.getOrDefault(load.from(), 0L)));
        assertThat(routing.creditLoops().cycle().isEmpty()).isEqualTo(waits.isEmpty());
        assertThat(routing.findings().stream().anyMatch(finding -> finding.severity() == Severity.ERROR))
                .isEqualTo(!lost.isEmpty());
    }

    /** The switch ports that a packet leaves by, or none if it does not arrive. */
    private static List<Port> walk(Routed routed, Port from, Port to) {
        List<Port> exits = new ArrayList<>();
        Port at = from.peer();
        while (at != null && at.node().isSwitch() && exits.size() < 20) {
            Port exit = at.node()
                    .port(routed.unicast.get(at.node().guid()).port(to.lid().value()));
            exits.add(exit);
            at = exit == null ? null : exit.peer();
        }
        return to.equals(at) ? exits : List.of();
    }
}
