package org.ibscope.monitor.internal.metrics;

import static java.util.Objects.requireNonNull;

import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;

/**
 * The series of the switches' or the adapters' ports, under the names and labels of treydock's infiniband_exporter. As
 * there, {@code guid} is a port's own GUID.
 */
final class PortMetrics {
    private static final Map<Counter, String> COUNTERS = new EnumMap<>(Map.ofEntries(
            Map.entry(Counter.XMIT_DATA, "transmit_data_bytes"), Map.entry(Counter.RCV_DATA, "receive_data_bytes"),
            Map.entry(Counter.XMIT_PACKETS, "transmit_packets"), Map.entry(Counter.RCV_PACKETS, "receive_packets"),
            Map.entry(Counter.SYMBOL_ERRORS, "symbol_error"), Map.entry(Counter.LINK_RECOVERIES, "link_error_recovery"),
            Map.entry(Counter.LINK_DOWNED, "link_downed"), Map.entry(Counter.RCV_ERRORS, "receive_errors"),
            Map.entry(Counter.RCV_REMOTE_ERRORS, "receive_remote_physical_errors"),
                    Map.entry(Counter.RCV_RELAY_ERRORS, "receive_switch_relay_errors"),
            Map.entry(Counter.XMIT_DISCARDS, "transmit_discards"),
                    Map.entry(Counter.XMIT_CONSTRAINT_ERRORS, "transmit_constraint_errors"),
            Map.entry(Counter.RCV_CONSTRAINT_ERRORS, "receive_constraint_errors"),
                    Map.entry(Counter.LINK_INTEGRITY_ERRORS, "local_link_integrity_errors"),
            Map.entry(Counter.BUFFER_OVERRUNS, "excessive_buffer_overrun_errors"),
                    Map.entry(Counter.VL15_DROPPED, "vl15_dropped"),
            Map.entry(Counter.XMIT_WAIT, "transmit_wait"), Map.entry(Counter.QP1_DROPPED, "qp1_dropped")));

    /** In the order of {@link PortCountersExtended#CASTS}. */
    private static final List<String> CASTS = List.of(
            "unicast_transmit_packets",
            "unicast_receive_packets",
            "multicast_transmit_packets",
            "multicast_receive_packets");

    private record Row(Port port, Labels labels) {}

    private record Reading(Labels labels, CounterValues values) {}

    private final String kind;
    private final List<Row> rows;
    private final List<Row> linked;

    private final List<Row> devices;
    private final List<Labels> infos;
    private final List<Labels> uplinks;

    /** Works out the labels, which hold for as long as the scan does. Routers count as adapters. */
    PortMetrics(Fabric fabric, boolean switches) {
        kind = switches ? "switch" : "hca";
        // Sorted here once, or the client would sort them for each metric. Ports that share a GUID cannot both have a
        // series.
        rows = distinct(fabric.nodes().stream()
                .filter(node -> node.isSwitch() == switches)
                .flatMap(node -> node.ports().stream())
                .map(port -> new Row(
                        port, Labels.of("guid", port.guid().toString(), "port", Integer.toString(port.number())))));
        linked = rows.stream().filter(row -> row.port.hasLink()).toList();
        devices = distinct(rows.stream()
                .map(row -> new Row(row.port, Labels.of("guid", row.port.guid().toString()))));
        infos = devices.stream()
                .map(row -> row.labels.merge(Labels.of(
                        kind,
                        row.port.node().description(),
                        "lid",
                        row.port.lid().toString())))
                .sorted()
                .toList();
        uplinks = linked.stream()
                .filter(row -> row.port.peer() != null)
                .map(this::uplink)
                .sorted()
                .toList();
    }

    private static List<Row> distinct(Stream<Row> rows) {
        return List.copyOf(rows.collect(Collectors.toMap(Row::labels, row -> row, (first, twin) -> first, TreeMap::new))
                .values());
    }

    private Labels uplink(Row row) {
        Port peer = requireNonNull(row.port.peer());
        String type = switch (peer.node().type()) {
            case SWITCH -> "SW";
            case CA -> "CA";
            case ROUTER -> "RT";
        };
        return row.labels.merge(Labels.of(
                kind,
                row.port.node().description(),
                "uplink",
                peer.node().description(),
                "uplink_guid",
                peer.guid().toString(),
                "uplink_type",
                type,
                "uplink_port",
                Integer.toString(peer.number()),
                "uplink_lid",
                peer.lid().toString()));
    }

    void write(Families out, Map<PortId, CounterValues> counters) throws IOException {
        String device = "infiniband_" + kind + "_";
        String port = device + "port_";
        out.info(device + "info", "A device's name and LID.", infos, labels -> labels);
        out.info(device + "uplink_info", "What is at the other end of a port's cable.", uplinks, labels -> labels);
        out.gauge(
                port + "state",
                "1 Down, 2 Initialize, 3 Armed, 4 Active.",
                rows,
                Row::labels,
                row -> row.port.info() == null
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(row.port.info().getInt(PortInfo.STATE)));
        out.gauge(
                port + "width_lanes",
                "The lanes that a link runs on.",
                linked,
                Row::labels,
                row -> rate(row, PortMetrics::lanes));
        // The exporter gives an adapter's rates without a port.
        boolean byPort = kind.equals("switch");
        List<Row> rated = byPort
                ? linked
                : devices.stream().filter(row -> row.port.hasLink()).toList();
        out.gauge(
                (byPort ? port : device) + "rate_bytes_per_second",
                "What a link can carry.",
                rated,
                Row::labels,
                row -> rate(row, LinkRate::dataBytesPerSecond));
        out.gauge(
                (byPort ? port : device) + "raw_rate_bytes_per_second",
                "What a link signals, coding included.",
                rated,
                Row::labels,
                row -> rate(row, LinkRate::signalBytesPerSecond));
        List<Reading> readings = linked.stream()
                .flatMap(row ->
                        Stream.ofNullable(counters.get(row.port.id())).map(values -> new Reading(row.labels, values)))
                .toList();
        writeCounters(out, port, readings);
    }

    private static void writeCounters(Families out, String prefix, List<Reading> readings) throws IOException {
        List<Labels> saturated = new ArrayList<>();
        for (Map.Entry<Counter, String> named : COUNTERS.entrySet()) {
            Counter counter = named.getKey();
            out.counter(
                    prefix + named.getValue(),
                    counter + (counter.isData() ? ", in bytes." : "."),
                    readings,
                    Reading::labels,
                    reading -> unsigned(reading.values.get(counter), counter.isData() ? Change.WORD_BYTES : 1));
            readings.stream()
                    .filter(reading -> reading.values.isSaturated(counter))
                    .forEach(reading -> saturated.add(reading.labels.add("counter", counter.toString())));
        }
        for (int i = 0; i < CASTS.size(); i++) {
            Field<PortCountersExtended> field = PortCountersExtended.CASTS.get(i);
            out.counter(
                    prefix + CASTS.get(i),
                    field.name() + ".",
                    readings,
                    Reading::labels,
                    reading -> unsigned(reading.values.cast(field), 1));
        }
        out.info(
                prefix + "saturated",
                "Present for a counter that is stuck at its maximum, and so looks quiet.",
                saturated,
                labels -> labels);
    }

    private static OptionalDouble unsigned(OptionalLong count, int unit) {
        return count.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of((count.getAsLong() + (count.getAsLong() < 0 ? 0x1p64 : 0)) * unit);
    }

    private static OptionalDouble rate(Row row, Function<LinkRate, OptionalDouble> value) {
        Link cable = Link.of(row.port);
        LinkRate rate = cable == null ? row.port.rate() : cable.rate();
        return rate == null ? OptionalDouble.empty() : value.apply(rate);
    }

    private static OptionalDouble lanes(LinkRate rate) {
        LinkWidth width = rate.width();
        return width == null ? OptionalDouble.empty() : OptionalDouble.of(width.lanes());
    }
}
