package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Outcome;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** When the watch scans and runs its collectors, and which events and findings follow. */
class WatchLoopTest extends WatchFixture {

    @Test
    void aQuietFabricIsScannedOnlyOnTheSlowScheduleAndAScrapeSendsNothing() throws IOException {
        sweep(58);
        assertThat(status.scans()).isOne();
        sweep(3);
        assertThat(status.scans()).isEqualTo(2);
        assertThat(events()).isEmpty();
        assertThat(history.recent().frames()).hasSize(60);
        sim.asked.clear();
        assertThat(metrics()).contains("ibscope_sweep_complete 1");
        assertThat(sim.asked).isEmpty();
    }

    @Test
    void flapsBetweenTwoSweepsShowInTheCounterAndAreOneFindingForTheHoldTime() {
        sim.plant("counter s1 2 LinkDownedCounter=3", "counter h2 1 LinkDownedCounter=3");
        sweep(2);
        assertThat(findings()).containsExactly("link-flapping");
        assertThat(events()).containsExactly("link-down", "link-flapping", "finding-opened");
        sweep(5);
        assertThat(findings()).containsExactly("link-flapping");
        sweep(1);
        assertThat(findings()).isEmpty();
    }

    @Test
    void onlyALinkBetweenSwitchesIsLostInTheMetrics() throws IOException {
        sim.plant("pull s1 6", "pull h3 1");
        sweep(2);
        assertThat(metrics().lines().filter(line -> line.startsWith("ibscope_switch_link_lost")))
                .hasSize(2)
                .anyMatch(line -> line.contains("port=\"6\""));
        sim.plant("plug s1 6");
        sweep(2);
        assertThat(metrics()).doesNotContain("ibscope_switch_link_lost");
    }

    @Test
    void aFallThatBothTheScanAndTheCounterShowCountsOnce() {
        for (int time = 1; time <= 2; time++) {
            sim.plant("pull s1 6");
            sweep(2);
            sim.plant("plug s1 6");
            sweep(2);
        }
        assertThat(events())
                .filteredOn(type -> type.startsWith("link"))
                .containsExactly("link-down", "link-up", "link-down", "link-up");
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
        sweep(3);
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

    /** Reads two fans of the first switch. Each reading is one more than the last. */
    private static final class Fans implements Collector {
        static final Quantity SPEED =
                Quantity.gauge("acme_fan", "rpm", "How fast a fan turns.").withLabels("fan");
        private final @Nullable Duration interval;

        Fans(@Nullable Duration interval) {
            this.interval = interval;
        }

        @Override
        public String name() {
            return "fans";
        }

        @Override
        public List<Quantity> quantities() {
            return List.of(SPEED);
        }

        @Override
        public Optional<Duration> interval() {
            return Optional.ofNullable(interval);
        }

        @Override
        public Snapshot collect(Snapshot snapshot, Context context) {
            double next = 1
                    + context.previous().orElseThrow().measurements().of(SPEED).stream()
                            .mapToDouble(Measurement::number)
                            .max()
                            .orElse(0);
            PortId node =
                    new PortId(snapshot.fabric().nodes(NodeType.SWITCH).get(0).guid(), 0);
            return snapshot.withMeasurements(List.of(SPEED.at(node, next, "1"), SPEED.at(node, next, "2")));
        }
    }

    private static final class SlowFans implements Check {
        @Override
        public String id() {
            return "fans";
        }

        @Override
        public boolean opensAtOnce() {
            return true;
        }

        @Override
        public List<Finding> run(Snapshot snapshot) {
            return snapshot.measurements().of(Fans.SPEED).stream()
                    .map(fan -> new Finding(Severity.ERROR, fan.name(), "", List.of(fan.port())).about(fan.name()))
                    .toList();
        }
    }

    private double fanSpeed() {
        return status.snapshot().measurements().of(Fans.SPEED).get(0).number();
    }

    @Test
    void aCollectorRunsAsItArrivesAndThenAtItsIntervalAndLeavesWithItsValues() throws IOException {
        collectors.add(new Fans(Duration.ofSeconds(30)));
        sweep(3);
        assertThat(fanSpeed()).isEqualTo(1);
        sweep(1);
        assertThat(fanSpeed()).isEqualTo(2);
        assertThat(metrics())
                .containsPattern("ibscope_acme_fan_rpm\\{fan=\"2\",guid=\"0x\\w{16}\",node=\"s.\",port=\"0\"} 2.0");
        assertThat(status.scans()).isOne();
        collectors.remove(1);
        sweep(1);
        assertThat(metrics()).doesNotContain("acme");
    }

    @Test
    void aCollectorRunsAgainWhenWhatItGoesByHasChanged() {
        List<Double> seen = new ArrayList<>();
        collectors.add(new Fans(Duration.ofSeconds(30)));
        collectors.add(new Collector() {
            @Override
            public String name() {
                return "noise";
            }

            @Override
            public Set<String> after() {
                return Set.of("fans");
            }

            @Override
            public List<Quantity> quantities() {
                return List.of(Quantity.gauge("acme_noise", "", "How loud the fans are."));
            }

            @Override
            public boolean isOutdated(Snapshot reading, Snapshot latest) {
                return !seen.contains(
                        latest.measurements().of(Fans.SPEED).get(0).number());
            }

            @Override
            public Snapshot collect(Snapshot snapshot, Context context) {
                seen.add(snapshot.measurements().of(Fans.SPEED).get(0).number());
                return snapshot;
            }
        });
        sweep(5);
        assertThat(seen).containsExactly(1.0, 2.0);
        assertThat(status.scans()).isOne();
    }

    @Test
    void findingsWithSubjectsOpenApartAndOutlastAnUpdateOfTheirBundle() {
        collectors.add(new Fans(null));
        checks.add(new SlowFans());
        sweep(1);
        assertThat(events()).containsExactly("finding-opened", "finding-opened");
        collectors.remove(1);
        checks.remove(checks.size() - 1);
        now += HOLD.toNanos();
        sweep(1);
        collectors.add(new Fans(null));
        checks.add(new SlowFans());
        sweep(9);
        assertThat(findings()).containsExactly("fans", "fans");
        assertThat(events()).hasSize(2);
    }

    @Test
    void aQuantityOfAnyNameLeavesTheMetricsValid() throws IOException {
        PortId port = status.fabric().links().get(0).a().id();
        List<Measurement> values = List.of(
                Quantity.counter("sweeps", "", "").at(port, 77),
                Quantity.gauge("findings", "", "").at(port, 77),
                Quantity.text("finding", "").at(port, "77"),
                Quantity.counter("acme_drops_total", "", "a \\ b").at(port, -1L),
                Quantity.gauge("acme_created", "", "").at(port, 1e-12),
                Quantity.text("acme_part", "").at(port, "a\"}\n"));
        addCollector("odd names", false, (snapshot, context) -> snapshot.withMeasurements(values));
        sweep(1);
        assertThat(metrics())
                .contains(
                        "ibscope_acme_drops_total{",
                        "} 1.8446744073709552E19",
                        "ibscope_acme_created{",
                        "} 1.0E-12",
                        "ibscope_acme_part_info{",
                        "value=\"a\\\"}")
                .doesNotContain("} 77", "\"77\"");
        assertThat(metrics().lines().filter(line -> line.startsWith("# TYPE")).map(line -> line.split(" ", -1)[2]))
                .doesNotHaveDuplicates();
    }

    @Test
    void withNoFabricToReadTheOtherChecksSaySo() {
        sim.stopTransport();
        sweep(2);
        assertThat(findings()).containsExactly("unreachable");
        assertThat(status.report().outcomes())
                .extracting(Outcome::notRun)
                .containsOnly(null, "the fabric could not be read");
    }

    @Test
    void sweepsAndScansGoOnWhileACollectorReadsInTheBackground() {
        CountDownLatch mayEnd = new CountDownLatch(1);
        executor = work -> new Thread(work).start();
        Quantity answered = Quantity.gauge("slow", "", "Whether its session outlived a scan.");
        addCollector("slow", true, (snapshot, context) -> {
            try {
                mayEnd.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            Port port = snapshot.fabric().links().get(0).a();
            List<Measurement> values = new ArrayList<>();
            PortReader reader = context.reader(snapshot.fabric());
            reader.ask(port, NodeInfo.LAYOUT, 0, info -> values.add(answered.at(port.id(), 1)));
            List<Gap> gaps = reader.finish("it");
            return snapshot.withMeasurements(values).withGaps(gaps);
        });
        sweep(1);
        executor = Runnable::run;
        sweep(61);
        assertThat(status.scans()).isEqualTo(2);
        assertThat(status.snapshot().measurements().of(answered)).isEmpty();
        mayEnd.countDown();
        for (int i = 0;
                i < 5000 && status.snapshot().measurements().of(answered).isEmpty();
                i++) {
            status = watch.step();
        }
        assertThat(status.snapshot().measurements().of(answered)).hasSize(1);
        assertThat(status.snapshot().complete()).isTrue();
    }
}
