package org.ibscope.cabling.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.sim.internal.Wiring;
import org.junit.jupiter.api.Test;

class ShapeChecksTest {
    private static List<String> run(Check check, Wiring wiring) {
        return wiring.judge(check);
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
                        "leaf4: 2 of 4 uplinks are missing: ports 11 and 14. Port 11 belongs on spine0 port 5. Port 14 belongs on spine3 port 5",
                        "leaf1: 1 of 4 uplinks is missing: port 12, which belongs on spine1 port 2");
    }

    @Test
    void aSilentUplinkCountsAndASilentHostDoesNot() {
        assertThat(run(new UplinksCheck(), Wiring.tree().silence("leaf1", 12))).isEmpty();
        assertThat(run(new UplinksCheck(), Wiring.tree().silence("leaf1", 1).pull("leaf1", 12)))
                .singleElement()
                .asString()
                .startsWith("leaf1: 1 of 4");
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
                .startsWith("On all 2 leaves of a pod, 1 of 4 uplinks is missing: port 14");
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
                .contains("node2 mlx5_1 is on leaf0 port 3, a leaf for mlx5_0", "node2 mlx5_0 is on leaf1 port 3");
    }

    @Test
    void eachIsSkippedWithNothingToJudge() {
        assertThat(run(new RailsCheck(), rails((host, rail) -> host)))
                .containsExactly("the fabric is not cabled in rails");
        assertThat(run(new RailsCheck(), Wiring.tree())).containsExactly("too few hosts have several named adapters");
        assertThat(run(new UplinksCheck(), Wiring.tree(2, 8)))
                .singleElement()
                .asString()
                .startsWith("it needs three similar leaves");
    }

    @Test
    void uplinksThatGatherOnASpineOrInACageAreSaidTo() {
        assertThat(Wiring.tree(8, 32)
                        .pull("leaf1", 12)
                        .pull("leaf4", 12)
                        .pull("leaf6", 12)
                        .judge(new UplinksCheck()))
                .hasSize(4)
                .last()
                .asString()
                .startsWith("spine1: 3 of the 3 missing uplinks belong on this one spine, in ports 2, 5 and 7");
        assertThat(Wiring.tree(8, 32)
                        .radix(65)
                        .pull("leaf1", 11)
                        .pull("leaf1", 12)
                        .judge(new UplinksCheck()))
                .singleElement()
                .asString()
                .endsWith("Ports 11 and 12 share twin-port cage 6");
        assertThat(Wiring.tree(8, 32)
                        .radix(65)
                        .pull("leaf1", 12)
                        .pull("leaf1", 13)
                        .judge(new UplinksCheck()))
                .singleElement()
                .asString()
                .doesNotContain("cage");
        assertThat(Wiring.tree(12, 48)
                        .radix(65)
                        .pull("leaf0", 11)
                        .pull("leaf1", 11)
                        .pull("leaf3", 12)
                        .pull("leaf6", 13)
                        .judge(new UplinksCheck()))
                .last()
                .asString()
                .startsWith("spine0: ")
                .endsWith("share twin-port cage 1");
    }

    @Test
    void aLeafWithoutHostsIsJudgedUnlessItIsCabledInAnotherWay() {
        assertThat(Wiring.tree(5, 16).judge(new UplinksCheck())).isEmpty();
        assertThat(Wiring.tree(5, 16).pull("leaf4", 11).pull("leaf4", 12).judge(new UplinksCheck()))
                .singleElement()
                .asString()
                .startsWith("leaf4: 2 of 4");
        assertThat(Wiring.tree().cable("spare", 1, "spine0", 30).judge(new UplinksCheck()))
                .isEmpty();
    }

    @Test
    void aDisabledUplinkIsNoMissingCableAtWhicheverEnd() {
        Wiring wiring = Wiring.tree(6, 24).disable("leaf1", 12).disable("spine3", 5);
        assertThat(wiring.judge(new UplinksCheck())).isEmpty();
        assertThat(wiring.judge(new PortDisabledCheck()))
                .containsExactly(
                        "leaf1 port 12 is disabled. It leads to spine1 port 2",
                        "spine3 port 5 is disabled. It leads to leaf4 port 14");
    }

    @Test
    void disabledSparePortsHideNoMissingUplink() {
        assertThat(Wiring.tree(6, 24)
                        .disable("leaf1", 30)
                        .disable("spine1", 30)
                        .pull("leaf1", 12)
                        .judge(new UplinksCheck()))
                .singleElement()
                .asString()
                .startsWith("leaf1: 1 of 4");
    }

    private static Wiring withStorageLeaves() {
        Wiring wiring = Wiring.rails(2, 2);
        for (int host = 0; host < 4; host++) {
            for (int adapter = 0; adapter < 4; adapter++) {
                wiring.cable("io" + adapter % 2, 1 + host * 2 + adapter / 2, "store" + host + " mlx5_" + adapter, 1);
            }
        }
        return wiring;
    }

    @Test
    void aPatternThatLikeHostsFollowIsADesignAndAnExceptionToItIsAFinding() {
        assertThat(withStorageLeaves().judge(new RailsCheck())).isEmpty();
        assertThat(withStorageLeaves()
                        .cable("io0", 4, "store1 mlx5_3", 1)
                        .cable("io1", 4, "store1 mlx5_2", 1)
                        .judge(new RailsCheck()))
                .singleElement()
                .asString()
                .contains("store1 mlx5_3 is on io0 port 4, a leaf for mlx5_0 and mlx5_2");
    }

    @Test
    void hostsThatAllSitOnSparePortsFollowNoRails() {
        Wiring wiring = Wiring.rails(2, 2);
        for (int host = 0; host < 2; host++) {
            wiring.cable("leaf" + (2 * host + 1), 20, "login" + host + " mlx5_0", 1)
                    .cable("leaf" + 2 * host, 20, "login" + host + " mlx5_1", 1);
        }
        assertThat(wiring.judge(new RailsCheck())).isEmpty();
    }

    @Test
    void uplinksThatMostLeavesLackAreFoundByTheGapsOnTheSpines() {
        Wiring wiring = Wiring.tree(8, 32);
        IntStream.of(0, 2, 3, 5, 6).forEach(leaf -> wiring.pull("leaf" + leaf, 13));
        assertThat(wiring.judge(new UplinksCheck()))
                .hasSize(6)
                .last()
                .asString()
                .startsWith("spine2: 5 of the 5");
    }

    @Test
    void aLeafWithAsManyCablesToEachSpineOrWithNoneIsOnlyANote() {
        Wiring wiring = Wiring.tree(5, 20)
                .cable("edge", 1, "login1 mlx5_0", 1)
                .cable("edge", 2, "login2 mlx5_0", 1)
                .cable("edge", 3, "login3 mlx5_0", 1)
                .cable("edge", 30, "leaf0", 30);
        IntStream.range(0, 16).forEach(i -> wiring.cable("leaf" + i / 4, 21 + i % 4, "spine" + i % 4, 21 + i / 4));
        assertThat(new UplinksCheck().run(Snapshot.of(wiring.build())))
                .hasSize(2)
                .allMatch(finding -> finding.severity() == Severity.INFO);
    }

    @Test
    void aLoneHostOfAnotherNameAndOneThatOnlyNumbersDifferentlyAreOnNoWrongRail() {
        assertThat(Wiring.rails(2, 2)
                        .cable("leaf1", 20, "ufm1 mlx5_0", 1)
                        .cable("leaf0", 20, "ufm1 mlx5_1", 1)
                        .cable("leaf0", 3, "gpu2 mlx5_2", 1)
                        .cable("leaf1", 3, "gpu2 mlx5_3", 1)
                        .judge(new RailsCheck()))
                .isEmpty();
    }
}
