package org.ibscope.monitor.internal.metrics;

import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;

/**
 * A metric for each quantity: {@code ibscope_ID_UNIT}, with {@code _total} for a counter and {@code _info} for text. Each is
 * made only while it is written, since a large fabric has millions of values.
 */
final class MeasurementMetrics {

    /** How many of a gauge's highest values the summary has, and how many of its lowest. */
    private static final int EXTREMES = 100;

    private MeasurementMetrics() {}

    static Stream<Series> all(Snapshot snapshot) {
        return snapshot.measurements().quantities().stream()
                .map(quantity -> Series.of(
                        name(quantity),
                        out -> lines(quantity, snapshot.fabric())
                                .write(
                                        snapshot.measurements().of(quantity),
                                        row -> row,
                                        MeasurementMetrics::value,
                                        out)));
    }

    /** Of each gauge, its changes since yesterday, and the values that an alert may be about. */
    static Stream<Series> summary(Snapshot snapshot, DailyChanges daily) {
        return snapshot.measurements().quantities().stream()
                .filter(quantity -> quantity.kind() == Quantity.Kind.GAUGE)
                .flatMap(quantity -> {
                    List<Measurement> values = snapshot.measurements().of(quantity);
                    List<DailyChanges.Change> changes = daily.of(quantity, values);
                    String changed = name(quantity) + "_daily_change";
                    return Stream.of(
                            Series.of(
                                    name(quantity),
                                    out -> lines(quantity, snapshot.fabric())
                                            .write(notable(values, changes), row -> row, Measurement::number, out)),
                            Series.of(
                                    changed,
                                    out -> new MeasurementLines(
                                                    changed,
                                                    "How far it has moved since yesterday, where that is far.",
                                                    quantity,
                                                    snapshot.fabric())
                                            .write(changes, DailyChanges.Change::now, DailyChanges.Change::by, out)));
                });
    }

    /** Of equal values the first are taken, so that the same series stay from scrape to scrape. */
    private static List<Measurement> notable(List<Measurement> values, List<DailyChanges.Change> changes) {
        if (values.size() <= 2 * EXTREMES) {
            return values;
        }
        double[] numbers = values.stream().mapToDouble(Measurement::number).toArray();
        double[] sorted = numbers.clone();
        Arrays.sort(sorted);
        double low = sorted[EXTREMES - 1], high = sorted[sorted.length - EXTREMES];
        long lowTies =
                Arrays.stream(sorted, 0, EXTREMES).filter(each -> each == low).count();
        long highTies = Arrays.stream(sorted, sorted.length - EXTREMES, sorted.length)
                .filter(each -> each == high)
                .count();
        SortedSet<Measurement> chosen = new TreeSet<>(Measurement.BY_PLACE);
        for (int row = 0; row < numbers.length; row++) {
            boolean isLow = numbers[row] < low || (numbers[row] == low && lowTies-- > 0);
            boolean isHigh = numbers[row] > high || (numbers[row] == high && highTies-- > 0);
            if (isLow || isHigh) {
                chosen.add(values.get(row));
            }
        }
        changes.forEach(change -> chosen.add(change.now()));
        return List.copyOf(chosen);
    }

    private static double value(Measurement value) {
        return value.quantity().kind() == Quantity.Kind.TEXT ? 1 : value.number();
    }

    private static MeasurementLines lines(Quantity quantity, Fabric fabric) {
        return new MeasurementLines(name(quantity), quantity.help(), quantity, fabric);
    }

    private static String name(Quantity quantity) {
        String id = "ibscope_" + quantity.id();
        String name = quantity.unit().isEmpty() || id.endsWith("_" + quantity.unit()) ? id : id + "_" + quantity.unit();
        return switch (quantity.kind()) {
            case GAUGE -> name;
            case COUNTER -> name.replaceFirst("(_total)+$", "") + "_total";
            case TEXT -> name.replaceFirst("(_info)+$", "") + "_info";
        };
    }
}
