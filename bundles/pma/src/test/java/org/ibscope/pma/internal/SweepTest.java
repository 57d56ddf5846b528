package org.ibscope.pma.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.Performance;
import org.ibscope.pma.PmPort;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SweepTest {
    private static final PmPort OLD = new PmPort(Address.of(new Lid(3)), 1),
            NEW = new PmPort(Address.of(new Lid(2)), 3),
            NEW_TOO = new PmPort(Address.of(new Lid(2)), 1);

    /** The switch runs HDR on one port, and so has 64-bit error counters. The hosts' model has not. */
    private final SimFixture sim = new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:3-h2:1 s1:4-s2:1=4xHDR"));

    private final Map<PmPort, CounterValues> read = new HashMap<>();
    private final Map<PmPort, MadException> failed = new HashMap<>();

    @AfterEach
    void close() {
        sim.close();
    }

    private void sweep(Counter... counters) {
        new PerformanceClient().sweep(sim.open(), List.of(OLD, NEW, NEW_TOO), Set.of(counters), read::put, failed::put);
    }

    @Test
    void takesEachCounterFromTheWidestAttributeThatKeepsIt() {
        sim.plant(
                "counter h2 1 SymbolErrorCounter=70000",
                "counter s1 3 SymbolErrorCounter=70000",
                "counter h2 1 PortXmitData=0x500000000");
        sweep(Counter.SYMBOL_ERRORS, Counter.XMIT_DATA, Counter.QP1_DROPPED);
        assertThat(read.get(OLD).get(Counter.SYMBOL_ERRORS)).hasValue(65535);
        assertThat(read.get(OLD).isSaturated(Counter.SYMBOL_ERRORS)).isTrue();
        assertThat(read.get(OLD).get(Counter.XMIT_DATA)).hasValue(0x500000000L);
        assertThat(read.get(NEW).get(Counter.SYMBOL_ERRORS)).hasValue(70000);
        assertThat(read.get(NEW).isSaturated(Counter.SYMBOL_ERRORS)).isFalse();
        assertThat(read.get(NEW_TOO).get(Counter.SYMBOL_ERRORS)).hasValue(0);
        assertThat(read.get(NEW).get(Counter.QP1_DROPPED))
                .as("not kept, which is not zero")
                .isEmpty();
        assertThat(sim.asked).containsOnlyOnce("1 0 LID 2").hasSize(6);
    }

    @Test
    void aSumThatStandsStillSavesQuestionsAndHidesNoChange() throws InterruptedException {
        try (SimFixture old = new SimFixture(SimFixture.fabric("h1:1-s1:1 s1:2-h2:1 s1:3-h3:1 s1:4-h4:1"))) {
            List<PmPort> ports = IntStream.rangeClosed(1, 4)
                    .mapToObj(number -> new PmPort(Address.of(new Lid(2)), number))
                    .toList();
            Performance.Sweeper sweeper = new PerformanceClient()
                    .sweeper(
                            old.open(SessionOptions.DEFAULT.withTimeoutMillis(2000)),
                            ports,
                            EnumSet.allOf(Counter.class));
            IntSupplier questions = () -> {
                old.asked.clear();
                sweeper.sweep(read::put, failed::put);
                return old.asked.size();
            };
            // A sum of zero tells each port's errors.
            assertThat(IntStream.generate(questions).limit(2)).containsExactly(6, 5);
            old.plant("counter s1 1 SymbolErrorCounter=1");
            assertThat(questions.getAsInt()).isEqualTo(9);
            Thread.sleep(1000);
            assertThat(questions.getAsInt()).isEqualTo(5);

            CounterValues held = read.get(ports.get(2));
            old.plant("counter s1 3 SymbolErrorCounter=7");
            assertThat(questions.getAsInt()).isEqualTo(9);
            // The error's rate is over the time since it was last read, which is longer than the one sweep of the
            // traffic.
            CounterValues moved = read.get(ports.get(2));
            assertThat(moved.since(held, Counter.SYMBOL_ERRORS).orElseThrow().elapsed())
                    .isGreaterThan(Duration.ofMillis(200)
                            .plus(moved.since(held, Counter.XMIT_DATA)
                                    .orElseThrow()
                                    .elapsed()));
            assertThat(questions.getAsInt()).isEqualTo(5);
            assertThat(read.get(ports.get(2)).get(Counter.SYMBOL_ERRORS)).hasValue(7);
            assertThat(IntStream.generate(questions).limit(16)).containsOnlyOnce(9);

            // A sum that is stuck at its maximum stands still whatever happens.
            old.plant("counter s1 1 SymbolErrorCounter=65535");
            assertThat(IntStream.generate(questions).limit(2)).containsExactly(9, 9);
        }
    }

    @Test
    void aDeadAgentCostsOnlyItsOwnPorts() {
        sim.plant("dead h2");
        sweep(Counter.SYMBOL_ERRORS);
        assertThat(failed).containsOnlyKeys(OLD);
        assertThat(read).containsOnlyKeys(NEW, NEW_TOO);
    }

    @Test
    void asksAgainOnAFabricThatLosesPackets() {
        sim.beforeSend = request -> sim.plant(
                "loss s1 " + (sim.asked.size() <= 2 ? 100 : 0),
                "loss h2 " + (Collections.frequency(sim.asked, "1 0 LID 3") <= 3 ? 100 : 0));
        sweep(Counter.SYMBOL_ERRORS);
        assertThat(Collections.frequency(sim.asked, "1 0 LID 3")).isGreaterThan(3);
        assertThat(read).hasSize(3);
        assertThat(failed).isEmpty();
    }
}
