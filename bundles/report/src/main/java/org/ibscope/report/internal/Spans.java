package org.ibscope.report.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/** A set of times. Its ranges are in order, and apart. */
record Spans(List<TimeRange> ranges) {
    static final Spans NONE = new Spans(List.of());

    static Spans of(TimeRange range) {
        return of(Stream.of(range));
    }

    static Spans of(Stream<TimeRange> ranges) {
        List<TimeRange> joined = new ArrayList<>();
        ranges.filter(range -> range.until().isAfter(range.since()))
                .sorted(Comparator.comparing(TimeRange::since))
                .forEachOrdered(range -> {
                    TimeRange last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
                    if (last == null || range.since().isAfter(last.until())) {
                        joined.add(range);
                    } else if (range.until().isAfter(last.until())) {
                        joined.set(joined.size() - 1, new TimeRange(last.since(), range.until()));
                    }
                });
        return new Spans(joined);
    }

    static Spans union(Stream<Spans> all) {
        return of(all.flatMap(each -> each.ranges.stream()));
    }

    Spans minus(Spans other) {
        List<TimeRange> left = new ArrayList<>();
        for (TimeRange range : ranges) {
            Instant from = range.since();
            for (TimeRange hole : other.ranges) {
                if (hole.until().isAfter(from) && hole.since().isBefore(range.until())) {
                    left.add(new TimeRange(from, hole.since()));
                    from = hole.until();
                }
            }
            left.add(new TimeRange(from, range.until()));
        }
        return of(left.stream());
    }

    Spans within(Spans other) {
        return minus(minus(other));
    }

    double seconds() {
        return ranges.stream().mapToDouble(Spans::seconds).sum();
    }

    /** Of the part that lies in a range. */
    double secondsIn(TimeRange range) {
        long from = range.since().toEpochMilli(), to = range.until().toEpochMilli(), millis = 0;
        for (TimeRange own : ranges) {
            millis += Math.max(
                    0,
                    Math.min(to, own.until().toEpochMilli())
                            - Math.max(from, own.since().toEpochMilli()));
        }
        return millis / 1e3;
    }

    static double seconds(TimeRange range) {
        return (range.until().toEpochMilli() - range.since().toEpochMilli()) / 1e3;
    }

    boolean isEmpty() {
        return ranges.isEmpty();
    }

    static Json json(TimeRange range) {
        return Json.object().put("since", range.since()).put("until", range.until());
    }
}
