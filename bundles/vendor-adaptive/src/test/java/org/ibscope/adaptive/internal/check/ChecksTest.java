package org.ibscope.adaptive.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.adaptive.internal.port.PortVerdicts;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.smp.NodeInfo;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ChecksTest {
    private static final AdaptiveRouting.OfSwitch ON = on(0xff, null),
            OFF = new AdaptiveRouting.OfSwitch(AdaptiveRouting.State.OFF, 0, null, "");

    private final AdaptiveRoutingCheck adaptive = new AdaptiveRoutingCheck();
    private final UnhealthyPortCheck unhealthy = new UnhealthyPortCheck();

    /** Leaves 1 to 3, spines 4 and 5, and at each leaf a host with LID and GUID 10 higher. Leaf 3 has no cable to spine 5. */
    private static Fabric tree(int vendor) {
        FabricBuilder fabric = new FabricBuilder();
        for (int n : List.of(1, 2, 3, 4, 5, 11, 12, 13)) {
            FabricBuilder.NodeBuilder node = fabric.node(NodeInfo.LAYOUT
                            .builder()
                            .set(NodeInfo.GUID, n)
                            .set(NodeInfo.NODE_TYPE, n < 10 ? 2 : 1)
                            .set(NodeInfo.NUM_PORTS, n < 10 ? 8 : 1)
                            .set(NodeInfo.VENDOR_ID, vendor)
                            .set(NodeInfo.DEVICE_ID, n < 10 ? 0xd2f0 : 0x101b)
                            .build())
                    .description("n" + n);
            node.port(n < 10 ? 0 : 1).guid(new Guid(n)).lid(new Lid(n), 0);
        }
        for (int leaf = 1; leaf <= 3; leaf++) {
            fabric.connect(at(leaf, 1), at(leaf + 10, 1)).connect(at(leaf, 4), at(4, leaf));
            if (leaf < 3) {
                fabric.connect(at(leaf, 5), at(5, leaf));
            }
        }
        return fabric.build();
    }

    private static PortId at(int node, int port) {
        return new PortId(new Guid(node), port);
    }

    private static AdaptiveRouting.OfSwitch on(int mask, @Nullable AdaptiveTable table) {
        return new AdaptiveRouting.OfSwitch(AdaptiveRouting.State.ON, mask, table, "");
    }

    private static Snapshot with(AdaptiveRouting.OfSwitch... switches) {
        Map<Guid, AdaptiveRouting.OfSwitch> all = new HashMap<>();
        Stream.of(switches).forEach(each -> all.put(new Guid(all.size() + 1), each));
        return Snapshot.of(tree(0x2c9)).with(AdaptiveRouting.class, new AdaptiveRouting(all));
    }

    private static Snapshot masks(int... masks) {
        Map<PortId, PortVerdicts.Verdict> said = new HashMap<>();
        IntStream.of(masks).forEach(mask -> said.put(at(11 + said.size(), 1), new PortVerdicts.Verdict(1, mask)));
        return with(ON, ON, ON, ON, ON).with(PortVerdicts.class, new PortVerdicts(said, Set.of()));
    }

    /** Leaf 1 has group 1 towards leaf 2, and group 2 towards leaf 3. */
    private static Snapshot groups(int... towardsLeaf2) {
        short[] groups = new short[14];
        Arrays.fill(groups, AdaptiveTable.STATIC);
        groups[12] = 1;
        groups[13] = 2;
        return with(
                on(0xff, new AdaptiveTable(new byte[14], groups, new int[][] {{}, towardsLeaf2, {4}})), ON, ON, ON, ON);
    }

    private List<String> found(Snapshot snapshot) {
        return adaptive.run(snapshot).stream().map(Finding::message).toList();
    }

    @Test
    void offIsAFaultOnlyBesidePeersThatHaveItOn() {
        assertThat(found(with(OFF, OFF, OFF, OFF, OFF))).isEmpty();
        assertThat(found(with(ON, ON, ON, OFF, OFF))).isEmpty();
        assertThat(found(with(ON, OFF, ON, ON, ON)))
                .containsExactly("n2: adaptive routing is off, while it is on in 4 other switches");
    }

    @Test
    void theRareMaskIsTheWrongOne() {
        assertThat(found(with(on(0x8f, null), ON, ON, ON, ON)))
                .containsExactly("n1: it routes SL 0-3,7 adaptively, and other switches SL 0-7");
    }

    @Test
    void anAdaptersMaskCountsIfItsModelHasOne() {
        assertThat(found(masks(0, 0, 0))).isEmpty();
        assertThat(found(masks(0xff, 0, 0xff)))
                .singleElement()
                .asString()
                .startsWith("n12 port 1: out-of-order delivery is on for no SL");
        assertThat(found(masks(1, 1, 1))).hasSize(1);
    }

    @Test
    void anUnreadTableIsNoPass() {
        Snapshot snapshot =
                with(new AdaptiveRouting.OfSwitch(AdaptiveRouting.State.ON, 0xff, null, "private LFTs are on"), ON);
        assertThat(Status.of(!found(snapshot).isEmpty(), adaptive.coverage(snapshot), false))
                .isEqualTo(Status.UNPROVEN);
    }

    @Test
    void aGroupMayLeaveOutAnUplinkThatLeadsElsewhereOrIsUnhealthy() {
        assertThat(found(groups(4, 5))).isEmpty();
        assertThat(found(groups(4))).singleElement().asString().contains("n1 leaves port 5 out of group 1,");
        assertThat(found(groups(4)
                        .with(
                                PortVerdicts.class,
                                new PortVerdicts(Map.of(at(5, 1), new PortVerdicts.Verdict(6, 0)), Set.of()))))
                .isEmpty();
    }

    @Test
    void bothEndsOfACableGiveOneFinding() {
        Snapshot snapshot = Snapshot.of(tree(0x2c9))
                .with(
                        PortVerdicts.class,
                        new PortVerdicts(
                                Map.of(
                                        at(1, 4),
                                        new PortVerdicts.Verdict(6, 0),
                                        at(4, 1),
                                        new PortVerdicts.Verdict(99, 0)),
                                Set.of()));
        assertThat(unhealthy.run(snapshot))
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("symbol BER", "code 99");
    }

    @Test
    void aPortThatWasNotAskedIsExemptAndASilentOneIsNot() {
        Snapshot sampled = masks(0xff);
        assertThat(Status.of(false, unhealthy.coverage(sampled), false)).isEqualTo(Status.PASSED);
        assertThat(unhealthy.coverage(sampled).judged()).containsExactly(at(11, 1));
        Snapshot silent = sampled.with(PortVerdicts.class, new PortVerdicts(Map.of(), Set.of(at(1, 1))));
        assertThat(Status.of(false, unhealthy.coverage(silent), false)).isEqualTo(Status.UNPROVEN);
    }

    @Test
    void anotherMakersPortsAreNotAsked() {
        assertThat(PortVerdicts.subjects(tree(0x1175))).isEmpty();
    }
}
