package org.ibscope.adaptive.internal;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.sim.internal.QuietContext;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.JsonInput;
import org.junit.jupiter.api.Test;

class ReadingTest {
    private static final int NVIDIA = 0x2c9, FIRST_UPLINK = 5;

    /** Spines, then leaves, then hosts, with LIDs in that order. Spine s is at each leaf's port 5 + s. */
    private static SimFixture tree(int vendor, int spines, int leaves, int hostsPerLeaf) {
        FabricBuilder fabric = new FabricBuilder();
        int switches = spines + leaves;
        for (int n = 1; n <= switches + leaves * hostsPerLeaf; n++) {
            boolean isSwitch = n <= switches;
            FabricBuilder.NodeBuilder node = fabric.node(NodeInfo.LAYOUT
                            .builder()
                            .set(NodeInfo.NODE_TYPE, (isSwitch ? NodeType.SWITCH : NodeType.CA).code())
                            .set(NodeInfo.NUM_PORTS, isSwitch ? 80 : 1)
                            .set(NodeInfo.GUID, n)
                            .set(NodeInfo.PORT_GUID, n)
                            .set(NodeInfo.VENDOR_ID, vendor)
                            .build())
                    .description(n <= spines ? "spine" + n : isSwitch ? "leaf" + (n - spines) : "host" + n);
            IntStream.rangeClosed(1, isSwitch ? 80 : 1).forEach(node::port);
            node.endPort(1).guid(new Guid(n)).lid(new Lid(n), 0);
        }
        for (int leaf = 0; leaf < leaves; leaf++) {
            Guid own = new Guid(spines + leaf + 1);
            for (int spine = 0; spine < spines; spine++) {
                fabric.connect(new PortId(own, FIRST_UPLINK + spine), new PortId(new Guid(spine + 1), leaf + 1));
            }
            for (int host = 1; host <= hostsPerLeaf; host++) {
                fabric.connect(new PortId(own, host), new PortId(new Guid(switches + leaf * hostsPerLeaf + host), 1));
            }
        }
        return new SimFixture(fabric.build(), new AdaptiveAgent());
    }

    private static SimFixture adaptive(int spines, int leaves, int hostsPerLeaf) {
        return tree(NVIDIA, spines, leaves, hostsPerLeaf).plant("adaptive switches on");
    }

    private static MadSession patient(SimFixture sim) {
        return sim.open(SessionOptions.DEFAULT.withTimeoutMillis(2000));
    }

    private static Snapshot scan(SimFixture sim) {
        Snapshot scanned = Snapshot.of(new Scanner().scan(patient(sim), false, status -> {}));
        sim.asked.clear();
        return scanned.withSettings(Map.of("routes", List.of("")));
    }

    private static Snapshot collect(Snapshot scanned, MadSession session) {
        QuietContext context = new QuietContext(session);
        return new TableCollector().collect(new StateCollector().collect(scanned, context), context);
    }

    private static Map<Guid, OfSwitch> switches(Snapshot snapshot) {
        return snapshot.get(AdaptiveRouting.class).orElseThrow().switches();
    }

    private static Map<Guid, OfSwitch> read(SimFixture sim) {
        Snapshot read = collect(scan(sim), patient(sim));
        assertThat(read.gaps()).isEmpty();
        return switches(read);
    }

    private static Map<Guid, OfSwitch> readPart(SimFixture sim, int lid) {
        Fabric fabric = scan(sim).fabric();
        return new PartialReader()
                .read(fabric, patient(sim), fabric.nodes(NodeType.SWITCH), Set.of(lid))
                .switches();
    }

    private static AdaptiveTable table(Map<Guid, OfSwitch> read, int guid) {
        OfSwitch own = requireNonNull(read.get(new Guid(guid)));
        assertThat(own.problem()).isEmpty();
        return requireNonNull(own.table());
    }

    private static void assertUnread(Map<Guid, OfSwitch> read, String problem) {
        assertThat(read.values()).isNotEmpty().allSatisfy(own -> {
            assertThat(own.state()).isEqualTo(State.ON);
            assertThat(own.table()).isNull();
            assertThat(own.problem()).contains(problem);
        });
    }

    @Test
    void aLeafSendsUpByAnyPortAndSharesThatArray() {
        try (SimFixture sim = adaptive(2, 3, 4)) {
            Map<Guid, OfSwitch> read = read(sim);
            assertThat(table(read, 3).ports(17, null))
                    .containsExactly(5, 6)
                    .isSameAs(table(read, 4).ports(6, null));
            assertThat(table(read, 3).ports(7, null)).containsExactly(2);
            assertThat(table(read, 3).ports(3, null)).containsExactly(0);
            assertThat(table(read, 1).ports(17, null)).containsExactly(3);
            assertThat(table(read, 1).ports(18, null)).isEmpty();
        }
    }

    /** From a fabric whose LIDs all lie in block 0, to one whose groups go beyond block 15. */
    @Test
    void eachScramblingIsUnreadAtEachSizeAndNothingElseIs() {
        for (int[] size : new int[][] {{1, 2, 1}, {2, 2, 2}, {2, 3, 1}, {2, 3, 4}, {2, 4, 4}, {2, 28, 1}, {2, 40, 1}}) {
            int switches = size[0] + size[1], last = switches + size[1] * size[2];
            try (SimFixture sim = adaptive(size[0], size[1], size[2])) {
                for (Map<Guid, OfSwitch> read : List.of(read(sim), readPart(sim, last), readPart(sim, switches + 1))) {
                    assertThat(read.values()).hasSize(switches).allMatch(own -> own.table() != null);
                }
                for (String how : List.of("", " lft", " groups")) {
                    sim.plant("scramble switches" + how);
                    assertUnread(read(sim), "not understood");
                    Map<Guid, OfSwitch> part = new HashMap<>(readPart(sim, last));
                    // The destination's own leaf needs no group.
                    part.keySet().removeIf(guid -> how.equals(" groups") && guid.value() == switches);
                    assertUnread(part, "not understood");
                }
            }
        }
    }

    @Test
    void anyOneDroppedPortStaysAFaultOfTheTable() {
        for (int leaves = 2; leaves <= 4; leaves++) {
            try (SimFixture sim = adaptive(2, leaves, 1)) {
                Map<Guid, OfSwitch> healthy = read(sim);
                for (int at = 1; at <= 2 + leaves; at++) {
                    for (int lid = 3 + leaves; lid <= 2 + 2 * leaves; lid++) {
                        if (table(healthy, at).group(lid) >= 0) {
                            int port = requireNonNull(table(healthy, at).staticPort(lid))[0];
                            String where = " %s %d %d".formatted(new Guid(at), lid, port);
                            sim.plant("drop-port" + where);
                            assertThat(table(read(sim), at).ports(lid, null))
                                    .isNotNull()
                                    .doesNotContain(port);
                            assertThat(table(readPart(sim, lid), at).ports(lid, null))
                                    .isNotNull()
                                    .doesNotContain(port);
                            sim.plant("add-port" + where);
                        }
                    }
                }
            }
        }
    }

    @Test
    void privateTablesAreUnread() {
        try (SimFixture sim = adaptive(2, 2, 1).plant("private-lfts switches")) {
            assertUnread(read(sim), "private forwarding tables");
        }
    }

    @Test
    void eachStateIsToldApart() {
        try (SimFixture sim = adaptive(2, 2, 1)
                .plant(
                        "adaptive spine1 off",
                        "adaptive spine2 absent",
                        "adaptive leaf1 silent",
                        "sl-mask leaf2 0x8001")) {
            Snapshot read = collect(scan(sim), sim.open(SessionOptions.DEFAULT.withTimeoutMillis(100)));
            assertThat(switches(read).values())
                    .map(own -> own.state() + " " + own.serviceLevels() + " " + (own.table() != null))
                    .containsExactly("OFF 255 false", "UNREAD 0 false", "ON 32769 true");
            assertThat(read.gaps()).flatMap(Gap::ports).containsExactly(new PortId(new Guid(3), 0));
        }
    }

    @Test
    void tablesAreOutdatedOnlyByAChangeOfState() {
        for (String change : List.of("adaptive leaf1 off", "sl-mask leaf1 3", "adaptive leaf1 absent")) {
            try (SimFixture sim = adaptive(2, 2, 1).plant("scramble spine1")) {
                Snapshot scanned = scan(sim), tables = collect(scanned, patient(sim));
                QuietContext context = new QuietContext(patient(sim));
                assertThat(new TableCollector().isOutdated(tables, StateCollector.addStates(scanned, context)))
                        .isFalse();
                sim.plant(change);
                assertThat(new TableCollector().isOutdated(tables, StateCollector.addStates(scanned, context)))
                        .isTrue();
            }
        }
    }

    @Test
    void anotherMakersSwitchIsNotAsked() {
        try (SimFixture sim = tree(0x1175, 2, 2, 1)) {
            assertThat(read(sim)).isEmpty();
            assertThat(sim.asked).isEmpty();
            assertThatThrownBy(() -> sim.plant("adaptive switches on")).hasMessageContaining("NVIDIA");
        }
    }

    @Test
    void withoutRoutesASwitchCostsTwoRequests() {
        try (SimFixture sim = adaptive(4, 4, 1)) {
            collect(scan(sim).withSettings(Map.of()), patient(sim));
            assertThat(sim.asked).hasSize(16);
        }
    }

    @Test
    void aPartialReadingLeavesOtherLidsUnread() {
        try (SimFixture sim = adaptive(2, 20, 4)) {
            AdaptiveTable table = table(readPart(sim, 100), 3);
            assertThat(table.ports(100, null)).containsExactly(5, 6);
            assertThat(table.ports(60, null)).isNull();
            assertThat(sim.asked).filteredOn(asked -> asked.startsWith("ff23")).hasSizeLessThanOrEqualTo(22 * 4);
        }
    }

    @Test
    void aSnapshotKeepsStatesTablesAndProblems() {
        try (SimFixture sim =
                adaptive(2, 3, 2).plant("adaptive spine1 off", "scramble spine2", "add-port leaf1 11 2")) {
            Snapshot read = collect(scan(sim), patient(sim));
            Snapshot restored = Snapshot.of(read.fabric());
            for (Collector collector : List.of(new StateCollector(), new TableCollector())) {
                restored = collector.restore(
                        restored,
                        JsonInput.parse(
                                Path.of("saved"),
                                collector.save(read).orElseThrow().line()));
            }
            assertThat(switches(restored)).usingRecursiveComparison().isEqualTo(switches(read));
            assertThat(table(switches(restored), 3).ports(11, null)).containsExactly(2, 5, 6);
        }
    }

    @Test
    void aSnapshotKeepsThatNoSwitchCanRouteAdaptively() {
        Snapshot empty = Snapshot.of(new FabricBuilder().build());
        AdaptiveRouting none = new AdaptiveRouting(Map.of());
        Collector collector = new StateCollector();
        String saved = collector
                .save(empty.with(AdaptiveRouting.class, none))
                .orElseThrow()
                .line();
        assertThat(collector
                        .restore(empty, JsonInput.parse(Path.of("saved"), saved))
                        .get(AdaptiveRouting.class))
                .contains(none);
        assertThat(collector.save(empty)).isEmpty();
    }
}
