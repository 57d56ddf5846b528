package org.ibscope.nodecheck.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.Text;

/** Whether the error counters at both ends of a cable are quiet, and have been for a while. */
final class ErrorRule {
    static final String ID = "error-counters";

    private static final Duration NEXT_RUN = Duration.ofMinutes(1);

    private final Expectations expected;
    private final Instant now;
    private final Verdict verdict;

    /** {@code now} is when this run began. */
    ErrorRule(Expectations expected, Instant now, Verdict verdict) {
        this.expected = expected;
        this.now = now;
        this.verdict = verdict;
    }

    void judge(PortReading reading, PortMemory memory) {
        judge(reading, reading.own, memory.own, false);
        judge(reading, reading.far, memory.far, true);
    }

    private void judge(PortReading reading, PortReading.End end, ErrorHistory history, boolean isFar) {
        HostPort port = reading.port;
        history.excesses.replaceAll((counter, excess) ->
                excess.last().isAfter(now) ? new ErrorHistory.Excess(excess.count(), now, excess.isHeld()) : excess);
        history.excesses
                .entrySet()
                .removeIf(each -> !each.getValue().last().plus(expected.hold()).isAfter(now)
                        || each.getValue().count()
                                <= expected.growth().getOrDefault(each.getKey().toString(), 0L));
        Map<Counter, ErrorHistory.Excess> earlier = Map.copyOf(history.excesses);
        verdict.add(ID, port, end.evidence());
        if (!end.counts().isEmpty()) {
            verdict.add(ID, port, compare(end, history, counter -> ErrorLimit.of(counter, reading.rate, isFar), isFar));
        }
        Map<Counter, ErrorHistory.Excess> faults = new TreeMap<>(history.excesses);
        faults.entrySet()
                .removeIf(each -> !each.getValue().isHeld() && each.getValue().equals(earlier.get(each.getKey())));
        if (!faults.isEmpty()) {
            String who = !isFar
                    ? port.toString()
                    : port + ": the other end" + (end.name().isEmpty() ? "" : ", " + end.name() + ",");
            boolean isNew = !earlier.equals(history.excesses);
            verdict.fail(ID, port, who + describe(faults, isNew), advice(faults.keySet()));
        }
    }

    private Evidence compare(
            PortReading.End end, ErrorHistory history, Function<Counter, ErrorLimit> limits, boolean isFar) {
        boolean isFirst = !history.canCompare(end.place());
        // A switch keeps its totals through the host's reboot, and those are known to be old.
        boolean areTotalsNew = isFirst && !(isFar && history.place.equals(end.place()));
        if (isFirst) {
            history.restart();
            history.place = end.place();
        }
        boolean grew = false;
        for (Counts counts : end.counts()) {
            grew |= history.add(counts, limits, expected.growth());
        }
        Counts last = end.counts().get(end.counts().size() - 1);
        String where = isFar ? " at the other end" : "";
        if (!last.stuck().isEmpty()) {
            return Evidence.missing(
                    Text.all(List.copyOf(new TreeSet<>(last.stuck()))) + where
                            + (last.stuck().size() == 1 ? " is" : " are") + " stuck at the maximum, so new "
                            + (last.stuck().contains(Counter.LINK_DOWNED) ? "flaps" : "errors") + " cannot be seen",
                    "Clear the counters with perfquery -R.");
        }
        List<Counter> absent = LinkErrors.COUNTERS.stream()
                .filter(counter -> !last.values().containsKey(counter))
                .toList();
        if (!absent.isEmpty()) {
            return Evidence.missing(Text.some(absent) + where + " could not be read", "See dmesg.");
        }
        List<Counter> suspect = LinkErrors.COUNTERS.stream()
                .filter(counter -> {
                    long total = last.values().getOrDefault(counter, 0L);
                    return total >= LinkErrors.grave(counter)
                            && total > expected.growth().getOrDefault(counter.toString(), 0L);
                })
                .toList();
        if (!history.excesses.isEmpty() || !isFirst) {
            return Evidence.JUDGED;
        }
        if (areTotalsNew && !suspect.isEmpty()) {
            return Evidence.tooShort(
                    "high " + Text.all(suspect) + where + "; the next run will show whether that is old", NEXT_RUN);
        }
        return grew
                ? Evidence.tooShort("errors are being counted" + where + "; the next run will show how fast", NEXT_RUN)
                : Evidence.JUDGED;
    }

    private String describe(Map<Counter, ErrorHistory.Excess> excesses, boolean isNew) {
        String counts = excesses.entrySet().stream()
                .map(each -> each.getKey() + " +" + each.getValue().count())
                .collect(Collectors.joining(", "));
        Instant last = Collections.max(
                excesses.values().stream().map(ErrorHistory.Excess::last).toList());
        long minutes = Duration.between(now, last.plus(expected.hold()))
                .plusMinutes(1)
                .minusNanos(1)
                .toMinutes();
        return isNew
                ? " counts " + counts
                : " counted " + counts + ", and must stay quiet for " + minutes + " min more";
    }

    private static String advice(Set<Counter> counters) {
        return (counters.contains(Counter.LINK_DOWNED)
                        ? "The link has gone down. Check that both connectors are latched; if it goes down again, replace the cable."
                        : "Clean and reseat both connectors; if errors go on, replace the cable.")
                + " After the repair, node-check --forget ends the wait.";
    }
}
