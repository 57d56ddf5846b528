package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CableSerial;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** Reads the past of one node or port, whether or not serve is writing. */
final class HistoryQuery {
    private final HistoryFile file;
    private final Map<Guid, Long> ids = new HashMap<>();
    private final Map<Long, Guid> guids = new HashMap<>();
    private final Map<Integer, TimeSeries> series = new HashMap<>();
    private final Fabric names;
    private final long since;
    private final long until;

    /** Some ports of a node over some time. What is about a whole node, under port 0, belongs to each of its ports. */
    private record Scope(long node, int firstPort, int lastPort, long since, long until) {
        Object[] values() {
            return new Object[] {node, firstPort, lastPort, since, until};
        }
    }

    private interface Question<T> {
        T ask(HistoryQuery query) throws SQLException;
    }

    private HistoryQuery(HistoryFile file, TimeRange range) throws SQLException {
        this.file = file;
        since = range.since().toEpochMilli();
        until = range.until().toEpochMilli();
        names = nodes();
        file.forEach(
                row -> series.put(row.getInt(1), new TimeSeries(row.getString(2), row.getString(3), row.getString(4))),
                "SELECT id, quantity, name, unit FROM series");
    }

    /**
     * Finds the node as the user names it.
     *
     * @param port a number or a label; null for the whole node
     * @throws InputException if the history has no such node or port
     */
    static Past read(Path path, String node, @Nullable String port, TimeRange range) {
        return ask(path, range, query -> query.read(node, port));
    }

    /** The same for each of some nodes of its {@link #names}. */
    static List<Past> read(Path path, List<Guid> nodes, @Nullable String port, TimeRange range) {
        return ask(path, range, query -> {
            List<Past> pasts = new ArrayList<>();
            for (Guid node : nodes) {
                pasts.add(query.read(node.toString(), port));
            }
            return pasts;
        });
    }

    /** The nodes that it has. */
    static Fabric names(Path path) {
        return ask(path, new TimeRange(Instant.EPOCH, Instant.EPOCH), query -> query.names);
    }

    private static <T> T ask(Path path, TimeRange range, Question<T> question) {
        try (HistoryFile file = HistoryFile.open(path, false)) {
            return question.ask(new HistoryQuery(file, range));
        } catch (SQLException e) {
            throw HistoryFile.unreadable(path, e);
        }
    }

    private Past read(String nodeText, @Nullable String portText) throws SQLException {
        Node node = NodeFinder.one(names, nodeText);
        int port = portText == null
                ? 0
                : PortLabels.isLabel(portText)
                        ? PortLabels.of(names).number(node, portText)
                        : Numbers.parseInt("the port", portText, 1, node.portCount());
        Scope own = new Scope(requireNonNull(ids.get(node.guid())), port, port == 0 ? 255 : port, since, until);
        List<Past.Value> texts =
                texts("node = ? AND (port BETWEEN ? AND ? OR port = 0)", own.node, own.firstPort, own.lastPort);
        List<Past.Value> earlier = port == 0 && node.portCount() > 1 ? List.of() : earlierPlaces(texts);
        List<Past.Increase> errors = new ArrayList<>();
        List<Past.Happening> events = new ArrayList<>();
        List<Past.FindingRow> findings = new ArrayList<>();
        List<Past.Value> serials = Stream.concat(texts.stream(), earlier.stream())
                .filter(HistoryQuery::isSerial)
                .toList();
        for (Scope scope :
                Stream.concat(Stream.of(own), earlier.stream().map(this::scope)).toList()) {
            errors.addAll(errors(scope, serials));
            events.addAll(events(scope));
            findings.addAll(findings(scope));
        }
        List<Past.Curve> curves = curves(own);
        PortId place = new PortId(node.guid(), port);
        return new Past(
                names,
                place,
                errors.stream()
                        .sorted(Comparator.comparing(Past.Increase::time))
                        .toList(),
                events.stream()
                        .distinct()
                        .sorted(Comparator.comparing(Past.Happening::time))
                        .toList(),
                findings.stream()
                        .distinct()
                        .sorted(Comparator.comparing(Past.FindingRow::opened))
                        .toList(),
                curves,
                texts.stream().filter(this::isInRange).toList(),
                earlier.stream().filter(this::isInRange).toList(),
                PastCoverage.read(
                        file,
                        own.node,
                        place,
                        RecordedTime.range(since, until),
                        curves.stream().anyMatch(curve -> port == 0 || curve.port() == port)));
    }

    /** As a fabric without cables, so that nodes are found and named as everywhere else. */
    private Fabric nodes() throws SQLException {
        FabricBuilder fabric = new FabricBuilder();
        Map<Long, Map<Integer, Guid>> portGuids = new HashMap<>();
        file.forEach(
                row -> portGuids
                        .computeIfAbsent(row.getLong(1), unused -> new HashMap<>())
                        .put(row.getInt(2), new Guid(row.getLong(3))),
                "SELECT node, port, guid FROM port_guids");
        file.forEach(
                row -> {
                    Guid guid = new Guid(row.getLong(2));
                    boolean isSwitch = row.getBoolean(4);
                    ids.put(guid, row.getLong(1));
                    guids.put(row.getLong(1), guid);
                    var node = fabric.node(guid, isSwitch ? NodeType.SWITCH : NodeType.CA, row.getInt(5))
                            .description(row.getString(3));
                    node.port(isSwitch ? 0 : 1).lid(new Lid(row.getInt(6)), 0);
                    portGuids
                            .getOrDefault(row.getLong(1), Map.of())
                            .forEach((port, own) -> node.port(port).guid(own));
                },
                "SELECT id, guid, name, is_switch, ports, lid FROM nodes");
        return fabric.build();
    }

    private static boolean isSerial(Past.Value value) {
        return value.series().quantity().equals(CableSerial.QUANTITY.id())
                && !value.text().isEmpty();
    }

    private boolean isInRange(Past.Value value) {
        return value.since().toEpochMilli() <= until
                && (value.until() == null || value.until().toEpochMilli() >= since);
    }

    private List<Past.Value> texts(String condition, Object... values) throws SQLException {
        return file.list(
                row -> new Past.Value(
                        requireNonNull(series.get(row.getInt(3))),
                        port(row.getLong(1), row.getInt(2)),
                        row.getString(4),
                        time(row, 5),
                        end(row, 6)),
                "SELECT node, port, series, value, since, until FROM texts WHERE " + condition + " ORDER BY since, id",
                values);
    }

    /** The other ports that held the port's latest cable before it came here. */
    private List<Past.Value> earlierPlaces(List<Past.Value> texts) throws SQLException {
        Past.Value cable = texts.stream()
                .filter(HistoryQuery::isSerial)
                .reduce((older, newer) -> newer)
                .orElse(null);
        return cable == null
                ? List.of()
                : texts("until <= ? AND value = ?", cable.since().toEpochMilli(), cable.text()).stream()
                        .filter(period -> isSerial(period) && !period.port().equals(cable.port()))
                        .toList();
    }

    private Scope scope(Past.Value period) {
        return new Scope(
                requireNonNull(ids.get(period.port().node())),
                period.port().port(),
                period.port().port(),
                Math.max(since, period.since().toEpochMilli()),
                Math.min(until, requireNonNull(period.until()).toEpochMilli()));
    }

    private List<Past.Increase> errors(Scope scope, List<Past.Value> serials) throws SQLException {
        return file.list(
                row -> {
                    PortId port = port(scope.node, row.getInt(2));
                    Instant time = time(row, 1);
                    return new Past.Increase(
                            time,
                            port,
                            row.getString(3),
                            row.getLong(4),
                            Duration.ofMillis(row.getLong(5)),
                            serials.stream()
                                    .filter(period -> period.port().equals(port)
                                            && !period.since().isAfter(time)
                                            && (period.until() == null
                                                    || period.until().isAfter(time)))
                                    .map(Past.Value::text)
                                    .findAny()
                                    .orElse(null));
                },
                "SELECT time, port, counter, increase, millis FROM errors WHERE node = ? AND port BETWEEN ? AND ? AND time BETWEEN ? AND ?",
                scope.values());
    }

    /** Another master and other routes concern every node. */
    private List<Past.Happening> events(Scope scope) throws SQLException {
        return file.list(
                row -> new Past.Happening(time(row, 1), row.getString(2), row.getString(3)), """
      SELECT time, type, message FROM events WHERE (id IN (SELECT event FROM event_ports WHERE node = ? AND (port BETWEEN ? AND ? OR port = 0))
        OR type IN ('master-changed', 'routes-changed'))
        AND time BETWEEN ? AND ? ORDER BY id""", scope.values());
    }

    private List<Past.FindingRow> findings(Scope scope) throws SQLException {
        return file.list(
                row -> new Past.FindingRow(
                        row.getString(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        time(row, 5),
                        end(row, 6)),
                """
      SELECT check_id, severity, message, advice, opened, closed FROM findings
        WHERE id IN (SELECT finding FROM finding_ports WHERE node = ? AND (port BETWEEN ? AND ? OR port = 0))
        AND (closed IS NULL OR closed >= ?) AND opened <= ?""",
                scope.values());
    }

    private List<Past.Curve> curves(Scope scope) throws SQLException {
        Map<Integer, List<Past.Point>> points = new TreeMap<>();
        file.forEach(
                row -> {
                    Instant from = time(row, 1);
                    Instant to = time(row, 2);
                    for (SeriesPoint sample : SeriesPoint.decode(row.getBytes(3))) {
                        if (series.containsKey(sample.series())
                                && (sample.port() == 0
                                        || (sample.port() >= scope.firstPort && sample.port() <= scope.lastPort))) {
                            points.computeIfAbsent((sample.series() << 8) | sample.port(), unused -> new ArrayList<>())
                                    .add(new Past.Point(from, to, sample));
                        }
                    }
                },
                "SELECT since, until, data FROM blocks CROSS JOIN samples ON block = blocks.id AND node = ? WHERE until >= ? AND since <= ? ORDER BY since",
                scope.node,
                scope.since,
                scope.until);
        return points.entrySet().stream()
                .map(each -> new Past.Curve(
                        requireNonNull(series.get(each.getKey() >>> 8)), each.getKey() & 0xff, each.getValue()))
                .toList();
    }

    private PortId port(long node, int number) {
        return new PortId(requireNonNull(guids.get(node)), number);
    }

    private static Instant time(ResultSet row, int column) throws SQLException {
        return Instant.ofEpochMilli(row.getLong(column));
    }

    private static @Nullable Instant end(ResultSet row, int column) throws SQLException {
        return row.getObject(column) == null ? null : time(row, column);
    }
}
