package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.OpenFinding;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.pma.Change;
import org.jspecify.annotations.Nullable;

/** Adds to the file. It knows the ids that the file has given, so after a failure it must be made anew. */
final class HistoryWriter implements AutoCloseable {
    /** The number of ports of a node that no scan has had. */
    private static final int UNKNOWN_PORTS = 254;

    private record Known(long id, String name, int lid, int ports) {}

    private record TextPlace(long node, int port, int series) {}

    private record OpenText(long id, String value) {}

    final HistoryFile file;
    final BlindSpots blindSpots;

    private final Map<Guid, Known> nodes = new HashMap<>();
    private final Map<PortId, Guid> portGuids = new HashMap<>();
    private final Map<String, Integer> series = new HashMap<>();

    /** The open findings, each as it was last written; empty for one of an earlier run. */
    private final Map<Long, Optional<Finding>> findings = new HashMap<>();

    /** Its row of runs; 0 before its first sweep. */
    private long run;

    HistoryWriter(Path path) throws SQLException {
        file = HistoryFile.open(path, true);
        try {
            blindSpots = new BlindSpots(file);
            file.forEach(
                    row -> nodes.put(
                            new Guid(row.getLong(2)),
                            new Known(row.getLong(1), row.getString(3), row.getInt(4), row.getInt(5))),
                    "SELECT id, guid, name, lid, ports FROM nodes");
            file.forEach(row -> series.put(row.getString(1), row.getInt(2)), "SELECT name, id FROM series");
            file.forEach(
                    row -> findings.put(row.getLong(1), Optional.empty()),
                    "SELECT id FROM findings WHERE closed IS NULL");
            // The first ids take the fewest bytes.
            for (TimeSeries traffic : List.of(TimeSeries.SENT, TimeSeries.RECEIVED, TimeSeries.WAITS)) {
                id(traffic);
            }
        } catch (SQLException e) {
            file.close();
            throw e;
        }
    }

    /** Keeps the names and LIDs by which users ask. A host that boots has its factory's name for a while, which is ignored. */
    void nodes(Fabric fabric) throws SQLException {
        for (Node node : fabric.nodes()) {
            long id = id(node.guid());
            Known known = requireNonNull(nodes.get(node.guid()));
            String name =
                    !known.name.isEmpty() && HostName.isNameless(node.description()) ? known.name : node.description();
            int lid = node.endPorts().stream()
                    .map(Port::lid)
                    .filter(Lid::isUnicast)
                    .mapToInt(Lid::value)
                    .findFirst()
                    .orElse(0);
            for (Port port : node.endPorts()) {
                if (!port.guid().equals(node.guid()) && !port.guid().equals(portGuids.put(port.id(), port.guid()))) {
                    file.update(
                            "INSERT OR REPLACE INTO port_guids VALUES (?, ?, ?)",
                            id,
                            port.number(),
                            port.guid().value());
                }
            }
            // Split mode changes a switch's number of ports, and the file has cables from both before and after.
            int ports = known.ports == UNKNOWN_PORTS ? node.portCount() : Math.max(known.ports, node.portCount());
            if (!name.equals(known.name) || lid != known.lid || ports != known.ports) {
                file.update(
                        "UPDATE nodes SET name = ?, is_switch = ?, ports = ?, lid = ? WHERE id = ?",
                        name,
                        node.isSwitch(),
                        ports,
                        lid,
                        id);
                nodes.put(node.guid(), new Known(id, name, lid, ports));
            }
        }
    }

    long id(Guid node) throws SQLException {
        Known known = nodes.get(node);
        if (known == null) {
            known = new Known(
                    file.insert("INSERT INTO nodes VALUES (NULL, ?, '', 0, ?, 0)", node.value(), UNKNOWN_PORTS),
                    "",
                    -1,
                    UNKNOWN_PORTS);
            nodes.put(node, known);
        }
        return known.id;
    }

    private int id(TimeSeries each) throws SQLException {
        Integer id = series.get(each.name());
        if (id == null) {
            // A quantity that has been given a title goes on in its old series.
            file.update(
                    "UPDATE series SET name = ? WHERE quantity = ? AND name = replace(quantity, '_', ' ')",
                    each.name(),
                    each.quantity());
            file.update(
                    "INSERT OR IGNORE INTO series VALUES (NULL, ?, ?, ?)", each.quantity(), each.name(), each.unit());
            id = (int) file.number("SELECT id FROM series WHERE name = ?", each.name());
            series.put(each.name(), id);
        }
        return id;
    }

    /** Notes that the history reaches up to now. {@code step} is the time since the sweep before. */
    void swept(long now, long step, boolean isBreak) throws SQLException {
        if (run == 0 || isBreak) {
            run = file.insert("INSERT INTO runs VALUES (NULL, ?, ?, 0)", now, now);
        }
        file.update("UPDATE runs SET until = ?, step = ? WHERE id = ?", now, step, run);
    }

    void error(long time, PortId port, Change change) throws SQLException {
        file.update(
                "INSERT INTO errors VALUES (?, ?, ?, ?, ?, ?)",
                time,
                id(port.node()),
                port.port(),
                change.counter().toString(),
                change.gain(),
                change.elapsed().toMillis());
    }

    void event(Event event) throws SQLException {
        long id = file.insert(
                "INSERT INTO events VALUES (NULL, ?, ?, ?)",
                event.time().toEpochMilli(),
                event.type(),
                event.message());
        for (Event.Place port : event.ports()) {
            file.update(
                    "INSERT OR IGNORE INTO event_ports VALUES (?, ?, ?)",
                    id(port.id().node()),
                    port.id().port(),
                    id);
        }
    }

    /** Notes those that are new, and closes those that are no longer among them. A finding shows its worst wording, and all its ports. */
    void findings(List<OpenFinding> open, long now) throws SQLException {
        for (OpenFinding each : open) {
            Finding finding = each.first();
            if (!Optional.of(finding).equals(findings.put(each.id(), Optional.of(finding)))) {
                file.update("""
     INSERT OR IGNORE INTO earlier_wordings SELECT id, ?, severity, message, advice,
       (SELECT json_group_array(256 * node + port) FROM finding_ports WHERE finding = findings.id)
       FROM findings WHERE id = ? AND message != ?""", now, each.id(), finding.message());
                file.update(
                        "INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, NULL, NULL) ON CONFLICT DO UPDATE SET closed = NULL",
                        each.id(),
                        each.check(),
                        finding.severity().toString(),
                        finding.message(),
                        finding.advice(),
                        each.opened().toEpochMilli());
                file.update(
                        "UPDATE findings SET severity = ?, message = ?, advice = ? WHERE id = ? AND (severity != 'error' OR ?)",
                        finding.severity().toString(),
                        finding.message(),
                        finding.advice(),
                        each.id(),
                        finding.severity() == Severity.ERROR);
                for (PortId port : finding.ports()) {
                    FarEnd far = finding.expected().get(port);
                    file.update(
                            "INSERT OR IGNORE INTO finding_ports VALUES (?, ?, ?, ?)",
                            id(port.node()),
                            port.port(),
                            each.id(),
                            far == null ? null : far.description());
                }
            }
            file.update("UPDATE findings SET seen = ? WHERE id = ?", each.seen().toEpochMilli(), each.id());
        }
        Set<Long> closed = new HashSet<>(findings.keySet());
        open.forEach(each -> closed.remove(each.id()));
        for (long id : closed) {
            file.update("UPDATE findings SET closed = ? WHERE id = ?", now, id);
            findings.remove(id);
        }
    }

    /** Notes the values of one text quantity that have changed. If the reading is whole, a value that is not in it has ended. */
    void texts(List<Measurement> values, boolean isWhole, long now) throws SQLException {
        Map<TextPlace, OpenText> open = new HashMap<>();
        file.forEach(
                row -> open.put(
                        new TextPlace(row.getLong(2), row.getInt(3), row.getInt(4)),
                        new OpenText(row.getLong(1), row.getString(5))),
                "SELECT id, node, port, series, value FROM texts WHERE until IS NULL AND series IN (SELECT id FROM series WHERE quantity = ?)",
                values.get(0).quantity().id());
        for (Measurement value : values) {
            TextPlace place =
                    new TextPlace(id(value.port().node()), value.port().port(), id(TimeSeries.of(value)));
            OpenText period = open.remove(place);
            if (period != null && !period.value.equals(value.text())) {
                end(period, now);
            }
            if (period == null || !period.value.equals(value.text())) {
                file.update(
                        "INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, NULL)",
                        place.node,
                        place.port,
                        place.series,
                        value.text(),
                        now);
            }
        }
        for (OpenText gone : isWhole ? open.values() : List.<OpenText>of()) {
            end(gone, now);
        }
    }

    private void end(OpenText period, long now) throws SQLException {
        file.update("UPDATE texts SET until = ? WHERE id = ?", now, period.id);
    }

    void block(Bucket bucket, long until) throws SQLException {
        // In the order of the table, which then fills its pages.
        Map<Long, byte[]> rows = new TreeMap<>();
        for (Map.Entry<Guid, Map<TimeSeries, SeriesPoint.@Nullable Sum[]>> node : bucket.sums.entrySet()) {
            List<SeriesPoint> samples = new ArrayList<>();
            for (Map.Entry<TimeSeries, SeriesPoint.@Nullable Sum[]> each :
                    node.getValue().entrySet()) {
                int id = id(each.getKey());
                for (int port = 0; port < each.getValue().length; port++) {
                    SeriesPoint.Sum sum = each.getValue()[port];
                    if (sum != null) {
                        samples.add(sum.of(id, port));
                    }
                }
            }
            rows.put(id(node.getKey()), SeriesPoint.encode(samples));
        }
        long block =
                file.insert("INSERT INTO blocks VALUES (NULL, ?, 0, ?, ?)", bucket.kind.name(), bucket.since, until);
        for (Map.Entry<Long, byte[]> row : rows.entrySet()) {
            file.update("INSERT INTO samples VALUES (?, ?, ?)", block, row.getKey(), row.getValue());
        }
    }

    @Override
    public void close() throws SQLException {
        file.close();
    }
}
