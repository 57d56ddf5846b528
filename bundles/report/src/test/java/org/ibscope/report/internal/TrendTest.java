package org.ibscope.report.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
    private final Random random = new Random(1);

    /** How many of some ports get a trend from a BER whose exponent is given for each half day. */
    private long found(int ports, int halfDays, Function<Integer, Double> exponent) {
        return IntStream.range(0, ports)
                .mapToObj(port -> IntStream.range(0, halfDays)
                        .mapToObj(i -> new Trend.Stretch(
                                Instant.EPOCH.plusSeconds(43_200L * i), Math.pow(10, exponent.apply(i))))
                        .toList())
                .filter(stretches -> Trend.of(Signal.RAW_BER, stretches).isPresent())
                .count();
    }

    @Test
    void noiseOfAnySizeRaisesNoAlarmInALargeFabric() {
        for (double size : List.of(0.1, 0.3, 0.6, 1.0)) {
            assertThat(found(5000, 60, i -> -7 + size * random.nextGaussian())).isZero();
            assertThat(found(5000, 24, i -> -7 + size * random.nextGaussian())).isZero();
        }
    }

    @Test
    void burstsThatComeAllMonthAreNoTrend() {
        assertThat(found(5000, 60, i -> random.nextInt(4) == 0 ? -6.0 : -9.0)).isZero();
    }

    @Test
    void norIsOneThatHasPassedOrAnImprovement() {
        assertThat(found(1, 60, i -> i > 45 && i < 56 ? -5.0 : -8.0)).isZero();
        assertThat(found(1, 60, i -> -5 - i / 20.0)).isZero();
    }

    @Test
    void aSteadyRiseAndALateStepAreFoundInNoise() {
        assertThat(found(500, 60, i -> -9 + i / 30.0 + 0.1 * random.nextGaussian()))
                .isEqualTo(500);
        assertThat(found(500, 60, i -> -9 + i / 15.0 + 0.2 * random.nextGaussian()))
                .isEqualTo(500);
        assertThat(found(500, 60, i -> (i < 56 ? -8 : -6) + 0.1 * random.nextGaussian()))
                .isEqualTo(500);
    }

    @Test
    void aBurstLongAgoDoesNotHideALastingRise() {
        assertThat(found(1, 60, i -> i == 10 || i > 45 ? -5.0 : -8.0)).isOne();
    }
}
