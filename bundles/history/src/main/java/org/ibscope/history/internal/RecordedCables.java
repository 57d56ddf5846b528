package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.NodeType;
import org.ibscope.subnet.recording.Recording;

/** The fabric of a past time, put together from the periods of its cables. */
final class RecordedCables {
    private record KnownNode(Guid guid, String name, boolean isSwitch, int ports) {}

    /** A cable that has just slowed has no finding yet. Only its earlier rate shows the fault. */
    private static final Duration LEAD = Duration.ofMinutes(10);

    final Fabric fabric;
    final List<Recording.UpPeriod> upPeriods = new ArrayList<>();
    final List<Recording.UpPeriod> allUpPeriods;
    final List<Recording.LidPeriod> lids = new ArrayList<>();
    private final Map<Long, KnownNode> nodes = new HashMap<>();
    private final Map<Guid, Long> ids = new HashMap<>();

    RecordedCables(HistoryFile file, long since, long until) throws SQLException {
        file.forEach(
                row -> {
                    KnownNode node =
                            new KnownNode(new Guid(row.getLong(2)), row.getString(3), row.getBoolean(4), row.getInt(5));
                    ids.put(node.guid, row.getLong(1));
                    nodes.put(row.getLong(1), node);
                },
                "SELECT id, guid, name, is_switch, ports FROM nodes");
        Map<String, LinkRate> rates = new HashMap<>();
        List<Recording.UpPeriod> newestFirst = file.list(
                row -> {
                    String rate = row.getString(5);
                    long end = row.getLong(7);
                    return new Recording.UpPeriod(
                            port(row.getLong(1), row.getInt(2)),
                            port(row.getLong(3), row.getInt(4)),
                            rate.isEmpty() ? null : rates.computeIfAbsent(rate, LinkRate::parse),
                            Instant.ofEpochMilli(row.getLong(6)),
                            end == 0 || end > until ? null : Instant.ofEpochMilli(end));
                },
                "SELECT a_node, a_port, b_node, b_port, rate, since, until FROM cables WHERE since <= ? ORDER BY id DESC",
                until);

        FabricBuilder builder = new FabricBuilder();
        Map<Guid, FabricBuilder.NodeBuilder> added = new HashMap<>();
        Map<PortId, PortId> peers = new HashMap<>();
        for (Recording.UpPeriod period : newestFirst) {
            Instant end = period.until();
            if (!peers.containsKey(period.a()) && !peers.containsKey(period.b())) {
                peers.put(period.a(), period.b());
                peers.put(period.b(), period.a());
                for (PortId port : List.of(period.a(), period.b())) {
                    added.computeIfAbsent(port.node(), guid -> add(builder, guid))
                            .port(port.port())
                            .rate(period.rate());
                }
                builder.connect(period.a(), period.b());
                upPeriods.add(period);
            } else if (period.b().equals(peers.get(period.a()))
                    && (end == null || end.toEpochMilli() >= since - LEAD.toMillis())) {
                upPeriods.add(period);
            }
        }
        Collections.reverse(upPeriods);
        allUpPeriods = new ArrayList<>(newestFirst);
        Collections.reverse(allUpPeriods);
        file.forEach(
                row -> {
                    PortId port = port(row.getLong(1), row.getInt(2));
                    lids.add(new Recording.LidPeriod(
                            port, new Lid(row.getInt(3)), row.getInt(4), Instant.ofEpochMilli(row.getLong(5))));
                    if (peers.containsKey(port)) {
                        requireNonNull(added.get(port.node()))
                                .port(port.port())
                                .lid(new Lid(row.getInt(3)), row.getInt(4));
                    }
                },
                "SELECT node, port, lid, lmc, since FROM lids WHERE since <= ? AND (until IS NULL OR until > ?) ORDER BY id",
                until,
                since);
        fabric = builder.build();
    }

    Fabric allNodes() {
        FabricBuilder builder = new FabricBuilder();
        ids.keySet().forEach(guid -> add(builder, guid));
        return builder.build();
    }

    private FabricBuilder.NodeBuilder add(FabricBuilder builder, Guid guid) {
        KnownNode known = requireNonNull(nodes.get(ids.get(guid)));
        return builder.node(guid, known.isSwitch ? NodeType.SWITCH : NodeType.CA, known.ports)
                .description(known.name);
    }

    PortId port(long node, int number) {
        return new PortId(requireNonNull(nodes.get(node)).guid, number);
    }

    /** The file's ids of some nodes, as a JSON list. */
    String ids(Collection<Guid> guids) {
        return guids.stream()
                .map(ids::get)
                .filter(Objects::nonNull)
                .sorted()
                .toList()
                .toString();
    }
}
