package org.ibscope.monitor.internal.metrics;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Measurements;
import org.ibscope.fabric.check.Quantity;

/** How far gauges have moved since yesterday. Prometheus can tell that only from a series for every port. */
final class DailyChanges {

    /** With three readings this far apart, the oldest is 24 to 36 hours old. */
    private static final Duration APART = Duration.ofHours(12);

    private static final int READINGS = 3;

    /** For each direction, so that many rises hide no fall. */
    private static final int MOST = 250;

    record Change(Measurement now, double by) {}

    private record Reading(Instant time, List<Measurement> values) {}

    /** By the quantity's id, the oldest first. */
    private final Map<String, List<Reading>> readings = new HashMap<>();

    /** A gauge with no tolerance is a state, and one that diff leaves out always moves. */
    static boolean follows(Quantity quantity) {
        return quantity.kind() == Quantity.Kind.GAUGE
                && quantity.tolerance() > 0
                && quantity.tolerance() < Double.MAX_VALUE;
    }

    synchronized void swept(Measurements all, Instant time) {
        for (Quantity quantity : all.quantities()) {
            if (follows(quantity)) {
                List<Reading> own = readings.computeIfAbsent(quantity.id(), unused -> new ArrayList<>());
                if (own.isEmpty() || !own.get(own.size() - 1).time.plus(APART).isAfter(time)) {
                    own.add(new Reading(time, all.of(quantity)));
                    own.subList(0, Math.max(0, own.size() - READINGS)).clear();
                }
            }
        }
    }

    private synchronized List<Reading> readings(Quantity quantity) {
        return List.copyOf(readings.getOrDefault(quantity.id(), List.of()));
    }

    /** The largest of the changes beyond the tolerance. Each value is compared with the oldest that its port has. */
    List<Change> of(Quantity quantity, List<Measurement> values) {
        List<List<Measurement>> earlier = readings(quantity).stream()
                .map(Reading::values)
                .filter(before -> before.get(0).quantity().isLike(quantity))
                .toList();
        int[] next = new int[earlier.size()];
        List<Change> changes = new ArrayList<>();
        for (Measurement now : values) {
            for (int reading = 0; reading < next.length; reading++) {
                List<Measurement> before = earlier.get(reading);
                int order = 1;
                while (next[reading] < before.size()
                        && (order = Measurement.BY_PLACE.compare(before.get(next[reading]), now)) < 0) {
                    next[reading]++;
                }
                if (order == 0) {
                    double by = now.number() - before.get(next[reading]++).number();
                    if (Math.abs(by) > quantity.tolerance()) {
                        changes.add(new Change(now, by));
                    }
                    break;
                }
            }
        }
        changes.sort(Comparator.comparingDouble(Change::by));
        if (changes.size() > 2 * MOST) {
            changes.subList(MOST, changes.size() - MOST).clear();
        }
        return changes;
    }
}
