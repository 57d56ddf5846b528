package org.ibscope.monitor.internal.metrics;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricMetadata;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Writes one metric after another through the Prometheus client. A large fabric has too many series to hold at once. */
final class Families {
    private final PrometheusTextFormatWriter writer = PrometheusTextFormatWriter.create();
    private final OutputStream out;

    Families(OutputStream out) {
        this.out = out;
    }

    /** A series for each item that has a value. {@code name} lacks the {@code _total}, which the writer adds. */
    <T> void counter(
            String name, String help, List<T> items, Function<T, Labels> labels, Function<T, OptionalDouble> value)
            throws IOException {
        write(new CounterSnapshot(
                new MetricMetadata(name, help),
                points(
                        items,
                        value,
                        (item, amount) ->
                                new CounterSnapshot.CounterDataPointSnapshot(amount, labels.apply(item), null, 0))));
    }

    <T> void gauge(
            String name, String help, List<T> items, Function<T, Labels> labels, Function<T, OptionalDouble> value)
            throws IOException {
        write(new GaugeSnapshot(
                new MetricMetadata(name, help),
                points(
                        items,
                        value,
                        (item, amount) -> new GaugeSnapshot.GaugeDataPointSnapshot(amount, labels.apply(item), null))));
    }

    /** Series whose labels are all that they have to say. */
    <T> void info(String name, String help, List<T> items, Function<T, Labels> labels) throws IOException {
        gauge(name, help, items, labels, item -> OptionalDouble.of(1));
    }

    void gauge(String name, String help, double value) throws IOException {
        gauge(name, help, List.of(value), any -> Labels.EMPTY, OptionalDouble::of);
    }

    void counter(String name, String help, double value) throws IOException {
        counter(name, help, List.of(value), any -> Labels.EMPTY, OptionalDouble::of);
    }

    private static <T, P> List<P> points(
            List<T> items, Function<T, OptionalDouble> value, BiFunction<T, Double, P> point) {
        List<P> points = new ArrayList<>(items.size());
        for (T item : items) {
            value.apply(item).ifPresent(amount -> points.add(point.apply(item, amount)));
        }
        return points;
    }

    private void write(MetricSnapshot family) throws IOException {
        writer.write(out, MetricSnapshots.of(family));
    }
}
