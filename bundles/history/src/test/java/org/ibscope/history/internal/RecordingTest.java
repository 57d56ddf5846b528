package org.ibscope.history.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the history says of a range of time, given in seconds. */
class RecordingTest {
    private static final Instant START = Instant.parse("2024-11-01T00:00:00Z");
    private static final PortId PORT = new PortId(new Guid(0x10), 1), HOST = new PortId(new Guid(0x20), 1);

    @TempDir
    Path folder;

    private OneSubnet recorder;
    private String rate = "4xNDR";
    private Set<Counter> stuck = Set.of();
    private List<Gap> gaps = List.of();
    private List<OpenFinding> open = List.of();
    private long scans;
    private List<Measurement> values = List.of();

    @AfterEach
    void stop() {
        recorder.close();
        recorder = null;
    }

    private void sweep(int from, int to) {
        if (recorder == null) {
            recorder = new OneSubnet(folder.resolve("db"));
        }
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(PORT.node(), NodeType.SWITCH, 4).description("leaf").port(1).rate(LinkRate.parse(rate));
        fabric.node(HOST.node(), NodeType.CA, 1)
                .description("host")
                .port(1)
                .guid(new Guid(0x2c90321))
                .rate(LinkRate.parse(rate));
        fabric.connect(PORT, HOST);
        Snapshot snapshot = Snapshot.of(fabric.build())
                .withGaps(gaps)
                .withMeasurements(values)
                .with(
                        Counters.class,
                        new Counters(
                                Map.of(),
                                Map.of(PORT, CounterValues.of(Map.of(Counter.SYMBOL_ERRORS, 65535L), stuck, 0))));
        scans++;
        for (int second = from; second <= to; second += 10) {
            recorder.swept(new MadeUpSweep(snapshot, open, Map.of(), START.plusSeconds(second), scans));
        }
    }

    private static TimeRange range(int from, int to) {
        return new TimeRange(START.plusSeconds(from), START.plusSeconds(to));
    }

    private <T> T ask(int from, int to, Function<Recording, T> question) {
        try (Recording recording = FileRecording.open(folder.resolve("db"), range(from, to))) {
            return question.apply(recording);
        }
    }

    private Past past(String port, int from, int to) {
        return HistoryQuery.read(folder.resolve("db"), "leaf", port, range(from, to));
    }

    private static String text(Past past) {
        StringWriter text = new StringWriter();
        new PastText(past, ZoneOffset.UTC, new PrintWriter(text)).print(false);
        return text.toString();
    }

    @Test
    void aQuantityIsOneCurveThoughItGetsATitle() {
        Quantity ber = Quantity.gauge("raw_ber", "", "help"), serial = Quantity.text("serial", "help");
        values =
                List.of(ber.at(PORT, 1e-12), Quantity.gauge("other", "", "help").at(PORT, 1), serial.at(PORT, "A"));
        sweep(0, 10);
        stop();
        values = List.of(ber.withTitle("raw BER").at(PORT, 4e-9), serial.at(PORT, "B"));
        sweep(20, 30);

        List<Recording.Curve> curves = new ArrayList<>();
        try (Recording recording = FileRecording.open(folder.resolve("db"), range(0, 30))) {
            recording.curves(series -> series.quantity().equals("raw_ber"), curves::add);
            assertThat(recording.texts("serial"))
                    .containsExactly(
                            new Recording.TextPeriod(PORT, "A", START, START.plusSeconds(20)),
                            new Recording.TextPeriod(PORT, "B", START.plusSeconds(20), null));
        }
        assertThat(curves).singleElement().satisfies(curve -> {
            assertThat(curve.series().name()).isEqualTo("raw BER");
            assertThat(curve.port()).isEqualTo(PORT);
            assertThat(curve.samples())
                    .map(sample -> Past.rounded(sample.high()))
                    .containsExactly(1e-12, 4e-9);
        });
    }

    @Test
    void aPortsGidNamesItsAdapter() {
        sweep(0, 10);
        assertThat(NodeFinder.one(HistoryQuery.names(folder.resolve("db")), "fe80::2c9:321")
                        .guid())
                .isEqualTo(HOST.node());
    }

    @Test
    void aLaterRepairDoesNotEndAStayOfTheRange() {
        sweep(0, 100);
        rate = "4xHDR";
        sweep(110, 200);
        rate = "4xNDR";
        sweep(210, 300);
        assertThat(ask(50, 150, Recording::upPeriods))
                .extracting(Recording.UpPeriod::until)
                .containsExactly(START.plusSeconds(110), null);
    }

    @Test
    void aFindingIsAsItWasThen() {
        Finding mild = new Finding(Severity.WARNING, "mild", "wait", List.of(PORT));
        Finding grave = new Finding(Severity.ERROR, "grave", "act", List.of(PORT, HOST));
        open = List.of(new OpenFinding(1, "check", mild, mild, START, START.plusSeconds(100), false));
        sweep(0, 100);
        open = List.of(new OpenFinding(1, "check", grave, grave, START, START.plusSeconds(200), false));
        sweep(110, 200);
        assertThat(ask(10, 50, Recording::findings))
                .extracting(Recording.RecordedFinding::finding)
                .containsExactly(mild);
        assertThat(ask(10, 150, Recording::findings))
                .extracting(Recording.RecordedFinding::finding)
                .containsExactly(grave);
    }

    @Test
    void aRestartIsAPauseButALongBreakOrAMissingEndIsUnrecorded() {
        sweep(0, 100);
        stop();
        sweep(150, 300);
        stop();
        sweep(500, 600);
        assertThat(ask(50, 250, Recording::unrecorded)).isEmpty();
        assertThat(ask(50, 250, Recording::pauses)).containsExactly(range(120, 150));
        assertThat(ask(250, 550, Recording::unrecorded)).containsExactly(range(320, 500));
        assertThat(ask(-40, 10, Recording::unrecorded)).containsExactly(range(-40, 0));
        assertThat(ask(590, 660, Recording::unrecorded)).containsExactly(range(620, 660));
        Instant earliest = ask(0, 600, recording -> recording.earliest(START.plusSeconds(500)));
        assertThat(earliest).isEqualTo(START.plusSeconds(300));
    }

    @Test
    void aPortIsQuietOnlyWhereItWasRead() {
        sweep(0, 100);
        for (int second = 110; second <= 200; second += 10) {
            gaps = List.of(new Gap(List.of(PORT), "no answer after " + second + " tries", ""));
            sweep(second, second);
        }
        gaps = List.of();
        stuck = Set.of(Counter.SYMBOL_ERRORS);
        sweep(210, 300);
        stuck = Set.of();
        sweep(310, 400);
        assertThat(past("1", 0, 120).exitStatus()).isZero();
        assertThat(text(past("1", 320, 400))).contains("No errors, link changes or findings.");
        Map.of(
                        past("1", 0, 200),
                        "no answer",
                        past("1", 220, 300),
                        "stuck at its maximum",
                        past("1", 350, 900),
                        "serve was not recording",
                        past("2", 0, 100),
                        "no link")
                .forEach((past, reason) -> {
                    assertThat(past.exitStatus()).isEqualTo(3);
                    assertThat(text(past)).contains(reason, "INCOMPLETE").doesNotContain("No errors");
                });
    }

    @Test
    void aFileOfFormatTwoIsReadAsItIsAndMigratedByServe() throws SQLException {
        sweep(0, 100);
        stop();
        try (HistoryFile old = HistoryFile.open(folder.resolve("db"), true)) {
            old.script(
                    "DROP TABLE blind_spots; DROP TABLE earlier_wordings; DROP TABLE routing; DROP TABLE port_guids; DROP TABLE lids; PRAGMA user_version = 2");
            old.commit();
        }
        assertThat(past("1", 0, 100).exitStatus()).isZero();
        assertThat(ask(0, 100, Recording::findings)).isEmpty();
        gaps = List.of(new Gap(List.of(PORT), "no answer", ""));
        sweep(110, 200);
        assertThat(ask(0, 200, Recording::blindSpots))
                .extracting(Recording.BlindSpot::time)
                .containsExactly(range(110, 200));
        assertThat(ask(0, 200, Recording::upPeriods)).hasSize(1);
    }
}
