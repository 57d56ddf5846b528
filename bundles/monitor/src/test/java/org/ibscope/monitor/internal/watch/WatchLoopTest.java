package org.ibscope.monitor.internal.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.check.Severity;
import org.ibscope.health.Report;
import org.ibscope.health.internal.HealthRunner;
import org.ibscope.health.internal.checks.CongestionCheck;
import org.ibscope.health.internal.checks.ErrorCountersCheck;
import org.ibscope.health.internal.checks.LinkWidthCheck;
import org.ibscope.health.internal.checks.UnreachableCheck;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.monitor.internal.events.Event;
import org.ibscope.monitor.internal.events.EventLog;
import org.ibscope.monitor.internal.events.EventRecorder;
import org.ibscope.monitor.internal.metrics.Metrics;
import org.ibscope.pma.internal.PerformanceClient;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.IbException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The watch over the simulator, on a clock of the test's own. */
class WatchLoopTest {
    private static final Duration HOLD = Duration.ofSeconds(60);

    private final SimFixture sim = new SimFixture(
            SimFixture.fabric("s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1 s1:5-s3:1 s2:5-s3:2 s1:6-s4:1 s2:6-s4:2"));
    private EventRecorder journal;
    private WatchLoop watch;
    private long now;
    private WatchState status;

    @BeforeEach
    void start(@TempDir Path folder) {
        HealthRunner examiner = new HealthRunner(List::of);
        Stream.of(new UnreachableCheck(), new ErrorCountersCheck(), new CongestionCheck(), new LinkWidthCheck())
                .forEach(examiner::addCheck);
        journal = new EventRecorder(new EventLog(folder), false, text -> {});
        watch = new WatchLoop(
                new Source(
                        sim.service(),
                        new Scanner(),
                        new PerformanceClient(),
                        examiner,
                        SessionOptions.DEFAULT.withTimeoutMillis(15),
                        NodeNames.NONE,
                        false,
                        new CheckSettings(() -> examiner.prepare(Map.of()), () -> true, text -> {}),
                        text -> {}),
                Duration.ofMinutes(10),
                HOLD,
                journal,
                () -> now);
        sweep(1);
    }

    @AfterEach
    void stop() {
        watch.close();
    }

    private void sweep(int times) {
        for (int i = 0; i < times; i++) {
            now += Duration.ofSeconds(10).toNanos();
            status = watch.step();
        }
    }

    private List<String> findings() {
        return status.report().entries().stream()
                .filter(entry -> entry.finding().severity() != Severity.INFO)
                .map(Report.Entry::check)
                .toList();
    }

    private List<String> events() {
        return journal.latest().stream().map(Event::type).toList();
    }

    private String metrics() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new Metrics().write(status, out);
        return out.toString(UTF_8);
    }

    @Test
    void aQuietFabricIsScannedOnlyOnTheSlowScheduleAndAScrapeSendsNothing() throws IOException {
        sweep(58);
        assertThat(status.scans()).isOne();
        sweep(3);
        assertThat(status.scans()).isEqualTo(2);
        assertThat(events()).isEmpty();
        assertThat(status.history().frames()).hasSize(60);
        sim.asked.clear();
        assertThat(metrics()).contains("ibscope_sweep_complete 1");
        assertThat(sim.asked).isEmpty();
    }

    @Test
    void flapsBetweenTwoSweepsShowInTheCounterAndAreOneFindingForTheHoldTime() {
        sim.plant("counter s1 2 LinkDownedCounter=3", "counter h2 1 LinkDownedCounter=3");
        sweep(2);
        assertThat(findings()).containsExactly("link-flapping");
        assertThat(events())
                .containsSubsequence("link-down", "link-flapping", "link-up")
                .containsOnlyOnce("link-down", "link-flapping");
        sweep(6);
        assertThat(findings()).containsExactly("link-flapping");
        sweep(1);
        assertThat(findings()).isEmpty();
    }

    @Test
    void aFallThatBothTheScanAndTheCounterShowCountsOnce() {
        for (int time = 1; time <= 2; time++) {
            sim.plant("pull s1 6", "counter s1 6 LinkDownedCounter=" + time);
            sweep(2);
            sim.plant("plug s1 6");
            sweep(2);
        }
        assertThat(events()).containsExactly("link-down", "link-up", "link-down", "link-up");
    }

    @Test
    void oldErrorsOpenNothingAndOneBurstStaysOpenForTheHoldTime() {
        sim.plant("counter s2 1 SymbolErrorCounter=40");
        sweep(7);
        assertThat(findings()).containsExactly("error-counters");
        assertThat(status.report().entries()).hasSize(1);
        sweep(1);
        assertThat(findings()).isEmpty();
        assertThat(events()).containsExactly("finding-opened", "finding-closed");
    }

    @Test
    void aLinkThatSlowsIsAnEventAndThenAFinding() {
        sim.plant("rate s2 2 1xEDR");
        sweep(1);
        assertThat(events()).containsExactly("link-slowed");
        sweep(1);
        assertThat(findings()).containsExactly("link-width");
    }

    @Test
    void aDeadSwitchHasNoSeriesIsNoLinkDownAndIsFoundAgain() throws IOException {
        String series = "_symbol_error_total{guid=\""
                + status.fabric().nodes().stream()
                        .filter(node -> node.name().equals("s2"))
                        .findAny()
                        .orElseThrow()
                        .port(0)
                        .guid();
        assertThat(metrics()).contains(series);
        sim.plant("dead s2");
        sweep(3);
        assertThat(metrics()).doesNotContain(series).contains("ibscope_sweep_complete 0");
        assertThat(events()).contains("node-gone").doesNotContain("link-down");
        sim.plant("alive s2");
        sweep(9);
        assertThat(metrics()).contains(series, "ibscope_sweep_complete 1");
        assertThat(findings()).isEmpty();
    }

    @Test
    void itsOwnLinkGoingDownMakesNoOtherNodeLeave() {
        sim.plant("pull h1 1");
        sweep(2);
        assertThat(findings()).containsExactly("unreachable");
        assertThat(status.counters()).isEmpty();
        sim.plant("plug h1 1");
        sweep(1);
        assertThat(status.counters()).hasSize(16);
        assertThat(events()).contains("link-down", "link-up").doesNotContain("node-gone", "node-new", "master-changed");
    }

    @Test
    void aSubnetManagerThatStopsAndStartsIsTwoEvents() {
        sim.plant("sm off");
        sweep(2);
        sim.plant("sm on");
        sweep(2);
        assertThat(events()).filteredOn("master-changed"::equals).hasSize(2);
        assertThat(status.report().snapshot().complete()).isTrue();
    }

    @Test
    void aPortThatFailsOutrightIsAGapUntilItWorksAgain() throws IOException {
        sim.beforeSend = request -> {
            throw new IbException("removed");
        };
        sweep(4);
        assertThat(metrics()).contains("ibscope_sweep_complete 0").doesNotContain("infiniband_switch");
        sim.beforeSend = request -> {};
        sweep(1);
        assertThat(status.counters()).hasSize(16);
    }

    @Test
    void questionsThatAreLostDoNotMakeTheMasterGone() {
        AtomicInteger answers = new AtomicInteger();
        sim.tamper = mad -> {
            long attribute = MadHeader.ATTRIBUTE.read(mad);
            if (MadHeader.isSmp(mad)
                    && (attribute == 0x20 || (attribute == 0x11 && answers.incrementAndGet() % 4 == 0))) {
                Arrays.fill(mad, (byte) 0);
            }
        };
        sweep(2);
        assertThat(events()).isEmpty();
        assertThat(answers).hasPositiveValue();
    }

    @Test
    void withNoFabricToReadTheOtherChecksSaySo() {
        sim.stopTransport();
        sweep(2);
        assertThat(findings()).containsExactly("unreachable");
        assertThat(status.report().outcomes())
                .extracting(Report.Outcome::skipped)
                .containsOnly(null, "the fabric could not be read");
    }
}
