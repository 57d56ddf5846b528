package org.ibscope.history.internal;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.subnet.recording.Recording.UpPeriod;

/** How the switches routed in a range of time. No one table tells that of a switch whose routes or cables changed. */
final class RecordedRouting {
    private RecordedRouting() {}

    static Optional<AdaptiveRouting> read(HistoryFile file, RecordedCables cables, long since, long until)
            throws SQLException {
        Map<Guid, OfSwitch> switches = new HashMap<>();
        file.forEach(
                row -> {
                    byte[] data = row.getBytes(5);
                    String state = row.getString(2);
                    switches.merge(
                            cables.port(row.getLong(1), 0).node(),
                            new OfSwitch(
                                    Stream.of(State.values())
                                            .filter(each -> each.name().equals(state))
                                            .findAny()
                                            .orElse(State.UNREAD),
                                    row.getInt(3),
                                    data == null ? null : PackedTable.unpack(data),
                                    row.getString(4)),
                            RecordedRouting::changed);
                },
                // Only the table of a switch that has one row is of use.
                "SELECT node, state, service_levels, problem, CASE count(*) OVER (PARTITION BY node) WHEN 1 THEN data END"
                        + " FROM routing WHERE since <= ? AND (until IS NULL OR until > ?)",
                until,
                since);
        if (switches.isEmpty()) {
            return Optional.empty();
        }
        // The tables leave out a cable that is down, though its loss is what may have slowed a job.
        Map<PortId, UpPeriod> latest = new HashMap<>();
        cables.upPeriods.forEach(period -> latest.put(period.a(), period));
        for (UpPeriod period : cables.upPeriods) {
            boolean wasDown = period.until() != null
                    && (period.until().toEpochMilli() >= since
                            || period.equals(latest.get(period.a()))
                            || latest.getOrDefault(period.a(), period).since().toEpochMilli() > since);
            if (wasDown
                    && switches.containsKey(period.a().node())
                    && switches.containsKey(period.b().node())) {
                Stream.of(period.a(), period.b())
                        .forEach(end -> switches.computeIfPresent(
                                end.node(),
                                (guid, own) -> own.table() == null
                                        ? own
                                        : new OfSwitch(
                                                own.state(), own.serviceLevels(), null, "a cable of it was down")));
            }
        }
        for (Node node : cables.fabric.nodes(NodeType.SWITCH)) {
            switches.putIfAbsent(node.guid(), new OfSwitch(State.UNREAD, 0, null, "it was out of sight"));
        }
        return Optional.of(new AdaptiveRouting(switches));
    }

    private static OfSwitch changed(OfSwitch one, OfSwitch other) {
        State state = one.state() == other.state()
                ? one.state()
                : one.state() == State.ON || other.state() == State.ON ? State.ON : State.UNREAD;
        return new OfSwitch(
                state, one.serviceLevels() | other.serviceLevels(), null, "its routing changed in this time");
    }
}
