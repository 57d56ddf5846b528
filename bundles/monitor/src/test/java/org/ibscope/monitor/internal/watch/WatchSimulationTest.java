package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.api.Test;

/** Thousands of sweeps under a seeded mix of faults, held against what was planted. Work beside the sweeps ends some sweeps late. */
class WatchSimulationTest extends WatchFixture {
    private static final int SWEEPS = 2000;

    /** Each fault with its repair. */
    private static final List<List<String>> FAULTS = List.of(
            List.of("dead s2", "alive s2"),
            List.of("dead s3", "alive s3"),
            List.of("dead h4", "alive h4"),
            List.of("pull h1 1", "plug h1 1"),
            List.of("pull h4 1", "plug h4 1"),
            List.of("pull s2 5", "plug s2 5"),
            List.of("pull s2 6", "plug s2 6"),
            List.of("delay s2 900", "delay s2 0"),
            List.of("sm off", "sm on"),
            List.of("flap h2 1", "flap h2 1"));

    private final Random random = new Random(16);
    private final List<Runnable> waiting = new ArrayList<>();
    private final Set<List<String>> active = new LinkedHashSet<>();

    @Test
    void theThreeRulesHold() {
        // h3 counts errors all the time. h4 has old ones, and never a new one.
        sim.plant("counter h4 1 SymbolErrorCounter=777");
        restart();
        PortId bad = port("h3");
        PortId old = port("h4");
        int errors = 1;
        sim.plant("counter h3 1 SymbolErrorCounter=1");
        sweep(1);
        int complete = 0;
        for (int i = 0; i < SWEEPS; i++) {
            executor = waiting::add;
            change(i);
            sim.plant("counter h3 1 SymbolErrorCounter=" + ++errors);
            if (random.nextInt(3) == 0) {
                List.copyOf(waiting).forEach(Runnable::run);
                waiting.clear();
            }
            sim.asked.clear();
            sweep(1);

            // A value belongs to its port.
            for (Map.Entry<PortId, CounterValues> read : status.counters().entrySet()) {
                assertThat(read.getValue().get(Counter.SYMBOL_ERRORS))
                        .as("sweep %d, %s", i, read.getKey())
                        .hasValue(
                                read.getKey().equals(bad)
                                        ? errors
                                        : read.getKey().equals(old) ? 777 : 0);
            }
            // What could not be read is unknown, and not fixed.
            List<OpenFinding> open = status.open().stream()
                    .filter(each -> each.check().equals("error-counters")
                            && each.finding().message().contains("SymbolErrorCounter +"))
                    .toList();
            assertThat(open)
                    .as("sweep %d", i)
                    .singleElement()
                    .matches(each -> each.finding().ports().contains(bad));
            assertThat(open.get(0).isUnknown())
                    .as("sweep %d", i)
                    .isEqualTo(!status.counters().containsKey(bad));
            if (status.snapshot().complete()) {
                complete++;
                assertThat(status.counters().containsKey(bad)
                                || findings().contains("link-lost")
                                || findings().contains("link-flapping"))
                        .as("sweep %d: %s", i, messages())
                        .isTrue();
            }
            // Nothing holds up a sweep: it sends no scan's question, and only a few for each port.
            assertThat(sim.asked)
                    .as("sweep %d", i)
                    .allMatch(request -> request.contains("LID"))
                    .hasSizeLessThan(10 * 16);
        }
        assertThat(complete).isBetween(SWEEPS / 5, SWEEPS - SWEEPS / 5);

        active.forEach(fault -> sim.plant(fault.get(1)));
        waiting.forEach(Runnable::run);
        executor = Runnable::run;
        for (int hour = 0; hour < 40; hour++) {
            now += Duration.ofHours(1).toNanos();
            sweep(1);
        }
        assertThat(findings()).isEmpty();
        assertThat(Collections.frequency(events(), "finding-closed"))
                .isEqualTo(Collections.frequency(events(), "finding-opened"));
    }

    private PortId port(String host) {
        return new PortId(NodeFinder.one(status.fabric(), host).guid(), 1);
    }

    private void change(int sweep) {
        if (sweep % 500 == 499 && active.isEmpty()) {
            waiting.clear();
            restart();
            executor = waiting::add;
        } else if (active.isEmpty() && random.nextInt(40) == 0) {
            swapLids("0,1,5,2,1", "0,1,5,2,2");
        } else if (random.nextInt(25) == 0) {
            List<String> fault = FAULTS.get(random.nextInt(FAULTS.size()));
            if (active.add(fault)) {
                sim.plant(fault.get(0));
            }
        } else if (!active.isEmpty() && random.nextInt(12) == 0) {
            List<String> fault = active.iterator().next();
            active.remove(fault);
            sim.plant(fault.get(1));
        }
    }
}
