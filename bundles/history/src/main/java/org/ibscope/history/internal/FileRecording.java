package org.ibscope.history.internal;

import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.mad.pm.Counter;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** A range of time in the history's file. */
final class FileRecording implements Recording {

    /** Stands for the ids of some nodes, which are bound as a JSON list. */
    private static final String NODES = "(SELECT value FROM json_each(?))";

    private interface Query<T> {
        T run() throws SQLException;
    }

    private final Path path;
    private final HistoryFile file;
    private final long since;
    private final long until;
    private final RecordedCables cables;

    private final RecordedTime time;

    private FileRecording(Path path, HistoryFile file, TimeRange range) throws SQLException {
        this.path = path;
        this.file = file;
        since = range.since().toEpochMilli();
        until = Math.min(range.until().toEpochMilli(), Math.max(since, System.currentTimeMillis()));
        time = new RecordedTime(file, since, until);
        // What happens within the range may be noticed only by the next sweep.
        cables = new RecordedCables(file, since, until + time.step);
    }

    static Recording open(Path path, TimeRange range) {
        return ask(path, () -> {
            HistoryFile file = HistoryFile.open(path, false);
            try {
                return new FileRecording(path, file, range);
            } catch (SQLException | RuntimeException e) {
                file.close();
                throw e;
            }
        });
    }

    private static <T> T ask(Path path, Query<T> query) {
        try {
            return query.run();
        } catch (SQLException e) {
            throw HistoryFile.unreadable(path, e);
        }
    }

    private <T> List<T> list(HistoryFile.RowReader<T> reader, String sql, Object... values) {
        return ask(path, () -> file.list(reader, sql, values));
    }

    private void forEach(HistoryFile.RowHandler handler, String sql, Object... values) {
        try {
            file.forEach(handler, sql, values);
        } catch (SQLException e) {
            throw HistoryFile.unreadable(path, e);
        }
    }

    @Override
    public List<TimeRange> unrecorded() {
        return time.unrecorded;
    }

    @Override
    public List<TimeRange> pauses() {
        return time.pauses;
    }

    @Override
    public List<BlindSpot> blindSpots() {
        return ask(path, () -> BlindSpots.read(file, since, until));
    }

    @Override
    public Instant earliest(Instant noticed) {
        return Instant.ofEpochMilli(time.earliest(noticed.toEpochMilli()));
    }

    @Override
    public TimeRange range() {
        return RecordedTime.range(since, until);
    }

    @Override
    public Fabric fabric() {
        return cables.fabric;
    }

    @Override
    public Optional<AdaptiveRouting> adaptiveRouting() {
        return ask(path, () -> RecordedRouting.read(file, cables, since, until + time.step));
    }

    @Override
    public List<UpPeriod> upPeriods() {
        return cables.upPeriods;
    }

    @Override
    public List<UpPeriod> allUpPeriods() {
        return cables.allUpPeriods;
    }

    @Override
    public Fabric allNodes() {
        return cables.allNodes();
    }

    @Override
    public List<BlindSpot> outOfSight() {
        return ask(path, () -> BlindSpots.outOfSight(file, since, until));
    }

    @Override
    public List<Event> events(Set<String> types) {
        record Head(long id, long time, String type, String message) {}
        return types.stream()
                .flatMap(type -> list(
                        row -> new Head(row.getLong(1), row.getLong(2), type, row.getString(3)),
                        "SELECT id, time, message FROM events WHERE type = ? AND time <= ?",
                        type,
                        until)
                        .stream())
                .sorted(Comparator.comparingLong(Head::time).thenComparingLong(Head::id))
                .map(head -> new Event(
                        Instant.ofEpochMilli(head.time),
                        head.type,
                        head.message,
                        list(
                                row -> new Event.Place(cables.port(row.getLong(1), row.getInt(2)), null),
                                "SELECT node, port FROM event_ports WHERE event = ?",
                                head.id)))
                .toList();
    }

    @Override
    public List<LidPeriod> lids() {
        return cables.lids;
    }

    @Override
    public List<RecordedFinding> findings() {
        record Place(long finding, PortId port, @Nullable String expected) {}
        // What a finding came to say later, and the ports that it spread to, were not so within the range.
        String inRange = """
    findings f LEFT JOIN earlier_wordings w ON w.finding = id AND w.until = (SELECT min(until) FROM earlier_wordings WHERE finding = id AND until > ?1)
      WHERE opened <= ?1 AND coalesce(seen, closed, opened) >= ?2""";
        Map<Long, List<Place>> places = list(
                        row -> new Place(row.getLong(1), cables.port(row.getLong(2), row.getInt(3)), row.getString(4)),
                        "SELECT p.finding, node, port, expected FROM (SELECT id, w.ports FROM " + inRange
                                + ") JOIN finding_ports p ON p.finding = id"
                                + " WHERE ports IS NULL OR 256 * node + port IN (SELECT value FROM json_each(ports))",
                        until + time.step,
                        since - time.step)
                .stream()
                .collect(Collectors.groupingBy(Place::finding));
        return list(
                row -> {
                    List<Place> own = places.getOrDefault(row.getLong(1), List.of());
                    Map<PortId, FarEnd> expected = new HashMap<>();
                    own.forEach(place -> Optional.ofNullable(place.expected)
                            .ifPresent(name -> expected.put(place.port, new FarEnd(name, null, 0))));
                    return new RecordedFinding(
                            row.getString(2),
                            new Finding(
                                            row.getString(3).equals(Severity.ERROR.toString())
                                                    ? Severity.ERROR
                                                    : Severity.WARNING,
                                            row.getString(4),
                                            row.getString(5),
                                            own.stream().map(Place::port).toList())
                                    .expecting(expected),
                            RecordedTime.range(row.getLong(6), row.getLong(7)));
                },
                "SELECT id, check_id, coalesce(w.severity, f.severity), coalesce(w.message, f.message), coalesce(w.advice, f.advice),"
                        + " opened, max(opened, coalesce(seen, closed, opened)) FROM " + inRange + " ORDER BY opened",
                until + time.step,
                since - time.step);
    }

    @Override
    public List<Errors> errors(Collection<Guid> nodes) {
        return list(
                row -> new Errors(
                        cables.port(row.getLong(1), row.getInt(2)),
                        Counter.parse(row.getString(3)),
                        (long) row.getDouble(4),
                        RecordedTime.range(row.getLong(5), row.getLong(6))),
                "SELECT node, port, counter, total(increase), min(time - millis), max(time) FROM errors WHERE node IN "
                        + NODES + " AND time >= ? AND time - millis <= ? GROUP BY 1, 2, 3",
                cables.ids(nodes),
                since,
                until);
    }

    private int id(TimeSeries series) {
        return ask(path, () -> (int) file.number("SELECT id FROM series WHERE name = ?", series.name()));
    }

    @Override
    public Map<PortId, Waits> waits(Collection<Guid> nodes, double limit) {
        record Block(long id, TimeRange time) {}
        int series = id(TimeSeries.WAITS);
        // A host that waits does so for its leaf, which then waits too or has a narrow cable. Leaving hosts out saves
        // most rows.
        String ids = cables.ids(nodes.stream()
                .filter(guid -> Optional.ofNullable(cables.fabric.node(guid))
                        .filter(Node::isSwitch)
                        .isPresent())
                .toList());
        Map<PortId, Waits> waits = new HashMap<>();
        for (Block block : list(
                row -> new Block(row.getLong(1), RecordedTime.range(row.getLong(2), row.getLong(3))),
                "SELECT id, since, until FROM blocks WHERE kind = ? AND until >= ? AND since <= ? ORDER BY since",
                Bucket.Kind.TRAFFIC.name(),
                since,
                until)) {
            forEach(
                    row -> {
                        for (SeriesPoint sample : SeriesPoint.decode(row.getBytes(2), series, limit)) {
                            waits.merge(
                                    cables.port(row.getLong(1), sample.port()),
                                    new Waits(block.time, block.time, sample.high()),
                                    FileRecording::join);
                        }
                    },
                    "SELECT node, data FROM samples WHERE block = ? AND node IN " + NODES,
                    block.id,
                    ids);
        }
        return waits;
    }

    private static Waits join(Waits earlier, Waits later) {
        Waits worse = later.ticksPerSecond() > earlier.ticksPerSecond() ? later : earlier;
        return new Waits(
                new TimeRange(earlier.time().since(), later.time().until()), worse.worst(), worse.ticksPerSecond());
    }

    @Override
    public Map<PortId, Load> loads(TimeRange sample) {
        int sent = id(TimeSeries.SENT), received = id(TimeSeries.RECEIVED);
        Map<PortId, Load> loads = new HashMap<>();
        forEach(
                row -> {
                    for (SeriesPoint each : SeriesPoint.decode(row.getBytes(2))) {
                        loads.merge(
                                cables.port(row.getLong(1), each.port()),
                                each.series() == sent
                                        ? new Load(each.high(), 0, 0)
                                        : each.series() == received
                                                ? new Load(0, each.high(), 0)
                                                : new Load(0, 0, each.high()),
                                Load::plus);
                    }
                },
                "SELECT node, data FROM samples WHERE block = (SELECT id FROM blocks WHERE kind = ? AND since = ? AND until = ?)",
                Bucket.Kind.TRAFFIC.name(),
                sample.since().toEpochMilli(),
                sample.until().toEpochMilli());
        return loads;
    }

    @Override
    public void curves(Predicate<Series> wanted, Consumer<Curve> each) {
        try {
            RecordedCurves.read(file, since, until, wanted, each);
        } catch (SQLException e) {
            throw HistoryFile.unreadable(path, e);
        }
    }

    @Override
    public List<TextPeriod> texts(String quantity) {
        return list(
                row -> new TextPeriod(
                        new PortId(new Guid(row.getLong(1)), row.getInt(2)),
                        row.getString(3),
                        Instant.ofEpochMilli(row.getLong(4)),
                        row.getObject(5) == null || row.getLong(5) > until
                                ? null
                                : Instant.ofEpochMilli(row.getLong(5))),
                """
                SELECT guid, port, value, since, until FROM texts JOIN nodes ON nodes.id = node
                  WHERE series IN (SELECT id FROM series WHERE quantity = ?) AND since <= ? AND (until IS NULL OR until >= ?)
                  ORDER BY since, texts.id""",
                quantity,
                until,
                since);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (SQLException e) {
            throw HistoryFile.unreadable(path, e);
        }
    }
}
