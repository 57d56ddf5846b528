package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** Reads some series at all ports. */
final class RecordedCurves {
    private RecordedCurves() {}

    /** As {@link Recording#curves}. */
    static void read(
            HistoryFile file,
            long since,
            long until,
            Predicate<Recording.Series> wanted,
            Consumer<Recording.Curve> each)
            throws SQLException {
        Map<Integer, Recording.Series> series = new HashMap<>();
        file.forEach(
                row -> series.put(
                        row.getInt(1), new Recording.Series(row.getString(2), row.getString(3), row.getString(4))),
                "SELECT id, quantity, name, unit FROM series");
        series.values().removeIf(wanted.negate());
        if (series.isEmpty()) {
            return;
        }
        // Traffic takes most of the file, so its blocks are read only if it is wanted.
        String kinds = series.values().stream()
                .map(one -> kind(one).name())
                .distinct()
                .toList()
                .toString();
        for (Map.Entry<Long, Guid> node : file.list(
                row -> Map.entry(row.getLong(1), new Guid(row.getLong(2))), "SELECT id, guid FROM nodes ORDER BY id")) {
            Map<Integer, List<Recording.Sample>> samples = new TreeMap<>();
            file.forEach(
                    row -> {
                        TimeRange time = RecordedTime.range(row.getLong(1), row.getLong(2));
                        for (SeriesPoint point : SeriesPoint.decode(row.getBytes(3))) {
                            if (series.containsKey(point.series())) {
                                samples.computeIfAbsent(
                                                (point.series() << 8) | point.port(), unused -> new ArrayList<>())
                                        .add(new Recording.Sample(time, point.low(), point.mean(), point.high()));
                            }
                        }
                    },
                    "SELECT since, until, data FROM blocks CROSS JOIN samples ON block = blocks.id AND node = ?"
                            + " WHERE instr(?, kind) AND until >= ? AND since <= ? ORDER BY since",
                    node.getKey(),
                    kinds,
                    since,
                    until);
            samples.forEach((key, own) -> each.accept(new Recording.Curve(
                    requireNonNull(series.get(key >>> 8)), new PortId(node.getValue(), key & 0xff), own)));
        }
    }

    private static Bucket.Kind kind(Recording.Series series) {
        return List.of(Recording.Series.SENT, Recording.Series.RECEIVED, Recording.Series.WAITS)
                        .contains(series.quantity())
                ? Bucket.Kind.TRAFFIC
                : Bucket.Kind.QUANTITIES;
    }
}
