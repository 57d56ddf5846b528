package org.ibscope.repair.internal.impact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.PortInfo;
import org.junit.jupiter.api.Test;

class ImpactTest {
    private final FabricBuilder builder = new FabricBuilder();
    private final Map<String, Guid> guids = new HashMap<>();
    private final Map<String, FabricBuilder.NodeBuilder> nodes = new HashMap<>();
    private final Map<String, Integer> used = new HashMap<>();

    /** A name that begins with h is a host's. */
    private PortId nextPort(String name) {
        boolean isHost = name.startsWith("h");
        Guid guid = guids.computeIfAbsent(name, unused -> new Guid(0x100L * (guids.size() + 1)));
        if (!used.containsKey(name)) {
            nodes.put(
                    name,
                    builder.node(guid, isHost ? NodeType.CA : NodeType.SWITCH, isHost ? 2 : 36)
                            .description(name));
        }
        return new PortId(guid, used.merge(name, 1, Integer::sum));
    }

    private void cable(String... pairs) {
        Stream.of(pairs)
                .map(pair -> pair.split("-", -1))
                .forEach(ends -> builder.connect(nextPort(ends[0]), nextPort(ends[1])));
    }

    /** Each leaf has the spines in its first ports, and then two hosts. */
    private void tree(int leaves, int spines) {
        for (int leaf = 1; leaf <= leaves; leaf++) {
            for (int spine = 1; spine <= spines; spine++) {
                cable("l" + leaf + "-s" + spine);
            }
            cable("l" + leaf + "-h" + leaf + "1", "l" + leaf + "-h" + leaf + "2");
        }
    }

    private Batches batches(String words, int percent) {
        Fabric fabric = builder.origin(new PortId(guids.get("h11"), 1)).build();
        return new Batches(
                Snapshot.of(fabric),
                new Targets(fabric, node -> PortLabels.of(fabric)).switches(List.of(words.split(" ", -1))),
                percent);
    }

    @Test
    void spinesGoInTheFewestBatchesThatKeepTheShare() {
        tree(4, 6);
        assertThat(batches("s[1-6]", 50).all()).extracting(List::size).containsExactly(3, 3);
        assertThat(batches("s[1-6]", 51).all()).extracting(List::size).containsExactly(2, 2, 2);
        assertThat(batches("s[1-6]", 0).all()).hasSize(2);
        assertThat(batches("s1,s2", 90).unsafe().values()).hasSize(2).allMatch(why -> why.endsWith("5 of 6 uplinks"));
    }

    @Test
    void aBatchLeavesEachPairOfLeavesASpine() {
        cable("l1-s1", "l1-s2", "l1-s3", "l2-s2", "l2-s3", "l2-s4", "l1-h11", "l1-h12", "l2-h21", "l2-h22");
        assertThat(batches("s2 s3", 0).all()).hasSize(2);
    }

    @Test
    void theOnlySpineOfAPairOfLeavesIsInNoBatch() {
        cable("l1-s1", "l1-s2", "l2-s1", "l2-s2", "l3-s2", "l3-s3", "l4-s2", "l4-s3");
        cable("l1-h11", "l1-h12", "l2-h21", "l3-h31", "l4-h41");
        Batches plan = batches("s[1-3]", 0);
        assertThat(plan.unsafe().values()).containsExactly("it would cut off h[31,41]");
        assertThat(plan.all()).extracting(List::size).containsExactly(2);
    }

    @Test
    void aSwitchThatIsUnsafeAloneGetsNoBatchOfItsOwn() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            ImpactTest fabric = new ImpactTest();
            List<String> spines = new ArrayList<>(List.of("s1", "s2", "s3", "s4"));
            for (int leaf = 1; leaf <= 4; leaf++) {
                Collections.shuffle(spines, random);
                for (String spine : spines.subList(0, 2 + random.nextInt(2))) {
                    fabric.cable("l" + leaf + "-" + spine);
                }
                fabric.cable("l" + leaf + "-h" + leaf + "1", "l" + leaf + "-h" + leaf + "2");
            }
            String switches = fabric.guids.keySet().stream()
                    .sorted()
                    .filter(name -> name.startsWith("s") || (name.startsWith("l") && random.nextBoolean()))
                    .collect(Collectors.joining(" "));
            assertThat(fabric.batches(switches, 0).all())
                    .as("seed " + seed)
                    .filteredOn(batch -> batch.size() == 1)
                    .allMatch(batch ->
                            fabric.batches(batch.get(0).name(), 0).unsafe().isEmpty());
        }
    }

    @Test
    void aHostWithTwoLeavesKeepsOneAndIsDrained() {
        tree(3, 2);
        cable("l2-h11");
        Batches plan = batches("l1 l2", 50);
        assertThat(plan.all()).extracting(plan::toDrain).containsExactly("h[11-12]", "h[11,21-22]");
    }

    @Test
    void theSearchGoesBackWhereTheFirstChoiceNeedsAnotherBatch() {
        Map<String, Integer> weights = Map.of("a", 3, "b", 3, "c", 2, "d", 2, "e", 2);
        assertThat(BatchSearch.split(
                                List.of("a", "b", "c", "d", "e"),
                                List.of(new BatchSearch.Limit<>(weights, 6)),
                                any -> true)
                        .groups())
                .containsExactly(List.of("a", "b"), List.of("c", "d", "e"));
    }

    @Test
    void anItemThatFitsWithNoOtherDoesNotMultiplyTheBatches() {
        List<Integer> items = IntStream.range(0, 60).boxed().toList();
        BatchSearch.Limit<Integer> half =
                new BatchSearch.Limit<>(items.stream().collect(Collectors.toMap(item -> item, item -> 1)), 30);
        assertThat(BatchSearch.split(items, List.of(half), group -> !group.contains(59))
                        .groups())
                .extracting(List::size)
                .containsExactly(30, 29, 1);
    }

    private Impact without(String words) {
        Fabric fabric = builder.origin(new PortId(guids.get("h11"), 1)).build();
        return Impact.of(
                Snapshot.of(fabric),
                new Targets(fabric, node -> PortLabels.of(fabric)).outage(List.of(words.split(" ", -1))));
    }

    @Test
    void theSmallerSideIsCutOffEvenIfThisHostIsOnIt() {
        tree(3, 2);
        Impact impact = without("l1 1-2");
        assertThat(impact.hostsLost()).containsExactlyInAnyOrder("h11", "h12");
        assertThat(impact.cutsOffOrigin()).isTrue();
        assertThat(impact.cutOff().switches()).map(Node::name).containsExactly("l1");
    }

    @Test
    void ofEqualSidesThisHostsIsTheRest() {
        tree(2, 2);
        assertThat(without("s[1-2]").hostsLost()).containsExactlyInAnyOrder("h21", "h22");
    }

    @Test
    void aPathThatGoesDownAndUpAgainDoesNotCount() {
        tree(3, 2);
        Impact impact = without("l1 1 l2 2");
        assertThat(impact.hostsLost()).containsExactlyInAnyOrder("h21", "h22");
        assertThat(impact.cutOff().unrouted()).map(Node::name).containsExactly("l2");
    }

    @Test
    void aRingTakesAnyCable() {
        cable("l1-l2", "l2-l3", "l3-l4", "l4-l1", "l1-h11", "l2-h21", "l3-h31", "l4-h41");
        assertThat(without("l1 1").cutOff().isEmpty()).isTrue();
        assertThat(without("l3 1,2").hostsLost()).containsExactly("h31");
    }

    @Test
    void aSpineThatLosesAllItsCablesIsCutOffUnlessItIsTheTarget() {
        tree(3, 2);
        assertThat(without("s1").cutOff().isEmpty()).isTrue();
        assertThat(without("s1 1-3").cutOff().switches()).map(Node::name).containsExactly("s1");
    }

    @Test
    void aHostWithASecondCableIsOnlyWeakened() {
        tree(3, 2);
        cable("l2-h11");
        Impact impact = without("l1");
        assertThat(impact.hostsLost()).containsExactly("h12");
        assertThat(impact.hostsWeakened()).containsExactly("h11");
    }

    @Test
    void theSwitchThatRunsTheSubnetManagerIsNoSpare() {
        tree(3, 2);
        nodes.get("s1").port(0).lid(new Lid(7), 0);
        nodes.get("h11")
                .port(1)
                .info(PortInfo.LAYOUT.builder().set(PortInfo.SM_LID, 7).build());
        assertThat(without("s1").cutsOffAnything()).isTrue();
        assertThat(without("s2").cutsOffAnything()).isFalse();
    }

    @Test
    void aPlaneThatLosesItsLastUplinkIsCutOff() {
        cable("l1/U1-s1/U1", "l1/U1-s1/U1", "l1/U1-h11", "l1/U2-s1/U2");
        nextPort("l1/U2");
        cable("l1/U2-h11", "l2/U1-s1/U1", "l2/U1-h21");
        nodes.forEach((name, node) -> IntStream.rangeClosed(1, used.get(name))
                .forEach(port -> node.port(port).rate(LinkRate.parse("1xXDR"))));
        assertThat(without("l1 1").planesLost()).map(Node::description).containsExactly("l1/U2");
        assertThat(without("l1 2").planesLost()).isEmpty();
    }

    @Test
    void uplinksThatAreDownAlreadyCount() {
        tree(2, 4);
        cable("l3-s1", "l3-s2");
        nextPort("l3");
        nextPort("l3");
        cable("l3-h31", "l3-h32");
        assertThat(without("l3 1").uplinks()).singleElement().satisfies(loss -> {
            assertThat(List.of(loss.full(), loss.before().count(), loss.after().count()))
                    .containsExactly(4, 2, 1);
            assertThat(loss.leavesUnderHalf()).isTrue();
        });
        assertThat(without("l1 1-2").uplinks()).noneMatch(UplinkLoss::leavesUnderHalf);
    }
}
