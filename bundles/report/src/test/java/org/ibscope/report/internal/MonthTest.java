package org.ibscope.report.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.ibscope.report.internal.MadeUpMonth.at;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.history.internal.HistoryService;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two spines, three leaves, four hosts on two rails and one on the third leaf: 15 cables. */
class MonthTest {
    private static final double HOUR = 3600;

    @TempDir
    static Path folder;

    private static SubnetReport november;

    @BeforeAll
    static void recordAMonth() {
        FabricBuilder fabric = new FabricBuilder();
        IntStream.of(1, 2)
                .forEach(spine ->
                        fabric.node(new Guid(0x10 + spine), NodeType.SWITCH, 8).description("spine" + spine));
        for (int leaf = 1; leaf <= 3; leaf++) {
            Guid guid = new Guid(leaf);
            fabric.node(guid, NodeType.SWITCH, 8).description("leaf" + leaf);
            for (int spine = 1; spine <= 2; spine++) {
                fabric.connect(new PortId(guid, 6 + spine), new PortId(new Guid(0x10 + spine), leaf));
            }
            for (int host = 1; host <= (leaf == 3 ? 1 : 4); host++) {
                Guid adapter = new Guid(0x100L * leaf + host);
                fabric.node(adapter, NodeType.CA, 1)
                        .description((leaf == 3 ? "store" : "gpu") + host + " mlx5_" + leaf);
                fabric.connect(new PortId(guid, host), new PortId(adapter, 1));
            }
        }
        new MadeUpMonth(fabric.build()).record(folder, 1);
        november = report(0, 720);
    }

    private static SubnetReport report(double from, double to, Event... log) {
        try (Recording recording = new HistoryService(MadeUpMonth.noSubnets())
                .open(folder, new TimeRange(at(from), at(to)))
                .orElseThrow()) {
            return SubnetReport.of("pod", recording, List.of(log));
        }
    }

    private static String name(Cable cable) {
        return november.timeline().name(cable.ends());
    }

    private static String text(SubnetReport report) {
        StringWriter text = new StringWriter();
        ReportText.print(
                new Report(report.timeline().range, List.of(report), Map.of()),
                new ReportWords(ZoneOffset.UTC),
                new PrintWriter(text));
        return text.toString();
    }

    @Test
    void theMonthHasBeenThinned() {
        List<Recording.Curve> curves = new ArrayList<>();
        try (Recording recording = new HistoryService(MadeUpMonth.noSubnets())
                .open(folder, november.timeline().range)
                .orElseThrow()) {
            recording.curves(series -> series.unit().equals("dbm"), curves::add);
        }
        assertThat(curves.get(0).samples()).hasSizeBetween(55, 62);
    }

    @Test
    void timeThatServeDidNotSeeIsNeitherUpNorDown() {
        assertThat(november.unrecorded().ranges())
                .containsExactly(new TimeRange(at(100), at(124)), new TimeRange(at(650), at(652)));
        assertThat(november.recordedPercent()).isCloseTo(100 * 694 / 720.0, within(1e-9));
        // leaf1 was seen down for 2 + 10 + 6 hours, an adapter for 3 and an uplink for 6. leaf2 was silent for 4 + 2,
        // and not read for 5.
        assertThat(november.availability().hosts())
                .isEqualTo(new Availability.Share(5, 4, (5 * 694 - 99 - 20) * HOUR, 99 * HOUR));
        assertThat(november.availability().switches())
                .isEqualTo(new Availability.Share(5, 2, (5 * 694 - 24 - 5) * HOUR, 24 * HOUR));
        assertThat(november.availability().cables())
                .isEqualTo(new Availability.Share(16, 13, (15 * 694 - 153 - 30) * HOUR, 153 * HOUR));
        assertThat(november.timeline().unseenSeconds()).isEqualTo(30 * HOUR);
    }

    @Test
    void aDeadLeafIsOneOutageWithItsHosts() {
        List<String> all = List.of("gpu1", "gpu2", "gpu3", "gpu4");
        assertThat(november.outages())
                .extracting(
                        Outage::what,
                        each -> each.time().since(),
                        each -> each.seconds() / HOUR,
                        Outage::hosts,
                        Outage::hostsWithFewerUplinks)
                .containsExactly(
                        tuple("leaf1 down or cut off, with 6 cables", at(90), 16.0, all, List.of()),
                        tuple("leaf2 gave no answer, with 6 cables", at(200), 4.0, all, List.of()),
                        tuple("leaf1 down or cut off, with 6 cables", at(48), 2.0, all, List.of()),
                        tuple("leaf2 gave no answer, with 6 cables", at(600), 2.0, all, List.of()),
                        tuple(
                                "leaf2 port 1 to gpu1 mlx5_2 (0x0000000000000201) port 1 down",
                                at(400),
                                3.0,
                                List.of("gpu1"),
                                List.of()),
                        tuple("leaf2 port 7 to spine1 port 2 isolated for repair", at(310), 6.0, List.of(), all));
    }

    @Test
    void anotherCableAtTheSameTimeIsAnotherOutage() {
        assertThat(report(725, 735).outages())
                .extracting(each -> each.cables().size())
                .containsExactly(6, 1);
    }

    @Test
    void onlyThePartOfAnOutageWithinTheTimeCounts() {
        SubnetReport part = report(92, 96);
        assertThat(part.availability().hosts().percent()).isEqualTo(20);
        assertThat(text(part)).contains("4 h in this time, not ended", "gpu[1-4]");
    }

    @Test
    void theWorstCablesAreNotThoseOfTheDeadLeaf() {
        assertThat(november.worstCables())
                .extracting(
                        bad -> name(bad.cable()).substring(0, 12),
                        BadCable::drops,
                        BadCable::errors,
                        bad -> bad.slowSeconds() / HOUR)
                .containsExactly(
                        tuple("leaf2 port 7", 1L, 1000L, 0.0),
                        tuple("leaf2 port 8", 7L, 0L, 0.0),
                        tuple("leaf2 port 1", 1L, 0L, 0.0),
                        tuple("leaf3 port 1", 0L, 0L, 12.0));
    }

    @Test
    void noiseABurstADarkFibreAndANewCableAreNoTrend() {
        assertThat(november.signals().worsening)
                .extracting(each -> name(each.cable()), each -> each.trend().signal())
                .containsExactlyInAnyOrder(
                        tuple("leaf3 port 7 to spine1 port 3", Signal.RAW_BER),
                        tuple("leaf3 port 8 to spine2 port 3", Signal.LIGHT));
        assertThat(november.signals().worsening).allSatisfy(each -> {
            assertThat(each.trend().growth()).isCloseTo(3, within(0.4));
            assertThat(each.trend().since()).isBetween(at(390), at(460));
        });
        // This one ends in readings that are not thinned yet.
        assertThat(report(50, 770).signals().worsening).hasSize(2);
        assertThat(report(0, 400).signals().worsening).isEmpty();
    }

    @Test
    void aRepairRunsFromIsolationToRestore() {
        assertThat(november.repairs()).singleElement().satisfies(repair -> {
            assertThat(List.of(repair.faultSince(), repair.since(), repair.until()))
                    .containsExactly(at(300), at(310), at(316));
            assertThat(repair.swap().to()).isEqualTo("NEW");
        });
        assertThat(text(report(312, 314))).contains("4 h so far", "Still isolated");
        assertThat(report(320, 720).repairs()).isEmpty();
    }

    @Test
    void theLogAddsWhatWasDoneWhileServeWasStopped() {
        List<Event.Place> port = List.of(new Event.Place(new PortId(new Guid(3), 7), null));
        assertThat(report(
                                101,
                                120,
                                new Event(at(102), "isolated", "", port),
                                new Event(at(102.001), "isolate-failed", "", port),
                                new Event(at(105), "isolated", "", port),
                                new Event(at(107), "restored", "", port),
                                new Event(at(108), "trial-failed", "", port))
                        .repairs())
                .extracting(Repair::seconds, Repair::failedTrial)
                .containsExactly(tuple(7200L, true));
    }

    @Test
    void useKeepsItsMeanAndItsPeakThroughThinning() {
        assertThat(november.tiers())
                .extracting(
                        tier -> tier.name,
                        tier -> Math.round(tier.meanPercent()),
                        tier -> Math.round(tier.peakPercent()),
                        TierUse::congested)
                .containsExactly(
                        tuple("hosts to leaves", 20L, 30L, 0L),
                        tuple("leaves to hosts", 20L, 20L, 1L),
                        tuple("leaves to spines", 50L, 50L, 0L),
                        tuple("spines to leaves", 50L, 50L, 0L));
        assertThat(november.tiers().get(2).bytes() / (25e9 * HOUR * (6 * 694 - 2 * 18 - 2 * 11 - 6)))
                .isCloseTo(1, within(0.005));
    }

    @Test
    void aTimeWithoutRecordsClaimsNothing() {
        SubnetReport gap = report(105, 120);
        assertThat(gap.availability().hosts().percent()).isNull();
        assertThat(new Report(gap.timeline().range, List.of(gap), Map.of()).isComplete())
                .isFalse();
        assertThat(text(gap)).contains("Nothing was recorded").doesNotContain("%", "No link");
    }

    @Test
    void theWordsAndTheJsonHoldTheSameAnswers() {
        assertThat(text(november))
                .contains(
                        "97.130% of the recorded time",
                        "96.3% of the time was recorded",
                        "6 outages, 1 repair and 2 cables getting worse",
                        "16 h recorded");
        Report report = new Report(november.timeline().range, List.of(november), Map.of("<b>", "damaged"));
        assertThat(report.json().line())
                .contains(
                        "\"since\":\"2024-11-01T00:00:00Z\"",
                        "\"seconds\":57600",
                        "\"newSerial\":\"NEW\"",
                        "\"subnet\":\"pod\"");
        assertThat(ReportHtml.of(report, new ReportWords(ZoneOffset.UTC)))
                .contains("&lt;b&gt;", "<polyline", "Outages in pod")
                .doesNotContain("<b>");
    }
}
