package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.health.Outcome;
import org.ibscope.mad.MadService;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.MadHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The watch tells the truth under faults. */
class WatchFaultsTest extends WatchFixture {
    private int errors;

    /** Sweeps while h3's port counts errors. */
    private void sweepWithErrors(int times) {
        for (int i = 0; i < times; i++) {
            errors += 10;
            sim.plant("counter h3 1 SymbolErrorCounter=" + errors);
            sweep(1);
        }
    }

    private Outcome outcome(String check) {
        return status.report().outcomes().stream()
                .filter(each -> each.id().equals(check))
                .findAny()
                .orElseThrow();
    }

    @Test
    void errorsBehindAnExchangedLidAreNeverBlamedOnItsOldOwner() {
        List<Runnable> held = new ArrayList<>();
        executor = held::add;
        swapLids("0,1,5,2,1", "0,1,5,2,2");
        sweepWithErrors(3);
        assertThat(status.snapshot().complete()).isFalse();
        assertThat(findings()).doesNotContain("error-counters");
        executor = Runnable::run;
        held.forEach(Runnable::run);
        sweepWithErrors(2);
        assertThat(status.snapshot().complete()).isTrue();
        assertThat(messages())
                .filteredOn(message -> message.contains("error-counters"))
                .singleElement()
                .asString()
                .contains("h3 port 1 counts SymbolErrorCounter");
        sweepWithErrors(6);
        assertThat(findings()).containsExactly("error-counters");
    }

    @Test
    void aHostHasItsGraceAndIsThenLostUntilItIsBack() {
        sim.plant("pull h3 1");
        sweep(2);
        assertThat(messages()).singleElement().asString().startsWith("info link-lost: s2 port 1 <-> h3 port 1");
        sweep(6);
        assertThat(messages()).singleElement().asString().startsWith("warning link-lost");
        sim.plant("plug h3 1");
        sweep(1);
        assertThat(findings()).isEmpty();
    }

    @Test
    void aLeafThatLosesAllUplinksIsOneErrorAtOnceUntilItIsForgotten() {
        sim.plant("pull s2 5", "pull s2 6");
        sweep(1);
        assertThat(messages())
                .singleElement()
                .asString()
                .startsWith("error link-lost: s2 has been gone")
                .contains("2 other nodes", "2 links are down");
        now += FORGET.toNanos();
        sweep(1);
        assertThat(findings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"link-lost h3", "link-lost s2 1", "link-lost"})
    void aLostLinkCanBeAcceptedByEitherEnd(String line) throws IOException {
        sim.plant("pull h3 1");
        sweep(8);
        settings = Map.of(
                "accept",
                List.of(Files.writeString(state.resolve("accept"), line).toString()));
        restart();
        assertThat(findings()).isEmpty();
        assertThat(events.get(events.size() - 1).message()).endsWith("(accepted)");
    }

    @Test
    void sweepsGoOnWhileAScanDoesNotEndAndSilentAgentsAreAskedEverLess() {
        executor = work -> {};
        sim.plant("dead h3", "dead h4");
        sweep(8);
        sim.asked.clear();
        sweep(16);
        assertThat(status.counters()).hasSize(14);
        assertThat(findings()).containsExactly("unreachable");
        assertThat(sim.asked.stream().filter(request -> request.matches(".*LID [56]")))
                .hasSizeLessThanOrEqualTo(8);
    }

    @Test
    void aScanThatALeafIsPulledUnderIsBegunAgainAndBlamesNoHost() {
        executor = work -> {};
        sweep(1);
        sim.plant("pull s2 5", "pull s2 6");
        sweep(1);
        executor = Runnable::run;
        sweep(1);
        assertThat(findings()).containsExactly("link-lost");
        assertThat(events).noneMatch(event -> event.message().startsWith("unreachable"));
    }

    @Test
    void aScanThatHasFoundALeafJustBeforeItIsPulledBlamesNoHost() {
        AtomicBoolean isPulled = new AtomicBoolean();
        sim.beforeSend = request -> {
            // The description of a host behind the leaf.
            if (request.matches("10 0 0,1,[56],2,[12]") && !isPulled.getAndSet(true)) {
                sim.plant("pull s2 5", "pull s2 6");
            }
        };
        now += Duration.ofMinutes(10).toNanos();
        sweep(1);
        assertThat(isPulled).isTrue();
        sweep(3);
        assertThat(findings()).containsExactly("link-lost");
    }

    @ParameterizedTest
    @ValueSource(strings = {"dead h3", "dead s2"})
    void whatDidNotAnswerIsNoSecondErrorOnceTheLinksToItAreDown(String fault) {
        sim.plant(fault);
        sweep(4);
        assertThat(findings()).containsExactly("unreachable");
        sim.plant("pull s2 5", "pull s2 6");
        sweep(2);
        assertThat(findings()).containsExactly("link-lost");
    }

    @Test
    void theMasterIsAskedOnlyAfterAChangeHasBeenScanned() {
        sim.plant("pull s1 5");
        sim.asked.clear();
        sweep(1);
        List<String> asked = List.copyOf(sim.asked);
        assertThat(asked.subList(0, asked.indexOf("20 0 0"))).contains("11 0 0,1,6,2");
    }

    @Test
    void oldTotalsStayOldWhenACableIsPulledAndPlugged() {
        sim.plant("counter s2 1 SymbolErrorCounter=5000", "counter h3 1 PortRcvErrors=5000");
        restart();
        sim.plant("pull h3 1");
        sweep(3);
        sim.plant("plug h3 1");
        sweep(3);
        assertThat(events()).contains("link-down", "link-up").doesNotContain("finding-opened");
        assertThat(messages()).singleElement().asString().startsWith("info error-counters");
    }

    @ParameterizedTest
    @CsvSource({"dead s2, alive s2", "pull h1 1, plug h1 1", "delay switches 900, delay switches 0", "sm off, sm on"})
    void aFindingThatCannotBeReadStaysOpenAsUnknown(String fault, String repair) {
        sweepWithErrors(1);
        sim.plant(fault);
        sweepWithErrors(20);
        assertThat(status.open())
                .filteredOn(each -> each.check().equals("error-counters"))
                .singleElement()
                .matches(OpenFinding::isUnknown);
        assertThat(outcome("congestion").status()).hasToString("unproven");
        sim.plant(repair);
        sweepWithErrors(20);
        assertThat(status.open()).singleElement().matches(each -> !each.isUnknown());
        assertThat(events)
                .filteredOn(event -> event.message().startsWith("error-counters"))
                .hasSize(1);
    }

    @Test
    void findingsAndFlapsOutlastARestart() {
        sweepWithErrors(1);
        sim.plant("flap s1 6 4");
        sweep(1);
        events.clear();
        restart();
        assertThat(findings()).containsExactlyInAnyOrder("error-counters", "link-flapping");
        sim.plant("flap s1 6");
        sweep(1);
        assertThat(messages()).anyMatch(message -> message.contains("down 5 times"));
        assertThat(events()).containsExactly("started");
        sweep(30);
        assertThat(events()).filteredOn("finding-closed"::equals).hasSize(2);
    }

    @Test
    void aCableThatWentWhileTheWatchWasOffIsLost() {
        sim.plant("pull s2 6");
        restart();
        assertThat(findings()).containsExactly("link-lost");
    }

    @Test
    void aCheckThatWasAskedForAndIsGoneMakesTheSweepIncompleteAndKeepsItsFindings() {
        settings = Map.of("only", List.of("error-counters"));
        restart();
        sweepWithErrors(1);
        checks.removeIf(check -> check.id().equals("error-counters"));
        sweep(400);
        assertThat(status.snapshot().gaps())
                .singleElement()
                .matches(gap -> gap.problem().contains("the check error-counters was asked for"));
        assertThat(status.open()).singleElement().matches(OpenFinding::isUnknown);
    }

    @Test
    void aDeadSwitchIsNamedFromTheLastScan() {
        sim.plant("dead s2");
        sweep(4);
        assertThat(messages())
                .singleElement()
                .asString()
                .startsWith("error unreachable: s2 does not answer: 2 links to it are up");
    }

    @Test
    void aLinkThatOnlyOneScanSawInTrainingIsNoFinding() {
        AtomicBoolean isTraining = new AtomicBoolean(true);
        sim.tamper = mad -> {
            if (isTraining.get()
                    && MadHeader.isSmp(mad)
                    && MadHeader.ATTRIBUTE.read(mad) == PortInfo.LAYOUT.id()
                    && MadHeader.MODIFIER.read(mad) == 2) {
                byte[] info = Arrays.copyOfRange(mad, 64, 128);
                PortInfo.STATE.write(info, PortInfo.INITIALIZE);
                System.arraycopy(info, 0, mad, 64, info.length);
            }
        };
        sweep(1);
        long scans = status.scans();
        isTraining.set(false);
        sweep(3);
        assertThat(events()).doesNotContain("finding-opened");
        isTraining.set(true);
        sweep(2);
        assertThat(status.scans()).isGreaterThan(scans + 2);
        assertThat(findings()).contains("link-state");
    }

    @Test
    void aPortThatHasGoneDownIsNotCongested() {
        executor = work -> {};
        sim.plant("pull h3 1", "counter s2 1 LinkDownedCounter=0", "counter s2 1 PortXmitDiscards=500");
        sweep(3);
        assertThat(findings()).doesNotContain("congestion");
    }

    @Test
    void aCableThatFlapsForTwoDaysIsOneFindingAndAFewEvents() {
        for (int i = 0; i < 2 * 24 * 10; i++) {
            now += Duration.ofSeconds(350).toNanos();
            sim.plant("flap h3 1");
            sweep(1);
        }
        assertThat(messages())
                .filteredOn(message -> !message.startsWith("info"))
                .singleElement()
                .asString()
                .contains("flapping, down 255 times", "stuck at its maximum");
        sim.plant("counter s2 1 LinkDownedCounter=0", "counter h3 1 LinkDownedCounter=0");
        now += Duration.ofHours(1).toNanos();
        sweep(1);
        assertThat(events()).hasSizeLessThan(30).containsOnlyOnce("finding-opened", "finding-closed");
    }

    @Test
    void flappingCanBeSkipped() {
        settings = Map.of("skip", List.of("link-flapping"));
        restart();
        for (int i = 0; i < 5; i++) {
            sim.plant("flap h3 1");
            sweep(1);
        }
        assertThat(findings()).isEmpty();
    }

    @Test
    void theMasterIsAskedByADirectedRoute() {
        sim.asked.clear();
        sweep(1);
        assertThat(sim.asked).filteredOn(request -> request.startsWith("20 ")).containsExactly("20 0 0");
    }

    @Test
    void anAlertsLabelsNameThePeerAndDoNotChangeWithTheFigures() throws IOException {
        sweepWithErrors(1);
        List<String> first = metrics()
                .lines()
                .filter(line -> line.startsWith("ibscope_finding_info"))
                .toList();
        sweepWithErrors(2);
        assertThat(first)
                .singleElement()
                .asString()
                .contains("peer=\"h3 port 1\"", "host=\"h3\"", "message=\"s2 port 1 <-> h3", "advice=\"The signal");
        assertThat(metrics()).contains(first.get(0)).containsPattern("infiniband_hca_info\\{.*host=\"h3\"");
    }

    @Test
    void theChoiceOfPortIsMadeAnewUntilOneIsActive() {
        List<SessionOptions> opened = new ArrayList<>();
        mad = (MadService) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {MadService.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("open")) {
                        opened.add((SessionOptions) arguments[0]);
                    }
                    return method.invoke(sim.service(), arguments);
                });
        sim.plant("pull h1 1");
        restart();
        sweep(3);
        assertThat(opened).allMatch(options -> options.device() == null);
        sim.plant("attach h3 1");
        sweep(3);
        assertThat(status.counters()).hasSize(14);
        assertThat(opened.get(opened.size() - 1).device()).isEqualTo("sim0");
    }

    @Test
    void aFindingThatGrowsIsAnnouncedAgainAndClosesWithThatText() {
        sim.plant("pull s2 5");
        sweep(1);
        sim.plant("pull s2 6");
        sweep(1);
        sim.plant("plug s2 5", "plug s2 6");
        sweep(1);
        List<Event> own = events.stream()
                .filter(event -> event.type().startsWith("finding-"))
                .toList();
        assertThat(own).extracting(Event::type).containsExactly("finding-opened", "finding-changed", "finding-closed");
        assertThat(own.get(1).message())
                .startsWith(own.get(2).message())
                .contains("s2 has been gone")
                .endsWith(own.get(0).message().substring("link-lost: ".length()));
    }

    @Test
    void aSlowReadingStartsAgainWhenACableGoes() {
        List<Integer> read = new ArrayList<>();
        addCollector("slow", true, (snapshot, context) -> {
            read.add(snapshot.fabric().links().size());
            return snapshot;
        });
        // A sweep starts the look for change first, and then the readings that are due.
        List<Runnable> started = new ArrayList<>();
        executor = started::add;
        sweep(1);
        assertThat(started).hasSize(2);
        executor = Runnable::run;
        sim.plant("pull h3 1");
        started.get(0).run();
        sweep(1);
        started.get(1).run();
        assertThat(read).containsExactly(7);
    }
}
