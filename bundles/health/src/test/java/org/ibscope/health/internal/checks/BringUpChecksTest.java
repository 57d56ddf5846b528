package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.health.Partitions;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BringUpChecksTest {
    private final Scene scene = new Scene("s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1 s1:5-s3:1 s2:5-s3:2");

    private List<String> judge(Check check) {
        return Scene.judge(check, scene.snapshot());
    }

    @Test
    void aSoundFabricPassesThemAll() {
        assertThat(Stream.of(
                                new LinkStateCheck(),
                                new LinkConfigCheck(),
                                new DuplicateGuidCheck(),
                                new DuplicateLidCheck(),
                                new InvalidLidCheck(),
                                new DuplicateNameCheck())
                        .map(this::judge))
                .allMatch(List::isEmpty);
    }

    @Test
    void aSwitchWithNoActiveLinkIsOneFindingAndItsHostsOweNoLid() {
        Stream.of("s2:1", "s2:2", "s2:5", "h3:1").forEach(port -> scene.set(port, PortInfo.STATE, PortInfo.INITIALIZE));
        scene.set("h3:1", PortInfo.LID, 0).set("h1:1", PortInfo.STATE, PortInfo.ARMED);
        assertThat(judge(new LinkStateCheck()))
                .containsExactly(
                        "error s2: none of its 3 links is Active, so it carries no traffic",
                        "error s1 port 1 <-> h1 port 1: stuck in Armed, so it carries no traffic");
        assertThat(judge(new InvalidLidCheck())).isEmpty();
    }

    @Test
    void endsThatDifferInMtuOrLanesAreOneFinding() {
        scene.set("h2:1", PortInfo.NEIGHBOR_MTU, 4).set("s1:2", PortInfo.OPERATIONAL_VLS, 1);
        assertThat(judge(new LinkConfigCheck()))
                .singleElement()
                .asString()
                .contains("the MTU is 4096 at s1 port 2 but 2048 at h2 port 1", "VL0 at s1 port 2 but VL0-7");
    }

    @Test
    void rangesOfLidsThatOverlapAreDuplicatesButInvalidOnesAreNot() {
        scene.set("h1:1", PortInfo.LMC, 2)
                .set("h2:1", PortInfo.LID, 10)
                .set("h3:1", PortInfo.LID, 0xffff)
                .set("h4:1", PortInfo.LID, 0xffff);
        assertThat(judge(new DuplicateLidCheck()))
                .singleElement()
                .asString()
                .startsWith("error h1 port 1, h2 port 1: each has LID 10");
        assertThat(judge(new InvalidLidCheck()))
                .singleElement()
                .asString()
                .startsWith("error 2 host ports with a link but no valid LID (65535)");
    }

    @Test
    void aNameThatRepeatsIsOneNote() {
        assertThat(Scene.judge(new DuplicateNameCheck(), new Scene("s1:1-h1:1 s1:2-h1':1 s1:3-h1'':1").snapshot()))
                .containsExactly("info 3 nodes are named 'h1'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "3 | ",
                "3 2 | info The master is on h1 port 1, with 1 on standby",
                "3 3 | error 2 subnet managers are master",
                "2 1 | error No subnet manager is master",
                "3 -1 | warning A subnet manager has hung",
                "-2 -1 | warning A subnet manager has hung",
                "-2 2 | ",
                "3 -2 | ",
                " | error No subnet manager is running"
            })
    void aSubnetNeedsOneMaster(String states, String finding) {
        List<Integer> all = states == null
                ? List.of()
                : Stream.of(states.split(" ")).map(Integer::valueOf).toList();
        SubnetManagers managers = new SubnetManagers(IntStream.range(0, all.size())
                .mapToObj(i -> new SubnetManagers.Manager(scene.id("h" + (i + 1) + ":1"), all.get(i), 0))
                .toList());
        assertThat(Scene.judge(new SubnetManagerCheck(), scene.snapshot().with(SubnetManagers.class, managers)))
                .hasSize(finding == null ? 0 : 1)
                .allMatch(text -> text.startsWith(finding));
        assertThat(new SubnetManagerCheck()
                        .coverage(scene.snapshot().with(SubnetManagers.class, managers))
                        .isWhole())
                .isEqualTo(!all.contains(SubnetManagers.UNREAD));
    }

    @Test
    void aMasterThatMayBeInTheUnreadPartIsNotCalledAbsent() {
        Snapshot snapshot = Snapshot.of(new FabricBuilder()
                        .gap(new Gap(List.of(), "unread", ""))
                        .build())
                .with(SubnetManagers.class, new SubnetManagers(List.of()));
        assertThat(Scene.status(new SubnetManagerCheck(), snapshot)).isNotIn(Status.FAILED, Status.PASSED);
    }

    @Test
    void partitionsAreComparedByNumberNotByMembership() {
        Map<String, List<Integer>> keys = Map.of(
                "h1:1",
                List.of(0x7fff),
                "s1:1",
                List.of(0xffff),
                "h2:1",
                List.of(0x8001),
                "s1:2",
                List.of(0xffff),
                "h3:1",
                List.of(0xffff, 0x8002),
                "s2:1",
                List.of(0xffff, 3));
        Partitions partitions = new Partitions(keys.entrySet().stream()
                .collect(Collectors.toMap(port -> scene.id(port.getKey()), port -> new TreeSet<>(port.getValue()))));
        assertThat(Scene.judge(
                        new PartitionsCheck(),
                        scene.set("s2:1", PortInfo.ENFORCE_INBOUND, 1)
                                .snapshot()
                                .with(Partitions.class, partitions)))
                .containsExactly(
                        "warning h2 port 1: not in the default partition 0x7fff",
                        "warning s2 port 1 <-> h3 port 1: only the host is in partition 0x0002; only the switch port is in partition 0x0003");
    }

    @Test
    void congestionIsOneFindingAtThePortWhereItBegins() {
        Map<PortId, CounterValues> before = new HashMap<>();
        Map<PortId, CounterValues> after = new HashMap<>();
        Map.of("h1:1", 9_000_000L, "s1:5", 8_000_000L, "s3:2", 7_000_000L, "s2:1", 2_000_000L, "s2:2", 900L)
                .forEach((port, waits) -> {
                    before.put(scene.id(port), CounterValues.of(Map.of(Counter.XMIT_WAIT, 5L), Set.of(), 0));
                    after.put(
                            scene.id(port),
                            CounterValues.of(Map.of(Counter.XMIT_WAIT, 5 + waits), Set.of(), 1_000_000_000));
                });
        Snapshot snapshot = scene.snapshot().with(Counters.class, new Counters(before, after));
        assertThat(Scene.judge(new CongestionCheck(), snapshot))
                .containsExactly(
                        "warning Traffic backs up at s2 port 1, toward h3 port 1 (PortXmitWait 2.00 M a second), and from there back to h1 port 1, s1 port 5, s3 port 2");
        assertThat(Scene.judge(new ErrorCountersCheck(), snapshot)).isEmpty();
        assertThat(Scene.judge(
                        new CongestionCheck(), scene.snapshot().with(Counters.class, new Counters(Map.of(), after))))
                .singleElement()
                .asString()
                .startsWith("info Traffic backs up at s2 port 1");
    }

    @Test
    void twoSilentSpinesAreNotCalledOne() {
        Scene tree = new Scene("s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1 s1:5-s3:1 s2:5-s3:2");
        List<Gap> gaps = Stream.of("s1:6", "s2:6", "s1:7", "s2:7")
                .map(port -> new Gap(List.of(tree.id(port)), "silent", "", Gap.Cause.SILENT_NEIGHBOR))
                .toList();
        assertThat(Scene.judge(new UnreachableCheck(), tree.snapshot().withGaps(gaps)))
                .singleElement()
                .asString()
                .contains("About 2 switches do not answer: 4 links");
        assertThat(Scene.judge(new UnreachableCheck(), tree.snapshot().withGaps(gaps.subList(0, 2))))
                .singleElement()
                .asString()
                .contains("A switch does not answer: 2 links");
    }

    @Test
    void twoSilentHostsAreTwoFindingsAndASilentSpineIsOne() {
        List<PortId> silent =
                Stream.of("s1:3", "s1:6", "s2:6", "s2:4").map(scene::id).toList();
        Snapshot snapshot = new Scene("s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1 s1:5-s3:1 s2:5-s3:2 s2:3-h5:1 s1:4-h6:1")
                .set("s1:3", PortInfo.LID, 0)
                .set("s1:6", PortInfo.LID, 0)
                .set("s2:6", PortInfo.LID, 0)
                .set("s2:4", PortInfo.LID, 0)
                .snapshot()
                .withGaps(silent.stream()
                        .map(port -> new Gap(List.of(port), "silent", "", Gap.Cause.SILENT_NEIGHBOR))
                        .toList());
        assertThat(new UnreachableCheck().run(snapshot))
                .extracting(Finding::ports)
                .containsExactly(silent.subList(1, 3), silent.subList(0, 1), silent.subList(3, 4));
    }

    @Test
    void halfTheUsualMtuPassesAndAQuarterDoesNot() {
        scene.set("h2:1", PortInfo.NEIGHBOR_MTU, 4).set("s1:2", PortInfo.NEIGHBOR_MTU, 4);
        assertThat(judge(new LinkConfigCheck())).isEmpty();
        scene.set("h2:1", PortInfo.NEIGHBOR_MTU, 3).set("s1:2", PortInfo.NEIGHBOR_MTU, 3);
        assertThat(judge(new LinkConfigCheck()))
                .containsExactly("warning s1 port 2 <-> h2 port 1: MTU 1024, where 5 other cables have 4096");
    }

    @Test
    void twoPortsOfAnOrdinaryAdapterWithOneLidAreADuplicate() {
        assertThat(Scene.judge(new DuplicateLidCheck(), new Scene("s1:1-h1:1 s2:1-h1:2").snapshot()))
                .hasSize(1);
    }

    @Test
    void aPortInInitializeIsAFaultThoughItsCableIsNotKnown() {
        Scene lone = new Scene("s1:1-h1:1").set("s1:2", PortInfo.STATE, PortInfo.INITIALIZE);
        assertThat(Scene.judge(new LinkStateCheck(), lone.snapshot()))
                .singleElement()
                .asString()
                .startsWith("error s1 port 2: stuck in Initialize");
        Gap silent = new Gap(List.of(lone.id("s1:2")), "silent", "", Gap.Cause.SILENT_NEIGHBOR);
        assertThat(Scene.judge(new LinkStateCheck(), lone.snapshot().with(silent)))
                .isEmpty();
    }

    @Test
    void anActivePortThatLeadsToNothingKnownLeavesTheFabricUnproven() {
        Scene open = new Scene("s1:1-h1:1");
        assertThat(Scene.status(new UnreachableCheck(), open.snapshot())).isEqualTo(Status.PASSED);
        open.id("s1:2");
        assertThat(Scene.status(new UnreachableCheck(), open.snapshot())).isEqualTo(Status.UNPROVEN);
    }
}
