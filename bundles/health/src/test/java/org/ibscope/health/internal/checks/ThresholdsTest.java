package org.ibscope.health.internal.checks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ThresholdsTest {
    private final Scene scene = new Scene("s1:1-h1:1");

    /** A negative {@code before} stands for no window. The window is ten seconds. */
    private List<String> judge(Counter counter, long before, long after, String... thresholds) {
        BiFunction<Long, Long, Map<PortId, CounterValues>> reading = (value, nanos) -> Map.of(
                scene.id("s1:1"),
                CounterValues.of(Map.of(counter, value), value == 255 ? Set.of(counter) : Set.of(), nanos));
        Snapshot snapshot = scene.snapshot()
                .with(
                        Counters.class,
                        new Counters(
                                before < 0 ? Map.of() : reading.apply(before, 0L),
                                reading.apply(after, 10_000_000_000L)))
                .withSettings(Settings.NONE.withParsed("threshold", new Thresholds(List.of(thresholds))));
        return Stream.of(new ErrorCountersCheck(), new CongestionCheck(), new DroppedPacketsCheck())
                .flatMap(check -> Scene.judge(check, snapshot).stream())
                .filter(finding -> !finding.startsWith("skipped"))
                .toList();
    }

    @ParameterizedTest
    @EnumSource(Counter.class)
    void everyCounterThatTakesAThresholdIsJudgedByIt(Counter counter) {
        assertThat(judge(counter, -1, 100, counter + "=99"))
                .singleElement()
                .asString()
                .contains(counter.toString());
        assertThat(judge(counter, -1, 100, counter + "=100")).isEmpty();
        assertThat(judge(counter, 0, 100, counter + "=99"))
                .singleElement()
                .asString()
                .contains(counter.toString());
        assertThat(judge(counter, 0, 100, counter + "=100")).isEmpty();
        assertThat(judge(counter, 0, 100, counter + "=9/s"))
                .singleElement()
                .asString()
                .contains(counter.toString());
        assertThat(judge(counter, 0, 100, counter + "=11/s")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(
            names = {
                "RCV_CONSTRAINT_ERRORS",
                "XMIT_CONSTRAINT_ERRORS",
                "RCV_RELAY_ERRORS",
                "VL15_DROPPED",
                "QP1_DROPPED"
            })
    void dropsCountOnlyWhileTheyGrow(Counter counter) {
        assertThat(judge(counter, -1, 100)).isEmpty();
        assertThat(judge(counter, 100, 100)).isEmpty();
        assertThat(judge(counter, 100, 101)).singleElement().asString().startsWith("info s1 port 1 drops");
        assertThat(judge(counter, 100, 120))
                .singleElement()
                .asString()
                .startsWith("warning s1 port 1 drops packets: " + counter + " +20 in 10.0 s");
        assertThat(judge(counter, 100, 255))
                .singleElement()
                .asString()
                .startsWith("warning")
                .contains("+155");
        assertThat(judge(counter, 255, 255))
                .singleElement()
                .asString()
                .startsWith("info")
                .contains("stuck");
    }
}
