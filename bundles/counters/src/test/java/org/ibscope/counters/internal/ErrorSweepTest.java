package org.ibscope.counters.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.sim.internal.SimFixture;
import org.junit.jupiter.api.Test;

class ErrorSweepTest {
    private static final String CABLES = "s1:1-h1:1 s1:2-h2:1 s1:5-s2:5 s2:1-h3:1 s2:6-s3:6 s3:1-h2:2 s3:2-h4:1";

    /** What was read, by node and port. */
    private static Map<String, Object> sweep(SimFixture sim, boolean ahead) {
        MadSession session = sim.open(SessionOptions.DEFAULT.withTimeoutMillis(5000));
        ErrorSweep sweep =
                new ErrorSweep(new ErrorRules(), new ErrorSweep.Scope(false, false, false), Map.of(), () -> {});
        Fabric fabric = new Scanner()
                .scan(
                        session,
                        false,
                        status -> {},
                        ahead ? sweep.readingAhead(node -> true, true) : (seen, batch) -> {});
        sim.asked.add("scanned");
        try (Batch batch = session.batch()) {
            List<NodeErrors> nodes = fabric.nodes().stream()
                    .map(node -> NodeErrors.start(node, sweep, batch, port -> null))
                    .toList();
            batch.drain();
            return nodes.stream()
                    .collect(Collectors.toMap(
                            node -> node.node().name(),
                            node -> List.of(node.counts(), node.unread(), node.portsChecked())));
        }
    }

    @Test
    void readingDuringTheScanGivesTheSameAndLeavesOnlyAnAdapterWithTwoPorts() {
        try (SimFixture sim = new SimFixture(SimFixture.fabric(CABLES))
                .plant("counter s2 6 SymbolErrorCounter=9", "counter h2 2 LinkDownedCounter=4")) {
            Map<String, Object> afterwards = sweep(sim, false);
            assertThat(afterwards.get("s2").toString()).contains("value=9");
            assertThat(afterwards.get("h2").toString()).contains("value=4");
            sim.asked.clear();
            assertThat(sweep(sim, true)).isEqualTo(afterwards);
            // ClassPortInfo is attribute 1, and is asked once of each node that is read.
            assertThat(sim.asked.subList(sim.asked.indexOf("scanned"), sim.asked.size()))
                    .filteredOn(asked -> asked.startsWith("1 "))
                    .hasSize(1);
        }
    }

    /** The names of the hosts at the far end of a chain that is long enough for an outline to spare requests. */
    private static List<String> named(String... faults) {
        String chain = IntStream.range(1, 23)
                .mapToObj(i -> "s%d:1-s%d:2 s%d:3-s%d:1 s%d:4-s%d:1".formatted(i, i + 1, i, 100 + i, i, 200 + i))
                .collect(Collectors.joining(" "));
        try (SimFixture sim = new SimFixture(SimFixture.fabric(
                        "h1:1-s1:2 " + chain + " s23:1-s24:2 s24:1-h2:1 s24:3-h3:1 s24:4-h4:1 s24:5-h4:2 s24:6-h5:1"))
                .plant(faults)) {
            ErrorSweep sweep =
                    new ErrorSweep(new ErrorRules(), new ErrorSweep.Scope(false, false, false), Map.of(), () -> {});
            MadSession session = sim.open(SessionOptions.DEFAULT.withTimeoutMillis(faults.length > 1 ? 100 : 5000));
            return new Scanner()
                    .outline(session, status -> {}, sweep.readingAhead(node -> true, false)).nodes().stream()
                            .map(node -> node.description())
                            .filter(name -> name.matches("h[2-5]"))
                            .toList();
        }
    }

    @Test
    void aLargeFabricIsAskedOnlyForTheNamesThatMayBePrinted() {
        String error = "counter h2 1 SymbolErrorCounter=9";
        assertThat(named(error)).containsExactlyInAnyOrder("h2", "h4");
        assertThat(named(error, "dead h5")).containsExactlyInAnyOrder("h2", "h3", "h4");
    }

    @Test
    void aCountIsRoundedAsExactArithmeticWould() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            long value = i == 0 ? -1 : random.nextLong() >>> random.nextInt(64);
            int power = Math.max(0, 63 - Long.numberOfLeadingZeros(value)) / 10;
            float single = new BigInteger(Long.toUnsignedString(value)).floatValue();
            StringBuilder line = new StringBuilder();
            new Count(PortCountersExtended.XMIT_PACKETS, value, true).appendTo(line);
            assertThat(line.toString())
                    .endsWith(" (" + new BigDecimal(Math.scalb(single, -10 * power)).setScale(3, RoundingMode.HALF_EVEN)
                            + " KMGTPE".substring(power, power + 1).strip() + ")]");
        }
    }
}
