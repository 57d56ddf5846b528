package org.ibscope.history.internal;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.LinkRate;
import org.jspecify.annotations.Nullable;

/** Keeps which cables were up when, and at which rate. */
final class CableWriter {
    private record OpenCable(long id, PortId a, PortId b, String rate) {}

    private CableWriter() {}

    /** Returns the ends of the cables that were up before, and that this scan shows neither up nor down. */
    static List<PortId> write(Fabric fabric, long now, HistoryWriter out) throws SQLException {
        List<PortId> unseen = new ArrayList<>();
        Set<Link> fresh = new LinkedHashSet<>(fabric.links());
        for (OpenCable period : out.file.list(
                row -> new OpenCable(
                        row.getLong(1),
                        new PortId(new Guid(row.getLong(2)), row.getInt(3)),
                        new PortId(new Guid(row.getLong(4)), row.getInt(5)),
                        row.getString(6)),
                """
    SELECT cables.id, a.guid, a_port, b.guid, b_port, rate FROM cables
        JOIN nodes a ON a.id = a_node JOIN nodes b ON b.id = b_node WHERE until IS NULL""")) {
            Port near = fabric.port(period.a);
            Link link = near == null ? null : Link.of(near);
            if (link != null && link.b().id().equals(period.b) && rate(link).equals(period.rate)) {
                fresh.remove(link);
            } else if (fabric.complete() || isSeen(near) || isSeen(fabric.port(period.b))) {
                out.file.update("UPDATE cables SET until = ? WHERE id = ?", now, period.id);
            } else {
                unseen.addAll(List.of(period.a, period.b));
            }
        }
        for (Link link : fresh) {
            out.file.update(
                    "INSERT INTO cables VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)",
                    out.id(link.a().node().guid()),
                    link.a().number(),
                    out.id(link.b().node().guid()),
                    link.b().number(),
                    rate(link),
                    now);
        }
        return unseen;
    }

    /** A cable that is only out of sight may well be up. */
    private static boolean isSeen(@Nullable Port port) {
        return port != null && (port.peer() != null || (port.info() != null && !port.hasLink()));
    }

    private static String rate(Link link) {
        LinkRate rate = link.rate();
        return rate == null || rate.width() == null || rate.speed() == null ? "" : rate.toString();
    }
}
