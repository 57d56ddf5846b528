package org.ibscope.routing.internal.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.mad.Guid;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.routing.internal.tables.UnicastTable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Leaves s1 to s3 with two hosts each, and spines s4 and s5. Group n leads to the hosts of leaf n. */
class AdaptiveRoutingTest {
    private final Routed tree = new Routed("s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1 s3:1-h5:1 s3:2-h6:1"
            + " s1:5-s4:1 s1:6-s5:1 s2:5-s4:2 s2:6-s5:2 s3:5-s4:3 s3:6-s5:3");
    private final Map<String, int[][]> groups = new HashMap<>();
    private final Map<Guid, OfSwitch> others = new HashMap<>();

    @BeforeEach
    void fit() {
        for (int leaf = 1; leaf <= 3; leaf++) {
            for (int at = 1; at <= 5; at++) {
                if (at != leaf) {
                    group("s" + at, leaf, at > 3 ? new int[] {leaf} : new int[] {5, 6});
                }
            }
        }
    }

    private void group(String at, int leaf, int... ports) {
        groups.computeIfAbsent(at, unused -> new int[4][])[leaf] = ports;
    }

    private AdaptiveSwitches adaptive() {
        Map<Guid, OfSwitch> switches = new HashMap<>();
        groups.forEach((name, own) -> {
            UnicastTable fixed = tree.unicast.get(tree.node(name).guid());
            byte[] ports = new byte[fixed.top() + 1];
            short[] groupOfLid = new short[ports.length];
            Arrays.fill(groupOfLid, AdaptiveTable.STATIC);
            for (int lid = 0; lid < ports.length; lid++) {
                ports[lid] = (byte) fixed.port(lid);
            }
            for (int host = 1; host <= 6; host++) {
                if (own[(host + 1) / 2] != null) {
                    groupOfLid[tree.lid("h" + host)] = (short) ((host + 1) / 2);
                }
            }
            switches.put(
                    tree.node(name).guid(),
                    new OfSwitch(State.ON, 0xff, new AdaptiveTable(ports, groupOfLid, own), ""));
        });
        switches.putAll(others);
        return new AdaptiveSwitches(new AdaptiveRouting(switches));
    }

    private Tables tables() {
        return new Tables(tree.unicast, tree.multicast, List.of());
    }

    private Routing analyse() {
        return new Routing(tree.fabric, tables(), adaptive(), null);
    }

    private String onlyFinding() {
        List<String> messages = analyse().findings().stream()
                .map(finding -> finding.severity() + " " + finding.message())
                .toList();
        assertThat(messages).hasSize(1);
        return messages.get(0);
    }

    @Test
    void theLoadIsSpreadOverEachGroup() {
        tree.route("s1", "h3", 5).route("s1", "h4", 5).route("s1", "h5", 5).route("s1", "h6", 5);
        Routing routing = analyse();
        assertThat(routing.findings()).isEmpty();
        assertThat(routing.creditLoops().cycle()).isEmpty();
        assertThat(routing.routeCoverage().unproven()).isEmpty();
        assertThat(routing.traffic().hops()).isEqualTo(Map.of(2, 6L, 4, 24L));
        assertThat(routing.traffic().loads()).hasSize(12).allMatch(load -> load.pairs() == 4);
    }

    @Test
    void theHostsOfALeafAreOneCaseUnlessOneHasTheWrongLastPort() {
        NumberedFabric network = new NumberedFabric(tree.fabric);
        assertThat(LidCases.of(network, adaptive().over(tables()), tables().top()))
                .filteredOn(lids -> lids.size() == 2)
                .hasSize(3);
        tree.route("s2", "h4", 1);
        assertThat(onlyFinding()).startsWith("error s2 port 1: takes the packets for h4");
        assertThat(analyse().traffic().unreachable()).isEqualTo(5);
    }

    @Test
    void aMemberThatIsDownIsOneFindingForAllItsGroups() {
        group("s1", 2, 5, 6, 7);
        group("s1", 3, 5, 6, 7);
        assertThat(onlyFinding()).startsWith("warning s1 port 7: is in adaptive groups 2, 3, but is down");
        assertThat(analyse().traffic().unreachable()).isZero();
    }

    @Test
    void aDeadEndIsNotBlamedOnTheSwitchesBeforeIt() {
        group("s4", 2, 7);
        tree.route("s4", "h3", 7).route("s4", "h4", 7);
        assertThat(onlyFinding()).startsWith("error s4 port 7: a dead port").contains("adaptive group 2", "8 pairs");
    }

    @Test
    void aMemberThatLeadsToAHostLeadsAway() {
        group("s1", 2, 1, 5, 6);
        assertThat(onlyFinding()).startsWith("error s1 port 1: is in adaptive group 2, but leads away");
    }

    @Test
    void aMemberThatMakesPacketsGoUpAfterDownIsOneFindingAndCanCloseACreditLoop() {
        group("s4", 2, 2, 3);
        assertThat(onlyFinding())
                .startsWith("error s4 port 3: is in adaptive group 2")
                .contains("up after down");
        assertThat(analyse().creditLoops().cycle()).isNotEmpty();
    }

    @Test
    void manyMembersThatLeadAwayFromTheSameHostsAreOneFinding() {
        group("s1", 2, 1, 2, 5, 6);
        group("s3", 2, 1, 5, 6);
        assertThat(analyse().findings()).hasSize(3);
        group("s3", 2, 1, 2, 5, 6);
        assertThat(onlyFinding())
                .startsWith("error s1 port 1: is in adaptive group 2, but leads away")
                .contains("the same holds for s1 port 2 (adaptive group 2), s3 port 1 (adaptive group 2)");
        assertThat(analyse().findings().get(0).ports()).hasSize(4);
    }

    @Test
    void onlyASwitchThatSaidSoIsOff() {
        groups.remove("s5");
        others.put(tree.node("s4").guid(), new OfSwitch(State.OFF, 0, null, ""));
        assertThat(List.of("s1", "s4", "s5"))
                .filteredOn(name -> adaptive().isOff(tree.node(name)))
                .containsExactly("s4");
    }

    @Test
    void staticPortsAreJudgedBesideSoundGroups() {
        tree.route("s1", "h3", 7);
        assertThat(onlyFinding()).startsWith("error s1 port 7: a dead port").contains("2 pairs");
    }

    @Test
    void aSwitchWithoutItsAdaptiveTableIsUnprovenUnlessItIsOff() {
        for (State state : State.values()) {
            others.put(tree.node("s4").guid(), new OfSwitch(state, 0xff, null, ""));
            Routing routing = analyse();
            assertThat(routing.findings()).isEmpty();
            assertThat(routing.routeCoverage().unproven()).hasSize(state == State.OFF ? 0 : 1);
            assertThat(routing.creditLoopCoverage().unproven()).hasSize(state == State.OFF ? 0 : 1);
        }
    }
}
