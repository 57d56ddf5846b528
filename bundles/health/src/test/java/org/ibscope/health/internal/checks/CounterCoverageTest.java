package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the checks of counters come to when a counter is absent, stuck or read only once. */
class CounterCoverageTest {
    private final Scene scene = new Scene("s1:1-h1:1 s1:2-h2:1");
    private final Map<PortId, CounterValues> earlier = new HashMap<>(), latest = new HashMap<>();
    private final PortId port = scene.id("s1:1");

    @BeforeEach
    void readTwice() {
        Stream.of("s1:1", "h1:1", "s1:2", "h2:1").map(scene::id).forEach(id -> {
            earlier.put(id, values(Map.of(), Set.of(), 0));
            latest.put(id, values(Map.of(), Set.of(), 1));
        });
    }

    private static CounterValues values(Map<Counter, Long> counts, Set<Counter> stuck, int second) {
        Map<Counter, Long> all = new EnumMap<>(Counter.class);
        Stream.of(Counter.values()).forEach(counter -> all.put(counter, counts.getOrDefault(counter, 0L)));
        return CounterValues.of(all, stuck, second * 1_000_000_000L);
    }

    /** Those of error-counters, dropped-packets and congestion. */
    private String statuses(String... thresholds) {
        Snapshot snapshot = scene.snapshot()
                .with(Counters.class, new Counters(earlier, latest))
                .withSettings(Settings.NONE.withParsed("threshold", new Thresholds(List.of(thresholds))));
        return Stream.of(new ErrorCountersCheck(), new DroppedPacketsCheck(), new CongestionCheck())
                .map(check -> Scene.status(check, snapshot).toString())
                .collect(Collectors.joining(" "));
    }

    @Test
    void aPortWithoutCountersIsUnproven() {
        assertThat(statuses()).isEqualTo("passed passed passed");
        latest.remove(port);
        assertThat(statuses()).isEqualTo("unproven unproven unproven");
    }

    @ParameterizedTest
    @CsvSource({
        "SymbolErrorCounter, failed passed passed",
        "VL15Dropped, passed unproven passed",
        "PortXmitWait, passed passed unproven",
        "PortXmitDiscards, passed passed unproven"
    })
    void aStuckCounterNeverPassesUnlessItIsTurnedOff(String name, String statuses) {
        Counter counter = Counter.parse(name);
        earlier.put(port, values(Map.of(counter, 65535L), Set.of(counter), 0));
        latest.put(port, values(Map.of(counter, 65535L), Set.of(counter), 1));
        assertThat(statuses()).isEqualTo(statuses);
        assertThat(statuses(name + "=-1")).isEqualTo("passed passed passed");
    }

    @Test
    void discardsShowThoughTheirCounterIsClearedOrGetsStuckWithinTheWindow() {
        earlier.put(port, values(Map.of(Counter.XMIT_DISCARDS, 900L), Set.of(), 0));
        latest.put(port, values(Map.of(Counter.XMIT_DISCARDS, 50L), Set.of(), 1));
        assertThat(statuses()).endsWith("failed");
        latest.put(port, values(Map.of(Counter.XMIT_DISCARDS, 65535L), Set.of(Counter.XMIT_DISCARDS), 1));
        assertThat(statuses()).endsWith("failed");
    }

    @Test
    void aPortThatWasReadOnceIsProvedOnlyByTotalsOfZero() {
        earlier.remove(port);
        assertThat(statuses()).isEqualTo("passed passed passed");
        latest.put(
                port,
                values(Map.of(Counter.LINK_DOWNED, 1L, Counter.VL15_DROPPED, 5L, Counter.XMIT_WAIT, 5L), Set.of(), 1));
        assertThat(statuses()).isEqualTo("unproven unproven unproven");
    }

    @Test
    void totalsShowThatThereWasNoCongestionButNotThatItHasEnded() {
        earlier.clear();
        assertThat(statuses()).isEqualTo("passed skipped passed");
        latest.put(port, values(Map.of(Counter.XMIT_WAIT, 5_000_000_000L), Set.of(), 1));
        assertThat(statuses()).isEqualTo("passed skipped skipped");
    }

    @Test
    void aThresholdThatIsARateNeedsAWindowWhereAnythingWasCounted() {
        earlier.clear();
        assertThat(statuses("VL15Dropped=5/min")).isEqualTo("passed passed passed");
        latest.put(port, values(Map.of(Counter.VL15_DROPPED, 900L), Set.of(), 1));
        assertThat(statuses("VL15Dropped=5/min")).isEqualTo("passed unproven passed");
    }

    @Test
    void aCounterThatOnlyOnePortLacksIsUnprovenUnlessAgentsMayLackIt() {
        Map<Counter, Long> few = new EnumMap<>(Counter.class);
        Stream.of(Counter.values()).forEach(counter -> few.put(counter, 0L));
        few.remove(Counter.XMIT_WAIT);
        few.remove(Counter.QP1_DROPPED);
        latest.put(port, CounterValues.of(few, Set.of(), 1));
        assertThat(statuses()).isEqualTo("passed passed passed");
        few.remove(Counter.SYMBOL_ERRORS);
        latest.put(port, CounterValues.of(few, Set.of(), 1));
        assertThat(statuses()).isEqualTo("unproven passed passed");
    }
}
