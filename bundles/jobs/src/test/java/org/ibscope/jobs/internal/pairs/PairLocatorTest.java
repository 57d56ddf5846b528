package org.ibscope.jobs.internal.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.routing.HostPaths;
import org.ibscope.sim.internal.Wiring;
import org.junit.jupiter.api.Test;

class PairLocatorTest {
    /** On a two-tier tree: by every spine, or by the one that the receiver's port number picks. */
    private record TreePaths(boolean isStatic, Collection<Port> hosts) implements HostPaths {
        @Override
        public Set<Link> cables() {
            Set<Link> cables = new LinkedHashSet<>();
            for (Port from : hosts) {
                cables.add(Link.of(from));
                for (Port to : hosts) {
                    for (int spine = 0; spine < 4 && !PairRoutes.leaf(from).equals(PairRoutes.leaf(to)); spine++) {
                        if (!isStatic || spine == to.peer().number() % 4) {
                            cables.add(Link.of(PairRoutes.leaf(from).port(11 + spine)));
                            cables.add(Link.of(PairRoutes.leaf(to).port(11 + spine)));
                        }
                    }
                }
            }
            return cables;
        }

        @Override
        public HostPaths among(Collection<Port> some) {
            return new TreePaths(isStatic, some);
        }

        @Override
        public Kind kind() {
            return isStatic ? Kind.TABLES : Kind.ADAPTIVE;
        }

        @Override
        public String basis() {
            return "by a test";
        }

        @Override
        public Users leaving(Collection<Port> exits) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<EmptiedGroups> emptiedBy(Collection<Port> exits) {
            throw new UnsupportedOperationException();
        }
    }

    private static List<Port> hosts(Fabric fabric) {
        return fabric.nodes().stream()
                .filter(HostName::isHost)
                .map(node -> node.port(1))
                .toList();
    }

    private static PairLocator locator(Fabric fabric, boolean isStatic, List<PairResult> results) {
        return new PairLocator(
                PairVerdicts.of(results, fabric), new PairRoutes(new TreePaths(isStatic, hosts(fabric))));
    }

    /** Each three numbers are two nodes and their Gb/s. */
    private static List<PairResult> results(int... numbers) {
        return IntStream.range(0, numbers.length / 3)
                .mapToObj(i -> new PairResult(
                        i, "node" + numbers[3 * i], "node" + numbers[3 * i + 1], numbers[3 * i + 2], true, null))
                .toList();
    }

    @Test
    void oneSlowPairLeavesBothEndsAndNamesAPairThatTellsThemApart() {
        Fabric fabric = Wiring.tree().build();
        PairLocator locator = locator(fabric, true, results(0, 1, 90, 2, 3, 195));
        PairLocator.Culprit only = locator.culprits().get(0);
        assertThat(only.parts().toString()).contains("node0", "node1").doesNotContain("switch");
        assertThat(locator.next(only, hosts(fabric))).containsExactly("node0:mlx5_0 to node2:mlx5_0");
    }

    @Test
    void twoFaultsAreTwoSuspectsAndAContradictionIsNone() {
        Fabric fabric = Wiring.tree().build();
        assertThat(locator(fabric, false, results(0, 1, 90, 0, 8, 90, 4, 5, 90, 4, 9, 90, 1, 5, 195, 8, 9, 195))
                        .culprits())
                .extracting(each -> each.parts().get(0).name())
                .containsExactly("leaf0 port 1 <-> node0 mlx5_0 port 1", "leaf1 port 1 <-> node4 mlx5_0 port 1");
        PairLocator flaky = locator(fabric, false, results(0, 1, 90, 0, 2, 195, 1, 2, 195));
        assertThat(flaky.culprits()).isEmpty();
        assertThat(flaky.unexplained()).hasSize(1);
    }

    @Test
    void aFewRoundsLoadEveryCableAndUseEachPortOnce() {
        for (Wiring pod : List.of(Wiring.tree(), Wiring.tree(12, 48), Wiring.rails(2, 4), Wiring.rails(4, 2))) {
            Fabric fabric = pod.build();
            for (boolean isStatic : List.of(true, false)) {
                TreePaths paths = new TreePaths(isStatic, hosts(fabric));
                PairRounds plan = PairRounds.plan(hosts(fabric), paths.cables(), new PairRoutes(paths));
                assertThat(plan.unloaded()).isEmpty();
                assertThat(plan.rounds())
                        .hasSizeLessThan(12)
                        .allSatisfy(round ->
                                assertThat(round.stream().flatMap(List::stream)).doesNotHaveDuplicates());
            }
        }
    }
}
