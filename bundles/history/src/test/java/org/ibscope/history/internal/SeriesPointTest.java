package org.ibscope.history.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class SeriesPointTest {
    @Property(tries = 300, seed = "16")
    void samplesComeBackToFourDigits(@ForAll long seed) {
        Random random = new Random(seed);
        List<SeriesPoint> samples = Stream.generate(() -> {
                    double mean = random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
                    double spread = random.nextInt(2) * Math.abs(mean);
                    return new SeriesPoint(
                            random.nextInt(100_000),
                            random.nextInt(256),
                            random.nextBoolean() ? Double.NaN : mean - spread / 2,
                            mean,
                            mean + spread / 2);
                })
                .limit(random.nextInt(20))
                .toList();
        List<SeriesPoint> back = SeriesPoint.decode(SeriesPoint.encode(samples));
        assertThat(back).zipSatisfy(samples, (read, written) -> {
            assertThat(List.of(read.series(), read.port())).containsExactly(written.series(), written.port());
            assertThat(new double[] {read.low(), read.mean(), read.high()})
                    .containsExactly(
                            new double[] {written.low(), written.mean(), written.high()},
                            within(Math.abs(written.mean()) * 5e-5));
        });
    }

    @Property(tries = 300, seed = "16")
    void anyBytesDecode(@ForAll byte[] bytes) {
        assertThat(SeriesPoint.decode(bytes)).hasSizeLessThanOrEqualTo(bytes.length / 5);
    }
}
