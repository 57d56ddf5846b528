package org.ibscope.nodecheck.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.pm.Counter;

/** What earlier runs saw of the error counters at one end of a cable. */
final class ErrorHistory {
    /**
     * A counter that grew too much: by how much in all, and when that was last seen.
     *
     * @param isHeld whether the port fails until it is quiet. One burst of errors fails only the run that sees it
     */
    record Excess(long count, Instant last, boolean isHeld) {}

    /** Which port they are of, since a cable may be moved. Empty at the host's end. */
    String place = "";

    Instant at = Instant.EPOCH;
    final Map<Counter, Long> values = new EnumMap<>(Counter.class);

    /** How far each counter is ahead of its hourly limit. */
    final Map<Counter, Double> ahead = new EnumMap<>(Counter.class);

    final Map<Counter, Excess> excesses = new EnumMap<>(Counter.class);

    boolean canCompare(String where) {
        return place.equals(where) && !values.isEmpty();
    }

    /** Makes the next reading the first. A port that was failing still has to be quiet. */
    void restart() {
        values.clear();
        ahead.clear();
    }

    /** Takes a reading, and returns whether any counter grew. {@code allowed} has the user's limits, by name. */
    boolean add(Counts now, Function<Counter, ErrorLimit> limits, Map<String, Long> allowed) {
        double hours = Math.max(0, Duration.between(at, now.at()).toMillis() / 3.6e6);
        Map<Counter, Long> gains = gains(now);
        gains.forEach((counter, gain) -> {
            ErrorLimit limit = limits.apply(counter);
            double earlier = ahead.getOrDefault(counter, 0.0);
            double lead = Math.max(0, earlier + gain - limit.perHour() * hours);
            Excess open = excesses.get(counter);
            Long own = allowed.get(counter.toString());
            if (own != null ? gain > own : gain > 0 && lead > (open == null ? limit.burst() : 0)) {
                double before = open == null ? earlier : open.count;
                excesses.put(
                        counter,
                        new Excess(
                                (long) (gain + Math.rint(before)),
                                now.at(),
                                open != null || counter == Counter.LINK_DOWNED));
                ahead.remove(counter);
            } else {
                ahead.put(counter, own == null ? lead : 0);
            }
        });
        at = now.at();
        values.putAll(now.values());
        // The driver's counters are narrower than the agent's, so a maximum says nothing of the next reading.
        values.keySet().removeAll(now.stuck());
        return gains.values().stream().anyMatch(gain -> gain > 0);
    }

    /** A counter that fell was cleared, so all that it holds is new. */
    private Map<Counter, Long> gains(Counts now) {
        Map<Counter, Long> gains = new EnumMap<>(Counter.class);
        boolean wasCleared = false;
        for (Map.Entry<Counter, Long> before : values.entrySet()) {
            Long value = now.values().get(before.getKey());
            if (value != null && value >= before.getValue()) {
                gains.put(before.getKey(), value - before.getValue());
            } else if (value != null && !now.stuck().contains(before.getKey())) {
                gains.put(before.getKey(), value);
                wasCleared = true;
            }
        }
        if (wasCleared) {
            gains.computeIfPresent(
                    Counter.LINK_DOWNED, (any, gain) -> Math.max(0, gain - LinkErrors.DOWNS_OF_A_RESTART));
        }
        return gains;
    }
}
