package org.ibscope.nodecheck.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.pm.Counter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorRuleTest {
    private MadeUpHost host;
    private MadeUpHost.Adapter port;
    private final Map<Counter, Long> atSwitch = new EnumMap<>(Counter.class);
    private String switchPort = "leaf port 2";

    @BeforeEach
    void aHostWithOnePort(@TempDir Path folder) {
        host = new MadeUpHost(folder, 1);
        port = host.get(0);
        atSwitch.putAll(port.errors);
        port.more = reading -> reading.far = new PortReading.End(
                switchPort, switchPort, Evidence.JUDGED, List.of(new Counts(host.now, Map.copyOf(atSwitch), Set.of())));
    }

    @Test
    void aSymbolErrorNowAndThenIsNoFault() {
        for (int run = 0; run < 100; run++) {
            port.count(Counter.SYMBOL_ERRORS, run % 2);
            assertThat(host.run()).startsWith("IB OK");
        }
        port.count(Counter.SYMBOL_ERRORS, 500);
        assertThat(host.runAfter(Duration.ofDays(7))).startsWith("IB OK");
        port.count(Counter.SYMBOL_ERRORS, 500);
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_0 port 1 counts SymbolErrorCounter +500");
    }

    @Test
    void oneBurstOfErrorsFailsOneRunAndASecondIsHeld() {
        host.run();
        port.count(Counter.SYMBOL_ERRORS, 70);
        assertThat(host.run()).startsWith("IB FAULT");
        assertThat(host.run()).startsWith("IB OK");
        port.count(Counter.SYMBOL_ERRORS, 5);
        assertThat(host.run()).endsWith("counts SymbolErrorCounter +75");
        assertThat(host.run()).endsWith("must stay quiet for 55 min more");
    }

    @Test
    void frequentRunsDoNotHideASteadyRate() {
        host.run();
        assertThat(IntStream.range(0, 12)
                        .mapToObj(run -> {
                            port.count(Counter.SYMBOL_ERRORS, 1);
                            return host.runAfter(Duration.ofSeconds(5));
                        })
                        .toList())
                .anyMatch(line -> line.startsWith("IB FAULT"));
    }

    @Test
    void anOlderLinkMayHaveTheErrorsThatTheSpecificationAllows() {
        port.rate = "4xEDR";
        host.run();
        port.count(Counter.SYMBOL_ERRORS, 30);
        assertThat(host.run()).startsWith("IB OK");
        port.count(Counter.SYMBOL_ERRORS, 100);
        assertThat(host.run()).startsWith("IB FAULT");
    }

    @Test
    void aPortThatFlappedFailsUntilItHasBeenQuietForAnHour() {
        host.run();
        port.count(Counter.LINK_DOWNED, 3);
        assertThat(host.run()).isEqualTo("IB FAULT: mlx5_0 port 1 counts LinkDownedCounter +3");
        assertThat(host.run())
                .isEqualTo("IB FAULT: mlx5_0 port 1 counted LinkDownedCounter +3, and must stay quiet for 55 min more");
        port.count(Counter.LINK_DOWNED, 1);
        assertThat(host.runAfter(Duration.ofMinutes(50))).endsWith("counts LinkDownedCounter +4");
        host.boot = "second";
        port.errors.put(Counter.LINK_DOWNED, 0L);
        assertThat(host.run()).startsWith("IB FAULT");
        port.errors.clear();
        assertThat(host.runAfter(Duration.ofMinutes(54))).startsWith("IB FAULT");
        port.errors.putAll(atSwitch);
        assertThat(host.runAfter(Duration.ofMinutes(1))).startsWith("IB OK");
    }

    @Test
    void theWaitEndsByTheOptionsAndAClockThatWentBackDoesNotProlongIt() {
        host.run();
        port.count(Counter.LINK_DOWNED, 1);
        assertThat(host.run("--hold", "0")).startsWith("IB FAULT");
        assertThat(host.run("--hold", "0")).startsWith("IB OK");
        port.count(Counter.LINK_DOWNED, 1);
        host.run();
        host.forget = true;
        assertThat(host.run()).startsWith("IB OK");
        port.count(Counter.LINK_DOWNED, 1);
        host.run();
        assertThat(host.runAfter(Duration.ofDays(-10))).endsWith("60 min more");
        assertThat(host.runAfter(Duration.ofHours(1))).startsWith("IB OK");
    }

    @Test
    void aThresholdIsTheGrowthBetweenTwoRuns() {
        host.run();
        for (int run = 0; run < 3; run++) {
            port.count(Counter.SYMBOL_ERRORS, 100);
            assertThat(host.run("--threshold", "symbolerrorcounter=100")).startsWith("IB OK");
        }
        port.count(Counter.SYMBOL_ERRORS, 1);
        assertThat(host.run("--threshold", "SymbolErrorCounter=0")).startsWith("IB FAULT");
        assertThat(host.run("--threshold", "SymbolErrorCounter=1")).startsWith("IB OK");
    }

    @Test
    void aRebootIsNoFaultAtEitherEnd() {
        atSwitch.put(Counter.SYMBOL_ERRORS, 900L);
        host.run();
        host.boot = "second";
        port.count(Counter.LINK_DOWNED, 1);
        atSwitch.putAll(Map.of(Counter.SYMBOL_ERRORS, 2000L, Counter.LINK_DOWNED, 4L));
        assertThat(host.run()).startsWith("IB OK");
    }

    @Test
    void whatAClearedCounterHoldsIsNew() {
        port.count(Counter.SYMBOL_ERRORS, 900);
        host.run();
        port.errors.putAll(Map.of(Counter.SYMBOL_ERRORS, 2L, Counter.LINK_DOWNED, 1L));
        atSwitch.put(Counter.LINK_DOWNED, 1L);
        assertThat(host.run()).as("a reloaded driver").startsWith("IB OK");
        port.errors.put(Counter.SYMBOL_ERRORS, 900L);
        host.forget = true;
        host.run();
        port.errors.put(Counter.SYMBOL_ERRORS, 800L);
        assertThat(host.run()).endsWith("SymbolErrorCounter +800");
    }

    @Test
    void theSwitchsEndIsJudgedButNotAgainstAnotherPortsCounts() {
        host.run();
        switchPort = "leaf port 3";
        atSwitch.put(Counter.RCV_ERRORS, 500L);
        assertThat(host.run()).startsWith("IB OK");
        atSwitch.put(Counter.RCV_ERRORS, 550L);
        assertThat(host.run())
                .isEqualTo("IB FAULT: mlx5_0 port 1: the other end, leaf port 3, counts PortRcvErrors +50");
    }

    @Test
    void aHighTotalIsUnprovenUntilItIsKnownToBeOld() {
        port.count(Counter.LINK_DOWNED, 200);
        assertThat(host.run()).startsWith("IB UNKNOWN: mlx5_0 port 1: high LinkDownedCounter");
        assertThat(host.run()).startsWith("IB OK");
    }

    @Test
    void aStuckOrAbsentCounterNeverPasses() {
        port.count(Counter.LINK_DOWNED, 90);
        host.run();
        port.errors.put(Counter.LINK_DOWNED, 255L);
        assertThat(host.run()).endsWith("LinkDownedCounter +165");
        assertThat(host.runAfter(Duration.ofDays(1))).startsWith("IB UNKNOWN").contains("stuck");
        port.errors.remove(Counter.LINK_DOWNED);
        assertThat(host.run()).isEqualTo("IB UNKNOWN: mlx5_0 port 1: LinkDownedCounter could not be read");
        port.errors.clear();
        assertThat(host.run()).isEqualTo("IB UNKNOWN: mlx5_0 port 1: its driver shows no error counters");
    }

    @Test
    void errorsAreNotLostWhileACounterCannotBeRead() {
        host.run();
        Map<Counter, Long> all = Map.copyOf(port.errors);
        port.errors.remove(Counter.LINK_DOWNED);
        assertThat(host.run()).startsWith("IB UNKNOWN");
        port.errors.putAll(all);
        port.count(Counter.LINK_DOWNED, 5);
        assertThat(host.run()).startsWith("IB FAULT");
    }

    @Test
    void takingReadingsAwayNeverTurnsAFaultIntoAPass() {
        Random random = new Random(24);
        List<Counter> counters = List.copyOf(LinkErrors.COUNTERS);
        Map<Counter, Long> clean = Map.copyOf(port.errors);
        for (int trial = 0; trial < 100; trial++) {
            port.errors.putAll(clean);
            atSwitch.putAll(clean);
            host.forget = true;
            assertThat(host.run()).startsWith("IB OK");
            (random.nextBoolean() ? port.errors : atSwitch).put(counters.get(random.nextInt(counters.size())), 14L);
            Stream.of(port.errors, atSwitch).forEach(end -> end.keySet().removeIf(any -> random.nextInt(4) == 0));
            assertThat(host.run()).as("trial " + trial).doesNotStartWith("IB OK");
        }
    }
}
