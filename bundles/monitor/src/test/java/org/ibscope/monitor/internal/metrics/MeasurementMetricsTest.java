package org.ibscope.monitor.internal.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.junit.jupiter.api.Test;

class MeasurementMetricsTest {

    private static final Quantity LIGHT =
            Quantity.gauge("light", "dbm", "Light.").withTolerance(3);

    private final DailyChanges daily = new DailyChanges();

    private static String text(Stream<? extends Series> all) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Series series : all.toList()) {
            series.write(out);
        }
        return out.toString(UTF_8);
    }

    private static String series(String name, int node) {
        return "ibscope_light_dbm" + name + "{guid=\"" + new Guid(node) + "\",node=\"\",port=\"1\"} ";
    }

    /** The summary after a sweep of 5,000 ports. NaN stands for one that has no value. */
    private String sweep(int hour, IntToDoubleFunction light) throws IOException {
        Snapshot snapshot = Snapshot.of(new FabricBuilder().build())
                .withMeasurements(IntStream.range(0, 5000)
                        .filter(node -> !Double.isNaN(light.applyAsDouble(node)))
                        .mapToObj(node -> LIGHT.at(new PortId(new Guid(node), 1), light.applyAsDouble(node)))
                        .toList());
        daily.swept(snapshot.measurements(), Instant.EPOCH.plus(Duration.ofHours(hour)));
        return text(MeasurementMetrics.summary(snapshot, daily));
    }

    @Test
    void theLinesAreThoseOfThePrometheusClient() throws IOException {
        String odd = "a \"b\" \\ \u00e9";
        FabricBuilder fabric = new FabricBuilder();
        fabric.node(new Guid(1), NodeType.SWITCH, 2).description(odd);
        PortId port = new PortId(new Guid(1), 2);
        Snapshot snapshot = Snapshot.of(fabric.build())
                .withMeasurements(List.of(
                        Quantity.counter("a", "bytes", odd).withLabels("lane").at(port, -1L, odd),
                        Quantity.text("b", odd).at(port, odd)));
        Labels place = Labels.of("guid", port.node().toString(), "port", "2", "node", odd);
        assertThat(text(MeasurementMetrics.all(snapshot)))
                .isEqualTo(text(Stream.of(
                        MetricFamily.counter(
                                "ibscope_a_bytes", odd, List.of(place.add("lane", odd)), same -> same, any -> 0x1p64),
                        MetricFamily.info(
                                "ibscope_b_info",
                                odd,
                                List.of(place.add("host", "").add("value", odd))))));
    }

    @Test
    void theSummaryHasTheExtremesAndNoMore() throws IOException {
        String summary = sweep(0, node -> node == 3000 ? 9 : node == 4000 ? -9 : 0);
        assertThat(summary).contains(series("", 3000) + "9.0", series("", 4000) + "-9.0");
        assertThat(summary.lines()).hasSizeLessThan(203);
    }

    @Test
    void aPortThatFadesIsInTheSummaryThoughManyAreDimmer() throws IOException {
        IntToDoubleFunction usual = node -> node < 1000 ? -10 : 0;
        assertThat(sweep(0, node -> node == 3000 ? Double.NaN : usual.applyAsDouble(node)))
                .doesNotContain("change");
        assertThat(sweep(12, node -> node == 2000 ? -2 : usual.applyAsDouble(node)))
                .doesNotContain("change");
        IntToDoubleFunction faded = node -> node == 2000 || node == 3000 ? -4 : usual.applyAsDouble(node);
        assertThat(sweep(24, faded))
                .contains(
                        series("", 2000) + "-4.0",
                        series("_daily_change", 2000) + "-4.0",
                        series("_daily_change", 3000) + "-4.0");
        sweep(36, faded);
        assertThat(sweep(48, faded)).doesNotContain("change");
    }
}
