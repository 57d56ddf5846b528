package org.ibscope.history.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.subnet.internal.SubnetStore;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The history of 1.1.0 after it has served "compute", the demo, a simulated copy of "compute", "storage" and "compute" again. */
class SubnetsHistoryTest {
    @TempDir
    Path temporary;

    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }

    /** Two sweeps of a switch and a host, between which the switch counts some errors. */
    private static void serve(Path root, int second, String name, int guid, long errors, String mark) {
        FabricBuilder fabric = new FabricBuilder();
        PortId port = new PortId(new Guid(guid), 1), host = new PortId(new Guid(guid + 1), 1);
        fabric.node(port.node(), NodeType.SWITCH, 4).description(name).port(0).lid(new Lid(7), 0);
        fabric.node(host.node(), NodeType.CA, 1).description(name + "-host mlx5_0");
        fabric.connect(port, host);
        OneSubnet recorder = new OneSubnet(root.resolve(HistoryFile.NAME));
        recorder.happened(List.of(
                new Event(Instant.ofEpochSecond(second - 1), "started", "Watching" + mark, List.of()),
                new Event(
                        Instant.ofEpochSecond(second), "link-up", name + mark, List.of(new Event.Place(port, name)))));
        for (int sweep = 0; sweep < 2; sweep++) {
            Counters counters = new Counters(
                    Map.of(
                            port,
                            CounterValues.of(Map.of(Counter.SYMBOL_ERRORS, 0L, Counter.XMIT_DATA, 0L), Set.of(), 0)),
                    Map.of(
                            port,
                            CounterValues.of(
                                    Map.of(Counter.SYMBOL_ERRORS, sweep * errors, Counter.XMIT_DATA, 9L),
                                    Set.of(),
                                    1000)));
            recorder.swept(new MadeUpSweep(
                    Snapshot.of(fabric.build())
                            .with(Counters.class, counters)
                            .withMeasurements(
                                    mark.isEmpty() ? List.of() : List.of(CableSerial.QUANTITY.at(port, "SIM1"))),
                    List.of(),
                    Map.of(),
                    Instant.ofEpochSecond(second + 10L * sweep)));
        }
        recorder.close();
    }

    private Path oldFolder() throws SQLException {
        Path root = temporary.resolve("old");
        serve(root, 100, "compute", 0x10, 1, "");
        serve(root, 200, "demo", 0x30, 2, " (simulated)");
        serve(root, 300, "compute", 0x10, 3, " (simulated)");
        serve(root, 400, "storage", 0x20, 4, "");
        serve(root, 500, "compute", 0x10, 5, "");
        serve(root, 600, "demo", 0x30, 6, " (simulated)");
        try (HistoryFile file = HistoryFile.openAsItIs(root.resolve(HistoryFile.NAME))) {
            file.script(
                    "DROP TABLE blind_spots; DROP TABLE earlier_wordings; DROP TABLE routing; DROP TABLE port_guids; DROP TABLE lids; PRAGMA user_version = 2");
            file.commit();
        }
        return root;
    }

    @Test
    void aHostsNameGivesItsAdaptersInAllSubnets() throws SQLException {
        Path root = oldFolder();
        try (HistoryFile file = HistoryFile.openAsItIs(root.resolve(HistoryFile.NAME))) {
            file.script("UPDATE nodes SET name = 'gpu1 mlx5_' || guid WHERE NOT is_switch");
            file.commit();
        }
        Pasts pasts = Pasts.read(
                real(root).find("gpu1", true, null, null, null, text -> {}),
                null,
                new TimeRange(Instant.EPOCH, TimeRange.NO_END));
        assertThat(pasts.nodes())
                .map(node -> node.past().place().node().value())
                .containsExactlyInAnyOrder(0x11L, 0x21L);
        assertThatThrownBy(() -> real(root).find("gpu1", false, null, null, null, text -> {}))
                .hasMessageContaining("is in 2 subnets");
    }

    private static HistoryService real(Path root) {
        return new HistoryService(new SubnetStore(root));
    }

    private static String rows(HistoryService histories, String node) throws SQLException {
        List<Object> rows = new ArrayList<>();
        try (HistoryFile file = HistoryFile.open(
                histories.find(node, true, null, null, null, text -> {}).get(0).file(), false)) {
            for (String query : List.of(
                    "SELECT count(*) FROM nodes",
                    "SELECT increase FROM errors",
                    "SELECT message FROM events WHERE type = 'link-up'",
                    "SELECT (since / 1000) || '-' || ifnull(until / 1000, '') FROM cables",
                    "SELECT since / 1000 FROM runs",
                    "SELECT until / 1000 FROM blocks")) {
                rows.add(file.list(row -> row.getString(1), query));
            }
        }
        return rows.toString();
    }

    private static void assertIsWhole(Path root) throws SQLException {
        HistoryService simulated = new HistoryService(new SubnetStore(root.resolve("simulated"), root, () -> {}));
        assertThat(rows(simulated, "compute")).isEqualTo("[[2], [3], [compute (simulated)], [300-], [300], [310]]");
        assertThat(rows(simulated, "demo")).startsWith("[[2], [2, 6], ");
        assertThat(rows(real(root), "compute"))
                .isEqualTo("[[2], [1, 5], [compute, compute], [100-500, 500-], [100, 500], [110, 510]]");
        assertThat(rows(real(root), "storage")).isEqualTo("[[2], [4], [storage], [400-], [400], [410]]");
        assertThatThrownBy(() -> rows(real(root), "demo")).isInstanceOf(HistoryService.UnknownNode.class);
        assertThat(root.resolve(HistoryFile.NAME)).doesNotExist();
        Path compute = real(root)
                .find("compute", true, null, null, null, text -> {})
                .get(0)
                .file();
        assertThat(HistoryQuery.read(compute, "compute", "1", new TimeRange(Instant.EPOCH, TimeRange.NO_END))
                        .texts())
                .isEmpty();
    }

    @Test
    void eachSubnetGetsItsRowsWhereverTheMigrationIsKilled() throws SQLException, IOException {
        Path old = oldFolder();
        for (int last = 1; ; last++) {
            Path root = Files.createDirectory(temporary.resolve("killed" + last));
            Files.copy(old.resolve(HistoryFile.NAME), root.resolve(HistoryFile.NAME));
            AtomicInteger left = new AtomicInteger(last);
            try {
                new SubnetStore(root, root, () -> {
                            if (left.decrementAndGet() == 0) {
                                throw new Killed();
                            }
                        })
                        .migrate(HistoryFile.NAME, OldHistory::migrate);
            } catch (Killed expected) {
                // The next to come goes on.
            }
            assertIsWhole(root);
            try (Stream<Path> files = Files.walk(root)) {
                assertThat(files).noneMatch(file -> file.toString().contains("draft"));
            }
            if (left.get() > 0) {
                assertThat(last).isGreaterThan(15);
                return;
            }
        }
    }

    @Test
    void aLidThatTwoSubnetsHaveIsRefusedUnlessOneIsChosen() throws SQLException {
        HistoryService histories = real(oldFolder());
        assertThatThrownBy(() ->
                        histories.find("7", true, null, null, null, text -> {}).get(0))
                .hasMessageContainingAll("is in 2 subnets", "compute in", "storage in");
        HistoryService.Place storage =
                histories.find("storage", true, null, null, null, text -> {}).get(0);
        assertThat(histories
                        .find("7", true, null, null, storage.subnet(), text -> {})
                        .get(0))
                .isEqualTo(storage);
    }

    @Test
    void aDamagedFileIsMovedToWhereItIsReported() throws IOException {
        Files.writeString(temporary.resolve(HistoryFile.NAME), "damaged ".repeat(1000));
        assertThatThrownBy(() -> rows(real(temporary), "compute"))
                .hasMessageContainingAll("subnets/", "not a database");
    }
}
