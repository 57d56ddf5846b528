package org.ibscope.history.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
    private static final Guid LEAF = new Guid(0x10);
    private static final PortId PORT = new PortId(LEAF, 1), OTHER = new PortId(LEAF, 2);
    private static final Instant START = Instant.parse("2026-11-01T00:00:00Z");
    private static final TimeRange ALWAYS = new TimeRange(Instant.EPOCH, Instant.ofEpochMilli(Long.MAX_VALUE));
    private static final Quantity HEAT = Quantity.gauge("heat", "celsius", "");

    @TempDir
    Path folder;

    private Path file;
    private OneSubnet recorder;
    private Fabric fabric = fabric();
    private Map<PortId, CounterValues> last = Map.of();
    private Instant now = START;
    private long words, errors;
    private Duration clockError = Duration.ZERO;
    private List<Measurement> values = List.of();
    private List<OpenFinding> open = List.of();
    private Map<String, String> options = Map.of();

    private static Fabric fabric() {
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(LEAF, NodeType.SWITCH, 4).description("leaf'; DROP TABLE nodes");
        return fabric.build();
    }

    @BeforeEach
    void start() {
        file = folder.resolve("state ?#%/history.db");
        recorder = new OneSubnet(file);
        recorder.swept(next(0, 0));
    }

    @AfterEach
    void stop() {
        recorder.close();
    }

    private SweepResult next(long seconds, long bytesPerSecond) {
        now = now.plusSeconds(seconds);
        words += seconds * bytesPerSecond / 4;
        Map<PortId, CounterValues> read = Map.of(
                PORT,
                CounterValues.of(
                        Map.of(Counter.XMIT_DATA, words, Counter.SYMBOL_ERRORS, errors),
                        Set.of(),
                        Duration.between(START, now).toNanos()));
        Snapshot snapshot = Snapshot.of(fabric)
                .with(Counters.class, new Counters(last.isEmpty() ? read : last, read))
                .withMeasurements(values);
        last = read;
        return new MadeUpSweep(snapshot, open, options, now.plus(clockError));
    }

    private Past past(String port) {
        return HistoryQuery.read(file, "0x0000000000000010", port, ALWAYS);
    }

    @Test
    void oldSamplesAreThinnedAndKeepTheirPeaksWhileErrorsKeepTheirTimes() {
        for (int sweep = 0; sweep < 2 * 24 * 30; sweep++) {
            errors += sweep == 7 ? 5 : 0;
            values = List.of(HEAT.at(PORT, sweep == 9 ? 91.5 : sweep == 11 ? -3 : 40));
            recorder.swept(next(120, sweep == 8 ? 24_000_000_000L : 1000));
        }
        Past past = past("1");
        assertThat(past.errors())
                .singleElement()
                .satisfies(error -> assertThat(List.of(error.time(), error.increase()))
                        .containsExactly(START.plusSeconds(8 * 120), 5L));
        List<Past.Point> sent = past.curves().get(0).points();
        assertThat(sent).hasSizeBetween(200, 300);
        assertThat(Duration.between(sent.get(0).since(), sent.get(0).until())).isEqualTo(Duration.ofHours(2));
        assertThat(Past.rounded(sent.get(0).sample().high())).isEqualTo(24e9);
        assertThat(Past.rounded(sent.get(0).sample().mean())).isEqualTo(24e9 / 60);
        SeriesPoint heat = past.curves().get(1).points().get(0).sample();
        assertThat(List.of(heat.low(), heat.high())).containsExactly(-3.0, 91.5);

        options = Map.of("history-days", "1");
        recorder.swept(next(120, 0));
        assertThat(past("1").errors()).isEmpty();
    }

    @Test
    void aSweepThatTheRecorderMissedLosesNoErrors() {
        errors = 3;
        next(10, 0);
        errors = 7;
        recorder.swept(next(10, 0));
        assertThat(past("1").errors()).extracting(Past.Increase::increase).containsExactly(7L);
    }

    @Test
    void aFindingThatWasOpenBeforeARestartClosesAfterIt() {
        Finding finding = new Finding(Severity.ERROR, "bad \033[2J", "fix", List.of(PORT));
        open = List.of(new OpenFinding(1, "check", finding, finding, now, now, false));
        recorder.swept(next(10, 0));
        recorder = new OneSubnet(file);
        recorder.swept(next(10, 0));
        assertThat(past("1").findings()).singleElement().matches(each -> each.closed() == null);
        open = List.of();
        recorder.swept(next(10, 0));
        assertThat(past("1").findings()).singleElement().matches(each -> now.equals(each.closed()));
        assertThat(past("2").findings()).isEmpty();
        StringWriter text = new StringWriter();
        new PastText(past("1"), ZoneOffset.UTC, new PrintWriter(text)).print(false);
        assertThat(text.toString()).contains("2026-11-01 00:00:30  closed").doesNotContain("\033");
    }

    @Test
    void aCablesPastFollowsItsSerialNumber() {
        values = List.of(CableSerial.QUANTITY.at(PORT, "A"));
        recorder.swept(next(10, 0));
        errors = 4;
        recorder.swept(next(10, 0));
        values = List.of(CableSerial.QUANTITY.at(PORT, "B"), CableSerial.QUANTITY.at(OTHER, "A"));
        recorder.swept(next(10, 0));
        errors = 5;
        recorder.swept(next(10, 0));
        assertThat(past("2").errors())
                .singleElement()
                .satisfies(error ->
                        assertThat(List.of(error.port(), error.increase())).containsExactly(PORT, 4L));
        assertThat(past("1").errors()).extracting(Past.Increase::serial).containsExactly("A", "B");
    }

    @Test
    void theFileStaysWithinItsSizeAndKeepsTheLatest() throws IOException {
        options = Map.of("history-size", "10");
        for (int sweep = 0; sweep < 300; sweep++) {
            recorder.happened(
                    List.of(new Event(now, "long", sweep + "x".repeat(100_000), List.of(new Event.Place(PORT, null)))));
            recorder.swept(next(10, 0));
        }
        assertThat(past("1").events())
                .hasSizeBetween(50, 100)
                .last()
                .matches(event -> event.message().startsWith("299"));
        recorder.close();
        assertThat(Files.size(file)).isLessThan(10_000_000);
    }

    @Test
    void whatCouldNotBeWrittenIsWrittenLater() throws IOException {
        recorder.close();
        Path away = Files.move(file, folder.resolve("away"));
        Files.createDirectory(file);
        errors = 2;
        assertThatThrownBy(() -> recorder.swept(next(10, 0)))
                .hasMessageContaining("cannot write " + file)
                .hasMessageContaining("The sweeps go on");
        Files.delete(file);
        Files.move(away, file);
        recorder.swept(next(10, 0));
        assertThat(past("1").errors()).extracting(Past.Increase::increase).containsExactly(2L);
    }

    @Test
    void aLaterFormatIsNeitherReadNorWritten() throws SQLException {
        recorder.close();
        try (HistoryFile later = HistoryFile.open(file, true)) {
            later.script("PRAGMA user_version = 4");
            later.commit();
        }
        assertThatThrownBy(() -> past("1")).hasMessageContaining("a later release");
        assertThatThrownBy(() -> recorder.swept(next(10, 0))).hasMessageContaining("a later release");
    }

    /** An error and traffic, and then most of an hour. */
    private Past somethingToLose() {
        errors = 5;
        for (int sweep = 0; sweep < 20; sweep++) {
            recorder.swept(next(120, 1000));
        }
        return past("1");
    }

    private void assertStillHas(Past before) {
        assertThat(past("1").errors()).containsAll(before.errors()).isNotEmpty();
        assertThat(past("1").curves().get(0).points())
                .containsAll(before.curves().get(0).points());
    }

    @ParameterizedTest
    @CsvSource({"40,false", "-40,false", "40,true", "-20000,true", "30000,true"})
    void aClockThatIsWrongForAWhileErasesAndThinsNothing(int days, boolean fromTheStart) {
        Past before = somethingToLose();
        for (int shift : new int[] {days, -days}) {
            if (fromTheStart) {
                recorder.close();
                recorder = new OneSubnet(file);
            }
            clockError = clockError.plusDays(shift);
            recorder.swept(next(10, 1000));
            recorder.swept(next(10, 1000));
        }
        assertStillHas(before);
        List<Past.Point> points = past("1").curves().get(0).points();
        assertThat(points)
                .allMatch(point ->
                        Duration.between(point.since(), point.until()).abs().toMinutes() < 10);
        assertThat(points)
                .as("recording goes on")
                .anyMatch(point -> point.until().equals(now));
    }

    @Test
    void recordedDaysMakeDataOldEvenBehindRowsOfAClockThatWasAhead() {
        options = Map.of("history-days", "1");
        clockError = Duration.ofDays(40);
        errors = 1;
        recorder.swept(next(10, 0));
        clockError = Duration.ZERO;
        somethingToLose();
        for (int sweep = 0; sweep < 24 * 6; sweep++) {
            recorder.swept(next(600, 0));
        }
        assertThat(past("1").errors()).extracting(Past.Increase::increase).containsExactly(1L);
    }

    @Test
    void aReaderLeavesNothingInTheFolderWhetherOrNotTheServiceRuns() throws IOException {
        Past before = somethingToLose();
        recorder.close();
        try (Recording unused = FileRecording.open(file, ALWAYS);
                Stream<Path> files = Files.list(file.getParent())) {
            assertThat(files).containsExactly(file);
        }
        assertStillHas(before);
    }

    @Test
    void aNetworkFileSystemGetsNoWriteAheadLog() throws SQLException {
        recorder.close();
        try (HistoryFile remote = HistoryFile.open(file, true, false)) {
            assertThat(remote.list(row -> row.getString(1), "PRAGMA journal_mode"))
                    .containsExactly("delete");
        }
    }

    @Test
    void damageWithinTheFileIsToldAtEachSweepUntilItIsMovedAway() throws IOException {
        somethingToLose();
        recorder.close();
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 4 * 16384, 5 * 16384, (byte) 0x55);
        Files.write(file, bytes);
        for (int sweep = 0; sweep < 2; sweep++) {
            assertThatThrownBy(() -> recorder.swept(next(10, 0))).hasMessageContaining("move the damaged file away");
        }
        Files.delete(file);
        recorder.swept(next(10, 0));
        assertThat(past("1").errors()).isEmpty();
    }

    @Test
    void aSwitchThatEntersAndLeavesSplitModeKeepsTheCablesOfAllItsPorts() {
        for (int ports : new int[] {4, 8, 4}) {
            FabricBuilder next = new FabricBuilder();
            Guid host = new Guid(0x20 + ports);
            next.node(LEAF, NodeType.SWITCH, ports).description("leaf");
            next.node(host, NodeType.CA, 1).description("host" + ports);
            next.connect(new PortId(LEAF, ports), new PortId(host, 1));
            fabric = next.build();
            // A new run takes the names from its first scan.
            recorder.close();
            recorder.swept(next(10, 0));
        }
        assertThat(past("8").place()).isEqualTo(new PortId(LEAF, 8));
        try (Recording recording = FileRecording.open(file, ALWAYS)) {
            assertThat(recording.upPeriods())
                    .extracting(period -> period.a().port())
                    .containsExactly(4, 8, 4);
        }
    }
}
