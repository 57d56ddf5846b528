package org.ibscope.history.internal;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.ibscope.util.TimeRange;

/** Which parts of a range serve has recorded. */
final class RecordedTime {
    /** The longest that all pauses of a range may be together. */
    private static final long SHORT_BREAK = 60_000;

    private record Run(long since, long until, long step) {}

    /** The longest time between two sweeps of the range. */
    final long step;

    final List<TimeRange> unrecorded = new ArrayList<>();
    final List<TimeRange> pauses = new ArrayList<>();
    private final List<Run> runs;

    RecordedTime(HistoryFile file, long since, long until) throws SQLException {
        runs = file.list(
                row -> new Run(row.getLong(1), row.getLong(2), row.getLong(3)),
                "SELECT since, until, step FROM runs ORDER BY since");
        // The next sweep would have shown what happened up to then.
        List<Run> own = runs.stream()
                .filter(run -> run.since <= until && run.until + 2 * run.step >= since)
                .toList();
        step = own.stream().mapToLong(Run::step).max().orElse(0);
        if (own.isEmpty()) {
            unrecorded.add(range(since, until));
            return;
        }
        long reached = since;
        for (Run run : own) {
            addBreak(reached, run.since, since, until);
            // A run has no step of its own until its second sweep.
            reached = Math.max(reached, run.until + 2 * (run.step == 0 ? step : run.step));
        }
        addBreak(reached, until, since, until);
        if (pauses.stream().mapToLong(RecordedTime::millis).sum() > Math.min(SHORT_BREAK, (until - since) * 9 / 10)) {
            unrecorded.addAll(pauses);
            unrecorded.sort(Comparator.comparing(TimeRange::since));
            pauses.clear();
        }
    }

    /** With sweeps on both sides of a break, what it changed for good is on record. At an end of the range, nothing is. */
    private void addBreak(long from, long to, long since, long until) {
        long limit = from > since && to < until ? SHORT_BREAK : Math.min(SHORT_BREAK, (until - since) / 10);
        if (to - from > step) {
            (to - from > limit ? unrecorded : pauses).add(range(from, to));
        }
    }

    /** As {@link Recording#earliest}. */
    long earliest(long noticed) {
        long last = 0;
        for (Run run : runs) {
            if (run.since < noticed) {
                last = Math.max(last, Math.min(noticed, run.until));
            }
        }
        return last;
    }

    static TimeRange range(long from, long to) {
        return new TimeRange(Instant.ofEpochMilli(from), Instant.ofEpochMilli(to));
    }

    static long millis(TimeRange time) {
        return Duration.between(time.since(), time.until()).toMillis();
    }
}
