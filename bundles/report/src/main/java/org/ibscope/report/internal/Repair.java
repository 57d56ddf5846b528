package org.ibscope.report.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * A cable that was isolated and restored, or replaced.
 *
 * @param since when it was taken out of use. Null if serve did not see that
 * @param until when it was back in use. Null if it still is isolated
 * @param faultSince when the finding opened that led to it, if one did
 */
record Repair(
        List<PortId> ends,
        @Nullable Instant since,
        @Nullable Instant until,
        boolean wasIsolated,
        boolean failedTrial,
        Serials.@Nullable Swap swap,
        @Nullable Instant faultSince) {
    static final Set<String> EVENTS = Set.of("isolated", "isolate-failed", "restored", "trial-failed");
    /** Serial numbers are read less often than links. */
    private static final Duration READ_WITHIN = Duration.ofHours(1);

    /** Those that touch the report's time, oldest first. {@code events} are in order, and may repeat. */
    static List<Repair> all(
            List<Event> events, Serials serials, List<Recording.RecordedFinding> findings, Timeline timeline) {
        List<Repair> repairs = isolations(events, timeline);
        for (Serials.Swap swap : serials.swaps) {
            int known = last(
                    repairs, repair -> repair.ends.contains(timeline.whole(swap.port())) && repair.covers(swap.time()));
            if (known >= 0) {
                Repair own = repairs.get(known);
                repairs.set(
                        known,
                        new Repair(own.ends, own.since, own.until, own.wasIsolated, own.failedTrial, swap, null));
            } else if (timeline.range.contains(swap.time())) {
                repairs.add(replacement(swap, timeline));
            }
        }
        return repairs.stream()
                .filter(repair -> repair.until == null || !repair.until.isBefore(timeline.range.since()))
                .map(repair -> repair.withFault(findings, timeline))
                .sorted(Comparator.comparing(Repair::began))
                .toList();
    }

    private static List<Repair> isolations(List<Event> events, Timeline timeline) {
        List<Repair> repairs = new ArrayList<>();
        for (Event event : events) {
            List<PortId> ports =
                    timeline.whole(event.ports().stream().map(Event.Place::id).toList());
            int at = last(repairs, repair -> !Collections.disjoint(repair.ends, ports));
            Repair last = at < 0 ? null : repairs.get(at);
            if (last == null || last.until != null) {
                if (event.type().equals("isolated") && !ports.isEmpty()) {
                    List<PortId> ends = timeline.latestAt(ports.get(0))
                            .map(Cable::ends)
                            .filter(own -> own.containsAll(ports))
                            .orElse(ports);
                    repairs.add(new Repair(ends, event.time(), null, true, false, null, null));
                } else if (last != null && event.type().equals("trial-failed")) {
                    repairs.set(at, new Repair(last.ends, last.since, last.until, true, true, null, null));
                }
            } else if (event.type().equals("restored")) {
                repairs.set(at, new Repair(last.ends, last.since, event.time(), true, false, null, null));
            } else if (event.type().equals("isolate-failed")
                    && event.time().isBefore(last.began().plus(Timeline.AT_ONCE))) {
                repairs.remove(at);
            }
        }
        return repairs;
    }

    private static int last(List<Repair> repairs, Predicate<Repair> test) {
        int at = repairs.size() - 1;
        while (at >= 0 && !test.test(repairs.get(at))) {
            at--;
        }
        return at;
    }

    /** It took as long as the link was down. */
    private static Repair replacement(Serials.Swap swap, Timeline timeline) {
        return timeline.at(swap.port()).stream()
                .flatMap(cable -> cable.breaks().stream())
                .sorted(Comparator.comparing((Cable.Break each) -> each.time().since())
                        .reversed())
                .filter(each -> !each.time().until().equals(TimeRange.NO_END))
                .map(each ->
                        new Repair(each.ends(), each.time().since(), each.time().until(), false, false, swap, null))
                .filter(repair -> repair.covers(swap.time()))
                .findFirst()
                .orElseGet(() -> new Repair(
                        timeline.latestAt(swap.port()).map(Cable::ends).orElse(List.of(swap.port())),
                        null,
                        swap.time(),
                        false,
                        false,
                        swap,
                        null));
    }

    private Instant began() {
        return since != null ? since : Objects.requireNonNull(until);
    }

    private boolean covers(Instant time) {
        return !time.isBefore(began()) && (until == null || !time.isAfter(until.plus(READ_WITHIN)));
    }

    boolean isolates(Cable.Break each) {
        Instant down = each.time().since();
        return wasIsolated
                && !Collections.disjoint(ends, each.ends())
                && !down.isBefore(began())
                && (until == null || down.isBefore(until));
    }

    /** Only a finding about this cable alone counts, which lasted until it was taken out. */
    private Repair withFault(List<Recording.RecordedFinding> findings, Timeline timeline) {
        return new Repair(
                ends,
                since,
                until,
                wasIsolated,
                failedTrial,
                swap,
                findings.stream()
                        .filter(each -> !each.finding().ports().isEmpty()
                                && ends.containsAll(
                                        timeline.whole(each.finding().ports())))
                        .map(Recording.RecordedFinding::time)
                        .filter(time ->
                                time.since().isBefore(began()) && !time.until().isBefore(began().minus(READ_WITHIN)))
                        .map(TimeRange::since)
                        .min(Comparator.naturalOrder())
                        .orElse(null));
    }

    /** How long it was out of use. Null unless both ends of that time are known. */
    @Nullable
    Long seconds() {
        return since == null || until == null
                ? null
                : Duration.between(since, until).toSeconds();
    }

    Json json(Timeline timeline) {
        return timeline.json(ends)
                .put("faultSince", faultSince)
                .put("since", since)
                .put("until", until)
                .put("seconds", seconds())
                .put("isolated", wasIsolated)
                .put("failedTrial", failedTrial)
                .put("oldSerial", swap == null ? null : swap.from())
                .put("newSerial", swap == null ? null : swap.to());
    }
}
