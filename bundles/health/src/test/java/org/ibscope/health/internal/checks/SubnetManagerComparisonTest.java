package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.smp.SmInfo;
import org.ibscope.sim.internal.Wiring;
import org.junit.jupiter.api.Test;

class SubnetManagerComparisonTest {
    private static final int MASTER = SmInfo.MASTER, STANDBY = SmInfo.STANDBY, DISCOVERING = 1, NONE = 99;

    private final Wiring tree = Wiring.tree();

    /** With the states of the managers on node0, node1 and so on. */
    private Snapshot with(int... states) {
        return Snapshot.of(tree.build())
                .with(
                        SubnetManagers.class,
                        new SubnetManagers(IntStream.range(0, states.length)
                                .filter(host -> states[host] != NONE)
                                .mapToObj(host -> new SubnetManagers.Manager(
                                        tree.id("node" + host + " mlx5_0", 1), states[host], 0))
                                .toList()));
    }

    private static List<String> changes(Snapshot before, Snapshot after) {
        return new SubnetManagerComparison()
                .compare(before, after).orElseThrow().changes().stream()
                        .map(change -> (change.isBad() ? "bad: " : "")
                                + change.message().replace(" mlx5_0 port 1", ""))
                        .toList();
    }

    @Test
    void aFailoverOrAHandoverIsOneChange() {
        String told = "bad: The master subnet manager is now on node1. It was on node0";
        assertThat(changes(with(MASTER, STANDBY), with(NONE, MASTER))).containsExactly(told);
        assertThat(changes(with(MASTER, STANDBY), with(STANDBY, MASTER))).containsExactly(told);
        assertThat(changes(with(MASTER, STANDBY), with(NONE, DISCOVERING)))
                .containsExactly("bad: The subnet manager on node0 is no longer master");
        assertThat(changes(with(MASTER), with(MASTER, MASTER)))
                .containsExactly("bad: One more subnet manager is master, on node1");
        assertThat(changes(with(), with(MASTER))).containsExactly("The master subnet manager is now on node0");
    }

    @Test
    void standbysComeAndGo() {
        assertThat(changes(with(MASTER, STANDBY), with(MASTER, NONE, STANDBY)))
                .containsExactlyInAnyOrder(
                        "bad: The standby subnet manager on node1 has gone",
                        "A standby subnet manager has started on node2, with priority 0");
    }

    @Test
    void oneThatWasNotReadIsNoChangeAndNoProof() {
        Comparison.Result result = new SubnetManagerComparison()
                .compare(with(MASTER, STANDBY), with(SubnetManagers.UNREAD, STANDBY))
                .orElseThrow();
        assertThat(result.changes()).isEmpty();
        assertThat(result.coverage().share()).isEqualTo("1 of 2 subnet managers");
    }
}
