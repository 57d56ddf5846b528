package org.ibscope.history.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordedRoutingTest {
    private static final Instant START = Instant.parse("2024-11-01T00:00:00Z");
    private static final Guid LEAF = new Guid(0x10), SPINE = new Guid(0x11), HOST = new Guid(0x20);

    @TempDir
    Path folder;

    private long scans;
    private int uplinks = 2;

    /** One run of serve. Without a state, it has read nothing of adaptive routing. */
    private void serve(int from, int to, State state, int... group) {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(LEAF, NodeType.SWITCH, 4).description("leaf");
        fabric.node(SPINE, NodeType.SWITCH, 4).description("spine");
        fabric.node(HOST, NodeType.CA, 1).description("host").port(1).lid(new Lid(1), 0);
        fabric.connect(new PortId(LEAF, 4), new PortId(HOST, 1));
        for (int port = 1; port <= uplinks; port++) {
            fabric.connect(new PortId(LEAF, port), new PortId(SPINE, port));
        }
        OneSubnet recorder = new OneSubnet(folder.resolve("db"));
        for (int second = from; second <= to; second += 10) {
            Snapshot snapshot = Snapshot.of(fabric.build());
            if (state != null) {
                AdaptiveTable table = new AdaptiveTable(new byte[] {0, 1}, new short[] {-1, 0}, new int[][] {group});
                snapshot = snapshot.with(
                        AdaptiveRouting.class, new AdaptiveRouting(Map.of(LEAF, new OfSwitch(state, 0xff, table, ""))));
            }
            recorder.swept(new MadeUpSweep(snapshot, List.of(), Map.of(), START.plusSeconds(second), ++scans));
        }
        recorder.close();
    }

    private Recording open(int from, int to) {
        return FileRecording.open(folder.resolve("db"), new TimeRange(START.plusSeconds(from), START.plusSeconds(to)));
    }

    private Optional<OfSwitch> leaf(int from, int to) {
        try (Recording recording = open(from, to)) {
            return recording.adaptiveRouting().map(routing -> routing.switches().get(LEAF));
        }
    }

    @Test
    void eachTimeHasItsOwnRoutingAndOnlyChangesAreStored() throws SQLException {
        serve(0, 100, State.ON, 1, 2);
        serve(110, 200, State.ON, 1, 2);
        serve(210, 300, State.ON, 2);
        serve(310, 400, State.OFF, 2);
        assertThat(leaf(20, 150).orElseThrow().table().members(0)).containsExactly(1, 2);
        assertThat(leaf(220, 250).orElseThrow().table().members(0)).containsExactly(2);
        assertThat(leaf(320, 350).orElseThrow().state()).isEqualTo(State.OFF);
        assertThat(leaf(250, 350)).contains(new OfSwitch(State.ON, 0xff, null, "its routing changed in this time"));
        try (Recording recording = open(20, 50);
                HistoryFile file = HistoryFile.open(folder.resolve("db"), false)) {
            assertThat(recording.fabric().port(new PortId(HOST, 1)).lid()).isEqualTo(new Lid(1));
            assertThat(file.number("SELECT count(*) FROM routing")).isEqualTo(4);
            assertThat(file.number("SELECT count(*) FROM lids")).isEqualTo(1);
        }
    }

    @Test
    void groupsThatLeaveOutALostCableDoNotHideIt() {
        serve(0, 100, State.ON, 1, 2);
        uplinks = 1;
        serve(110, 200, State.ON, 1);
        uplinks = 2;
        serve(210, 300, State.ON, 1, 2);
        assertThat(leaf(150, 160).orElseThrow().table()).isNull();
        assertThat(leaf(250, 260).orElseThrow().table()).isNotNull();
    }

    @Test
    void aFileOfFormatTwoKeepsItsPastAndGainsRouting() throws SQLException {
        serve(0, 100, null);
        try (HistoryFile old = HistoryFile.open(folder.resolve("db"), true)) {
            old.script(
                    "DROP TABLE blind_spots; DROP TABLE earlier_wordings; DROP TABLE routing; DROP TABLE port_guids; DROP TABLE lids; PRAGMA user_version = 2");
            old.commit();
        }
        assertThat(leaf(0, 50)).isEmpty();
        serve(110, 200, State.ON, 1, 2);
        assertThat(leaf(0, 50)).isEmpty();
        assertThat(leaf(120, 150)).isPresent();
        try (Recording recording = open(0, 50)) {
            assertThat(recording.upPeriods()).hasSize(3);
        }
    }

    @Test
    void anyTableComesBackAsItWasPacked() throws SQLException {
        Random random = new Random(27);
        for (int round = 0; round < 50; round++) {
            byte[] ports = new byte[1 + random.nextInt(49152)];
            random.nextBytes(ports);
            short[] groupOfLid = new short[ports.length];
            int[][] groups = new int[1 + random.nextInt(40)][];
            for (int lid = 0; lid < ports.length; lid++) {
                groupOfLid[lid] = (short) (random.nextInt(groups.length + 2) - 2);
            }
            Arrays.setAll(
                    groups,
                    any -> random.nextInt(5) == 0
                            ? null
                            : random.ints(random.nextInt(256), 0, 256).sorted().toArray());
            AdaptiveTable table = new AdaptiveTable(ports, groupOfLid, groups);
            byte[] packed = PackedTable.pack(table);
            AdaptiveTable back = PackedTable.unpack(packed);
            assertThat(back.top()).isEqualTo(table.top());
            random.ints(100, 0, ports.length).forEach(lid -> {
                assertThat(back.ports(lid, null)).isEqualTo(table.ports(lid, null));
                assertThat(back.staticPort(lid)).isEqualTo(table.staticPort(lid));
            });
            assertThatThrownBy(() -> PackedTable.unpack(Arrays.copyOf(packed, packed.length / 2)))
                    .hasMessageContaining("damaged");
        }
    }
}
