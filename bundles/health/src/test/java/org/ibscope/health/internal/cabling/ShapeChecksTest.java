package org.ibscope.health.internal.cabling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntBinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.junit.jupiter.api.Test;

class ShapeChecksTest {
    private static List<String> run(Check check, Wiring wiring) {
        Snapshot snapshot = Snapshot.of(wiring.build());
        return check.reasonToSkip(snapshot)
                .map(List::of)
                .orElseGet(
                        () -> check.run(snapshot).stream().map(Finding::message).toList());
    }

    private static Wiring rails(IntBinaryOperator leafOfHostAndRail) {
        Wiring wiring = Wiring.tree(4, 0);
        for (int host = 0; host < 4; host++) {
            for (int rail = 0; rail < 4; rail++) {
                int leaf = leafOfHostAndRail.applyAsInt(host, rail);
                wiring.cable("leaf" + leaf, 1 + (leaf == rail ? host : rail), "node" + host + " mlx5_" + rail, 1);
            }
        }
        return wiring;
    }

    @Property(tries = 60, seed = "1")
    void aHealthyTreeOfAnySizeHasNoShortLeaf(@ForAll @IntRange(min = 9, max = 80) int hosts) {
        assertThat(run(new UplinksCheck(), Wiring.tree((hosts + 3) / 4, hosts))).isEmpty();
    }

    @Test
    void theLeafThatLacksMostComesFirst() {
        assertThat(run(
                        new UplinksCheck(),
                        Wiring.tree(6, 24).pull("leaf1", 12).pull("leaf4", 11).pull("leaf4", 14)))
                .containsExactly(
                        "leaf4 has 2 uplinks where 4 like leaves have 4: 0 of 1 to spine0, 0 of 1 to spine3",
                        "leaf1 has 3 uplinks where 4 like leaves have 4: 0 of 1 to spine1");
    }

    @Test
    void aSilentUplinkCountsAndASilentHostDoesNot() {
        assertThat(run(new UplinksCheck(), Wiring.tree().silence("leaf1", 12))).isEmpty();
        assertThat(run(new UplinksCheck(), Wiring.tree().silence("leaf1", 1).pull("leaf1", 12)))
                .singleElement()
                .asString()
                .startsWith("leaf1 has 3");
    }

    @Test
    void aPodThatLostASpineIsOneFinding() {
        Wiring wiring = Wiring.tree();
        for (int leaf = 4; leaf < 6; leaf++) {
            wiring.cable("leaf" + leaf, 1, "node" + leaf + "0 mlx5_0", 1);
            for (int spine = 4; spine < 7; spine++) {
                wiring.cable("leaf" + leaf, 7 + spine, "spine" + spine, leaf);
            }
        }
        assertThat(run(new UplinksCheck(), wiring))
                .singleElement()
                .asString()
                .startsWith("All 2 leaves of a pod have 3 uplinks");
    }

    @Test
    void twoSwappedAdaptersOfAHostAreOneFinding() {
        assertThat(run(new RailsCheck(), rails((host, rail) -> rail))).isEmpty();
        assertThat(run(
                        new RailsCheck(),
                        rails((host, rail) -> rail)
                                .cable("leaf0", 3, "node2 mlx5_1", 1)
                                .cable("leaf1", 3, "node2 mlx5_0", 1)))
                .singleElement()
                .asString()
                .contains("node2 mlx5_1 is on leaf0 port 3, a leaf of rail mlx5_0", "node2 mlx5_0 is on leaf1 port 3");
    }

    @Test
    void eachIsSkippedWithNothingToJudge() {
        assertThat(run(new RailsCheck(), rails((host, rail) -> host)))
                .containsExactly("the fabric is not cabled in rails");
        assertThat(run(new RailsCheck(), Wiring.tree())).containsExactly("too few hosts have several named adapters");
        assertThat(run(new UplinksCheck(), Wiring.tree(2, 8)))
                .singleElement()
                .asString()
                .startsWith("there are no three");
    }
}
