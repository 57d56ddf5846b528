package org.ibscope.history.internal;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeType;
import org.jspecify.annotations.Nullable;

/** Keeps how each switch routed when, and the hosts' LIDs by which its tables and jobs' logs go. Only a change adds a row. */
final class RoutingWriter {
    private static final OfSwitch INCAPABLE = new OfSwitch(State.OFF, 0, null, "");

    private record Place(long node, int port, int lid, int lmc) {}

    private RoutingWriter() {}

    /** @param routing null if it is not known */
    static void write(Fabric fabric, @Nullable AdaptiveRouting routing, long now, HistoryWriter out)
            throws SQLException {
        Map<Long, Long> open = new HashMap<>();
        out.file.forEach(
                row -> open.put(row.getLong(1), row.getLong(2)), "SELECT node, id FROM routing WHERE until IS NULL");
        if (routing != null) {
            for (Node node : fabric.nodes(NodeType.SWITCH)) {
                OfSwitch own = routing.switches().getOrDefault(node.guid(), INCAPABLE);
                byte[] data = own.table() == null ? null : PackedTable.pack(own.table());
                long id = out.id(node.guid());
                if (out.file.number(
                                "SELECT count(*) FROM routing WHERE id = ? AND state = ? AND service_levels = ? AND problem = ? AND data IS ?",
                                open.get(id),
                                own.state().name(),
                                own.serviceLevels(),
                                own.problem(),
                                data)
                        > 0) {
                    open.remove(id);
                } else {
                    out.file.update(
                            "INSERT INTO routing VALUES (NULL, ?, ?, ?, ?, ?, NULL, ?)",
                            id,
                            own.state().name(),
                            own.serviceLevels(),
                            own.problem(),
                            now,
                            data);
                }
            }
        }
        for (long id : open.values()) {
            out.file.update("UPDATE routing SET until = ? WHERE id = ?", now, id);
        }
        writeLids(
                fabric.nodes().stream()
                        .filter(node -> !node.isSwitch())
                        .flatMap(node -> node.ports().stream())
                        .filter(port -> port.lid().isUnicast())
                        .toList(),
                now,
                out);
    }

    private static void writeLids(List<Port> ports, long now, HistoryWriter out) throws SQLException {
        Map<Place, Long> open = new HashMap<>();
        out.file.forEach(
                row -> open.put(new Place(row.getLong(2), row.getInt(3), row.getInt(4), row.getInt(5)), row.getLong(1)),
                "SELECT id, node, port, lid, lmc FROM lids WHERE until IS NULL");
        for (Port port : ports) {
            Place place = new Place(
                    out.id(port.node().guid()), port.number(), port.lid().value(), port.lmc());
            if (open.remove(place) == null) {
                out.file.update(
                        "INSERT INTO lids VALUES (NULL, ?, ?, ?, ?, ?, NULL)",
                        place.node,
                        place.port,
                        place.lid,
                        place.lmc,
                        now);
            }
        }
        for (long id : open.values()) {
            out.file.update("UPDATE lids SET until = ? WHERE id = ?", now, id);
        }
    }
}
