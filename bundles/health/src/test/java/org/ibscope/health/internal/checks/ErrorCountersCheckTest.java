package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.PortCounters;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorCountersCheckTest {
    private static final PortId LEAF = new PortId(new Guid(1), 4),
            HOST = new PortId(new Guid(2), 1),
            LOOSE = new PortId(new Guid(1), 5);

    private final Map<PortId, CounterValues> counts = new HashMap<>();
    private final ErrorCountersCheck check = new ErrorCountersCheck();

    private static Snapshot snapshot() {
        FabricBuilder fabric = new FabricBuilder();
        FabricBuilder.NodeBuilder leaf =
                fabric.node(LEAF.node(), NodeType.SWITCH, 8).description("leaf");
        leaf.port(LOOSE.port());
        leaf.port(LEAF.port()).rate(LinkRate.parse("4xEDR"));
        fabric.node(HOST.node(), NodeType.CA, 1).description("host");
        return Snapshot.of(fabric.connect(LEAF, HOST).build());
    }

    private List<Finding> with(PortId port, Counter counter, long value) {
        counts.put(
                port,
                CounterValues.of(
                        PortCounters.LAYOUT
                                .builder()
                                .set(counter.narrow(), value)
                                .build(),
                        EnumSet.allOf(Counter.class),
                        Counter::narrow,
                        0));
        return check.run(snapshot().with(Counters.class, new Counters(Map.of(), counts)));
    }

    @Test
    void errorsAtBothEndsAreOneFindingForTheCable() {
        assertThat(with(HOST, Counter.RCV_ERRORS, 1))
                .singleElement()
                .extracting(Finding::severity)
                .isEqualTo(Severity.WARNING);
        assertThat(with(LEAF, Counter.SYMBOL_ERRORS, 65535)).singleElement().satisfies(finding -> {
            assertThat(finding.ports()).containsExactly(LEAF, HOST);
            assertThat(finding.severity()).isEqualTo(Severity.ERROR);
            assertThat(finding.message())
                    .isEqualTo(
                            "leaf port 4 <-> host port 1: leaf port 4 counts SymbolErrorCounter 65535 (saturated: stuck at its maximum); host port 1 counts PortRcvErrors 1");
        });
    }

    @Test
    void congestionUpstreamErrorsAndARebootAreNotTheCablesFault() {
        assertThat(with(LEAF, Counter.XMIT_DISCARDS, 5000)).isEmpty();
        assertThat(with(LEAF, Counter.RCV_REMOTE_ERRORS, 5000)).isEmpty();
        assertThat(with(LEAF, Counter.LINK_DOWNED, 2)).isEmpty();
    }

    @Test
    void aPortWhoseFarEndIsUnknownStillCounts() {
        assertThat(with(LOOSE, Counter.SYMBOL_ERRORS, 9))
                .singleElement()
                .extracting(Finding::ports)
                .isEqualTo(List.of(LOOSE));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "500 | 500 | | info | SymbolErrorCounter 500 in total, with none since the reading before",
                "500 | 501 | | warning | +1 in 10.0 s (0.10/s, a bit error rate of 9.7e-13; 501 in total)",
                "500 | 600 | | error | a bit error rate of 9.7e-11",
                "500 | 7 | | error | +7 in 10.0 s",
                "65535 | 65535 | SymbolErrorCounter=70000 | error | saturated",
                "65535 | 65535 | SymbolErrorCounter=-1 | |",
                "500 | 600 | symbolerrorcounter = 601/min | |",
                "500 | 600 | SymbolErrorCounter=599/min | error | +100",
                "500 | 600 | SymbolErrorCounter=100 | |"
            })
    void aWindowJudgesTheRateAndKeepsTheTotalApart(
            long before, long after, String threshold, String severity, String text) {
        Function<Long, Set<Counter>> saturated = value -> value == 65535 ? Set.of(Counter.SYMBOL_ERRORS) : Set.of();
        Counters counters = new Counters(
                Map.of(LEAF, CounterValues.of(Map.of(Counter.SYMBOL_ERRORS, before), saturated.apply(before), 0)),
                Map.of(
                        LEAF,
                        CounterValues.of(
                                Map.of(Counter.SYMBOL_ERRORS, after), saturated.apply(after), 10_000_000_000L)));
        assertThat(check.run(snapshot()
                        .with(Counters.class, counters)
                        .withSettings(Settings.NONE.withParsed(
                                "threshold",
                                new Thresholds(Stream.ofNullable(threshold).toList())))))
                .hasSize(severity == null ? 0 : 1)
                .allSatisfy(finding -> assertThat(finding.severity() + " " + finding.message())
                        .startsWith(severity)
                        .contains(text));
    }

    @Test
    void withoutCountersItIsSkippedNotPassed() {
        assertThat(check.reasonToSkip(snapshot())).isPresent();
    }
}
