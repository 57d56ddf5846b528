package org.ibscope.monitor.internal.metrics;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * One metric's series, kept as an array of values in which NaN stands for a series that is absent. The Prometheus client's
 * own objects are made only while it is written, since a large fabric has too many series to hold them all.
 */
final class MetricFamily implements Series {
    private static final PrometheusTextFormatWriter WRITER = PrometheusTextFormatWriter.create();

    private final MetricMetadata metadata;
    private final boolean isCounter;
    private final List<Labels> labels;
    private final double[] values;

    private <T> MetricFamily(
            String name,
            String help,
            boolean isCounter,
            List<T> items,
            Function<T, Labels> labels,
            ToDoubleFunction<T> value) {
        metadata = new MetricMetadata(name, help);
        this.isCounter = isCounter;
        this.labels = items.stream().map(labels).toList();
        values = items.stream().mapToDouble(value).toArray();
    }

    /** {@code name} lacks the {@code _total}, which the client adds. */
    static MetricFamily counter(String name, String help, long value) {
        return counter(name, help, List.of(Labels.EMPTY), none -> none, none -> (double) value);
    }

    static <T> MetricFamily counter(
            String name, String help, List<T> items, Function<T, Labels> labels, ToDoubleFunction<T> value) {
        return new MetricFamily(name, help, true, items, labels, value);
    }

    static MetricFamily gauge(String name, String help, double value) {
        return gauge(name, help, List.of(Labels.EMPTY), none -> none, none -> value);
    }

    static <T> MetricFamily gauge(
            String name, String help, List<T> items, Function<T, Labels> labels, ToDoubleFunction<T> value) {
        return new MetricFamily(name, help, false, items, labels, value);
    }

    /** Series whose labels are all that they have to say. */
    static MetricFamily info(String name, String help, List<Labels> labels) {
        return gauge(name, help, labels, same -> same, any -> 1);
    }

    @Override
    public String name() {
        return metadata.getName() + (isCounter ? "_total" : "");
    }

    @Override
    public void write(OutputStream out) throws IOException {
        WRITER.write(
                out,
                MetricSnapshots.of(
                        isCounter
                                ? new CounterSnapshot(
                                        metadata,
                                        points(row -> new CounterSnapshot.CounterDataPointSnapshot(
                                                values[row], labels.get(row), null, 0)))
                                : new GaugeSnapshot(
                                        metadata,
                                        points(row -> new GaugeSnapshot.GaugeDataPointSnapshot(
                                                values[row], labels.get(row), null)))));
    }

    private <P> List<P> points(IntFunction<P> point) {
        return IntStream.range(0, values.length)
                .filter(row -> !Double.isNaN(values[row]))
                .mapToObj(point)
                .toList();
    }
}
