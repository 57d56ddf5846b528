package org.ibscope.monitor.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.ibscope.mad.Guid;
import org.junit.jupiter.api.Test;

class PortCountsTest {
    @Test
    void itWritesWhatThePrometheusClientDoes() throws IOException {
        Random random = new Random(1);
        List<byte[]> labels = new ArrayList<>();
        IntStream.range(0, 3000).forEach(row -> labels.add(PortCounts.labels(new Guid(row), 7, 0)));
        PortCounts counts = new PortCounts("errors", "Some, in bytes.", labels);
        ByteArrayOutputStream ours = new ByteArrayOutputStream();
        counts.write(ours);
        assertThat(ours.size()).isZero();

        List<CounterSnapshot.CounterDataPointSnapshot> points = new ArrayList<>();
        for (int row = 0; row < labels.size(); row += 1 + random.nextInt(2)) {
            double value = 4.0 * (random.nextLong() >>> 1 >>> random.nextInt(64));
            counts.set(row, value);
            points.add(new CounterSnapshot.CounterDataPointSnapshot(
                    value, Labels.of("guid", new Guid(row).toString(), "port", "7"), null, 0));
        }
        counts.write(ours);
        ByteArrayOutputStream theirs = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create()
                .write(
                        theirs,
                        MetricSnapshots.of(
                                new CounterSnapshot(new MetricMetadata("errors", "Some, in bytes."), points)));
        assertThat(ours.toString(UTF_8)).isEqualTo(theirs.toString(UTF_8));
    }
}
