package org.ibscope.routing.internal.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.SessionOptions;
import org.ibscope.routing.internal.analysis.Routed;
import org.ibscope.routing.internal.check.RoutingCheck;
import org.ibscope.routing.internal.check.RoutingCollector;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFilesTest {
    private static final Routed ROUTED = new Routed("s1:1-h1:1 s1:2-h2:1 s2:11-h3:1 s1:5-s2:12");

    @TempDir
    Path folder;

    private static String dump(String name) {
        Node node = ROUTED.node(name);
        UnicastTable table = ROUTED.unicast.get(node.guid());
        LidOwners lids = new LidOwners(ROUTED.fabric);
        return "Unicast lids [0x0-0x5] of switch Lid 1 guid %s (%s):\n  Lid  Out   Destination\n       Port     Info \n"
                        .formatted(node.guid(), name)
                + IntStream.rangeClosed(1, 5)
                        .mapToObj(lid -> "0x%04x %03d : (Switch portguid %s: 'x')\n"
                                .formatted(lid, table.port(lid), lids.owner(lid).guid()))
                        .collect(Collectors.joining())
                + "5 valid lids dumped \n";
    }

    private Tables read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    private Tables read(byte[] bytes) throws IOException {
        return TableFiles.read(Files.write(folder.resolve("tables"), bytes), ROUTED.fabric);
    }

    private static List<Integer> ports(Map<Guid, UnicastTable> tables, String name) {
        return IntStream.rangeClosed(1, 5)
                .mapToObj(tables.get(ROUTED.node(name).guid())::port)
                .toList();
    }

    private static List<String> gaps(Tables tables) {
        return tables.gaps().stream().map(ROUTED.fabric::describe).toList();
    }

    @Test
    void readsTablesAsPeopleSaveThem() throws IOException {
        String clean = dump("s1") + dump("s2");
        for (byte[] bytes : List.of(
                clean.getBytes(UTF_8),
                clean.toUpperCase(Locale.ROOT).getBytes(StandardCharsets.UTF_16LE),
                clean.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_16),
                ("\ufeff$ dump_lfts\n" + clean.replace("\n", "\r") + "\n*** WARNING ***\n$ ").getBytes(UTF_8),
                clean.replace("5 valid lids dumped ", "ibroute: iberror: failed")
                        .getBytes(UTF_8))) {
            Tables tables = read(bytes);
            assertThat(tables.gaps()).isEmpty();
            assertThat(ports(tables.unicast(), "s2")).isEqualTo(ports(ROUTED.unicast, "s2"));
        }
    }

    @Test
    void theCollectorReadsThemOnceAndDoubtsAScanOnlyForFaultsInLiveOnes() throws IOException {
        Path file = Files.writeString(
                folder.resolve("tables"), dump("s1") + dump("s2").replace(" 012 ", " 003 "));
        RoutingCollector collector = new RoutingCollector(null);
        Snapshot prepared = collector.prepare(
                Snapshot.of(new FabricBuilder().build()).withSettings(Map.of("routes", List.of(file.toString()))));
        Files.delete(file);
        Snapshot loaded = collector.load(prepared.withFabric(ROUTED.fabric));
        assertThat(new RoutingCheck().run(loaded))
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .startsWith("s2 port 3: a dead port");
        assertThat(collector.doubtsScan(loaded)).isFalse();
        assertThat(collector.doubtsScan(loaded.withSettings(Map.of("routes", List.of("")))))
                .isTrue();
    }

    @Test
    void aFileCutAtAnyByteGivesNoWrongEntryAndAGapForWhatItLost() throws IOException {
        String second = dump("s2");
        List<Integer> truth = ports(ROUTED.unicast, "s2");
        for (int length = second.indexOf('\n'); length < second.length(); length++) {
            Tables tables = read(dump("s1") + second.substring(0, length));
            List<Integer> ports = ports(tables.unicast(), "s2");
            IntStream.range(0, 5).forEach(i -> assertThat(ports.get(i)).isIn(truth.get(i), UnicastTable.UNKNOWN));
            assertThat(gaps(tables)).hasSize(ports.equals(truth) ? 0 : 1).allMatch(gap -> gap.startsWith("s2: "));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0x0003 .*\\n | '' | its last line counts 5",
                "0x0003 0 | 0x0003 # | line 15 is garbled",
                "0x0-0x5 | 0x2-0x5 | covers LIDs 2 to 5",
                "(?s).* | '' | s2: the unicast table is missing"
            })
    void namesWhatIsWrongWithATable(String pattern, String replacement, String problem) throws IOException {
        assertThat(gaps(read(dump("s1") + dump("s2").replaceFirst(pattern, replacement))))
                .anySatisfy(gap -> assertThat(gap).contains(problem));
    }

    @Test
    void tablesOfAnotherTimeAreAGap() throws IOException {
        assertThat(gaps(read((dump("s1") + dump("s2"))
                        .replace(ROUTED.node("h2").port(1).guid().toString(), "0x00000000000000ff"))))
                .singleElement()
                .asString()
                .startsWith("h2 port 1")
                .contains("not saved at the same time");
    }

    @Test
    void refusesWhatIsNoSetOfTables() {
        assertThatThrownBy(() -> read("hello")).hasMessageContaining("holds no unicast forwarding table");
        assertThatThrownBy(() -> read(dump("s1") + dump("s1")))
                .hasMessageContaining("line 10: a second unicast table of s1");
        assertThatThrownBy(() -> read(dump("s1").replace("guid 0x00", "guid 0x77")))
                .hasMessageContaining("another fabric");
        assertThatThrownBy(() -> read("x".repeat(70_000))).hasMessageContaining("line 1: it is longer than");
        assertThatThrownBy(() -> read(dump("s1") + "y\n".repeat(200_000)))
                .hasMessageContaining("no forwarding table has begun for 200,000 lines");
    }

    @Test
    void headingsAloneTakeLittleMemory() throws IOException {
        String stranger = "Unicast lids [0x0-0xbfff] of switch Lid 1 guid 0x7700000000000001 (x):\n";
        ThreadMXBean meter = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = meter.getCurrentThreadAllocatedBytes();
        assertThat(gaps(read(dump("s1") + stranger.repeat(5000) + dump("s2"))))
                .singleElement()
                .asString()
                .contains("lacks 5,000 switches", "line 10");
        // Their tables would take 245 MB.
        assertThat(meter.getCurrentThreadAllocatedBytes() - before).isLessThan(60_000_000);
    }

    @Test
    void readsMulticastTablesInBothForms() throws IOException {
        String heading = "Multicast mlids [0xc000-0xc3ff] of switch Lid 1 guid %s (x):\n";
        Tables tables = read(dump("s1") + dump("s2")
                + heading.formatted(ROUTED.node("s1").guid())
                + " MLid\n0xc001        x       x \n1 valid mlids dumped \n"
                + heading.formatted(ROUTED.node("s2").guid())
                + " MLid       Port Mask\n0xc001      18000001\n1 valid mlids dumped \n");
        assertThat(tables.gaps()).isEmpty();
        assertThat(tables.multicast().get(ROUTED.node("s1").guid()).ports(0xc001))
                .containsExactly(1, 5);
        assertThat(tables.multicast().get(ROUTED.node("s2").guid()).ports(0xc001))
                .containsExactly(11, 12, 16);
    }

    @Test
    void aSwitchThatFallsSilentIsAGapWithUnknownEntries() {
        try (SimFixture sim =
                new SimFixture(SimFixture.fabric("s1:1-h1:1 s1:2-h2:1 s2:11-h3:1 s1:5-s2:12")).plant("dead s2")) {
            Tables tables = TableReader.all(
                    sim.open(SessionOptions.DEFAULT.withTimeoutMillis(20)), ROUTED.fabric, status -> {});
            assertThat(gaps(tables))
                    .singleElement()
                    .asString()
                    .startsWith("s2: ")
                    .contains("No answer");
            assertThat(ports(tables.unicast(), "s2")).containsOnly(UnicastTable.UNKNOWN);
        }
    }
}
