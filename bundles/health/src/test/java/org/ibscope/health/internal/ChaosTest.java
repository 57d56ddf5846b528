package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.internal.CounterCollector;
import org.ibscope.fabric.PortId;
import org.ibscope.health.Report;
import org.ibscope.health.internal.checks.DuplicateGuidCheck;
import org.ibscope.health.internal.checks.DuplicateLidCheck;
import org.ibscope.health.internal.checks.ErrorCountersCheck;
import org.ibscope.health.internal.checks.InvalidLidCheck;
import org.ibscope.health.internal.checks.LinkStateCheck;
import org.ibscope.health.internal.checks.LinkWidthCheck;
import org.ibscope.health.internal.checks.PartitionCollector;
import org.ibscope.health.internal.checks.PartitionsCheck;
import org.ibscope.health.internal.checks.SubnetManagerCheck;
import org.ibscope.health.internal.checks.SubnetManagerCollector;
import org.ibscope.health.internal.checks.UnreachableCheck;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.transport.Channel;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mad.transport.Packet;
import org.ibscope.pma.internal.PerformanceClient;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.junit.jupiter.api.Test;

/** Seeded runs of a whole check through a transport that misbehaves. Each ends, and is right or says that it is incomplete. */
class ChaosTest {
    private static final String CABLES =
            "s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1=1xSDR s1:5-s3:1 s2:5-s3:2 s1:6-s4:1 s2:6-s4:2 s3:7-s4:7";
    private static final List<String> FAULTS = List.of(
            "loss s3 30",
            "loss switches 10",
            "delay s2 3",
            "delay s4 40",
            "busy s2 4",
            "busy h3 500",
            "redirect s1 once",
            "redirect h2 forever",
            "dead s4",
            "dead h3");

    /** Loses, repeats, reorders and spoils answers. What it spoils is what a header can show: a payload has its own CRC on the wire. */
    private static final class Unruly implements Channel {
        private final Channel inner;
        private final Random random;
        private final int percent;
        private final List<Packet> held = new ArrayList<>();

        Unruly(Channel inner, long seed, int percent) {
            this.inner = inner;
            this.random = new Random(seed);
            this.percent = percent;
        }

        @Override
        public LocalPort port() {
            return inner.port();
        }

        @Override
        public void send(Destination to, byte[] mad, int timeoutMillis) {
            inner.send(to, mad, timeoutMillis);
        }

        @Override
        public Packet receive(int timeoutMillis) {
            Packet packet = inner.receive(held.isEmpty() ? timeoutMillis : 0);
            if (packet == null) {
                return held.isEmpty() ? null : held.remove(random.nextInt(held.size()));
            }
            if (packet.timedOut() || random.nextInt(100) >= percent) {
                return packet;
            }
            byte[] mad = packet.mad().clone();
            switch (random.nextInt(7)) {
                case 0 -> held.add(packet);
                case 1 -> {
                    held.add(packet);
                    return null;
                }
                case 2 -> {
                    held.add(packet);
                    random.nextBytes(mad);
                }
                case 3 -> mad = Arrays.copyOf(mad, MadHeader.COMMON_SIZE + random.nextInt(60));
                case 4 -> MadHeader.ATTRIBUTE.write(mad, 0x100 + random.nextInt(0xfe00));
                case 5 -> MadHeader.STATUS.write(mad, 4 << random.nextInt(3));
                default -> {
                    return new Packet(Arrays.copyOf(mad, MadHeader.COMMON_SIZE), true);
                }
            }
            return new Packet(mad, false);
        }

        @Override
        public void close() {
            inner.close();
        }
    }

    private static Report check(SimFixture sim) {
        TestRun run = new TestRun();
        Stream.of(
                        new CounterCollector(new PerformanceClient(), sim.service()),
                        new SubnetManagerCollector(),
                        new PartitionCollector())
                .forEach(run.collectors::add);
        Stream.of(
                        new UnreachableCheck(),
                        new ErrorCountersCheck(),
                        new LinkWidthCheck(),
                        new LinkStateCheck(),
                        new DuplicateGuidCheck(),
                        new DuplicateLidCheck(),
                        new InvalidLidCheck(),
                        new PartitionsCheck(),
                        new SubnetManagerCheck())
                .forEach(run.checks::add);
        MadSession session = sim.open(SessionOptions.DEFAULT.withTimeoutMillis(4));
        return run.check(run.prepare(Map.of()), session);
    }

    private static Set<String> findings(Report report) {
        return report.entries().stream()
                .filter(entry -> !entry.check().equals("unreachable"))
                .map(entry -> entry.check() + entry.finding().ports())
                .collect(Collectors.toSet());
    }

    private static Set<List<PortId>> cables(Report report) {
        return report.snapshot().fabric().links().stream()
                .map(link -> List.of(link.a().id(), link.b().id()))
                .collect(Collectors.toSet());
    }

    private static SimFixture fabric() {
        return new SimFixture(SimFixture.fabric(CABLES)).plant("counter s1 2 SymbolErrorCounter=9");
    }

    @Test
    void everyRunEndsRightOrIncomplete() {
        Report truth;
        try (SimFixture sim = fabric()) {
            truth = check(sim);
        }
        assertThat(findings(truth)).hasSize(2);
        Set<Boolean> outcomes = new HashSet<>();
        for (long seed = 0; seed < Long.getLong("chaos.seeds", 25); seed++) {
            Random random = new Random(seed * 7919);
            try (SimFixture sim = fabric()) {
                random.ints(random.nextInt(3), 0, FAULTS.size()).forEach(index -> sim.plant(FAULTS.get(index)));
                sim.wrap = channel -> new Unruly(channel, random.nextLong(), random.nextInt(12));
                if (random.nextInt(8) == 0) {
                    int moment = random.nextInt(150);
                    sim.beforeSend = request -> {
                        if (sim.asked.size() == moment + 1) {
                            CompletableFuture.runAsync(sim::stopTransport).isDone();
                        }
                    };
                }
                Report report = check(sim);
                outcomes.add(report.snapshot().complete());
                assertThat(cables(report)).as("seed " + seed).isSubsetOf(cables(truth));
                assertThat(findings(report)).as("seed " + seed).isSubsetOf(findings(truth));
                if (report.snapshot().complete()) {
                    assertThat(List.of(cables(report), findings(report)))
                            .as("seed " + seed)
                            .isEqualTo(List.of(cables(truth), findings(truth)));
                }
                assertThat(report.snapshot().gaps())
                        .as("seed " + seed)
                        .noneMatch(gap -> gap.problem().contains("Exception"));
            } catch (IbException refusal) {
                // It could not begin, or its transport went: the command says so and exits 3.
                assertThat(refusal).as("seed " + seed).isNotInstanceOf(InputException.class);
            }
        }
        assertThat(outcomes).containsExactlyInAnyOrder(true, false);
    }
}
