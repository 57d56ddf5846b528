package org.ibscope.monitor.internal.metrics;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;

/** A metric for each quantity: {@code ibscope_ID_UNIT}, with {@code _total} for a counter and {@code _info} for text. */
final class MeasurementMetrics {
    private MeasurementMetrics() {}

    /** Each is made only while it is written, since a large fabric has millions of values. */
    static Stream<Series> of(Snapshot snapshot) {
        return snapshot.measurements().quantities().stream()
                .map(quantity -> Series.of(
                        family(quantity, List.of(), snapshot.fabric()).name(),
                        out -> family(quantity, snapshot.measurements().of(quantity), snapshot.fabric())
                                .write(out)));
    }

    private static MetricFamily family(Quantity quantity, List<Measurement> values, Fabric fabric) {
        String id = "ibscope_" + quantity.id();
        String name = quantity.unit().isEmpty() || id.endsWith("_" + quantity.unit()) ? id : id + "_" + quantity.unit();
        Function<Measurement, Labels> labels = value -> labels(value, fabric);
        return switch (quantity.kind()) {
            case GAUGE -> MetricFamily.gauge(name, quantity.help(), values, labels, Measurement::number);
            case COUNTER ->
                MetricFamily.counter(
                        name.replaceFirst("(_total)+$", ""), quantity.help(), values, labels, Measurement::number);
            case TEXT ->
                MetricFamily.gauge(
                        name.replaceFirst("(_info)+$", "") + "_info",
                        quantity.help(),
                        values,
                        value -> withHost(labels.apply(value), value, fabric).add("value", value.text()),
                        any -> 1);
        };
    }

    private static Labels labels(Measurement value, Fabric fabric) {
        Node node = fabric.node(value.port().node());
        return Labels.of(value.quantity().labels(), value.labels())
                .merge(Labels.of(
                        "guid",
                        value.port().node().toString(),
                        "port",
                        Integer.toString(value.port().port()),
                        "node",
                        node == null ? "" : node.description()));
    }

    private static Labels withHost(Labels labels, Measurement value, Fabric fabric) {
        Node node = fabric.node(value.port().node());
        return labels.contains("host") ? labels : labels.add("host", node == null ? "" : AlertLabels.host(node));
    }
}
