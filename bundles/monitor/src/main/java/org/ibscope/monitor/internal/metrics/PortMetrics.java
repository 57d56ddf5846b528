package org.ibscope.monitor.internal.metrics;

import static java.util.Objects.requireNonNull;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.PortCountersExtended;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;

/**
 * The series of the switches' or the adapters' ports, under the names and labels of treydock's infiniband_exporter. As
 * there, {@code guid} is a port's own GUID. An XDR switch or adapter is one device, and its ports' series have a {@code plane}
 * label: a sum would fall, like a counter that was reset, whenever a plane went down.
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

    /** @param whole the port that it is a plane of, or else itself */
    private record Row(Port port, Port whole, Labels labels) {}

    private final Planes planes;

    private final String kind;
    private final List<Port> ports;
    private final List<byte[]> labels;
    private final List<Series> fromScan;

    /** Works out what holds for as long as the scan does. Routers count as adapters. */
    PortMetrics(Fabric fabric, boolean switches) {
        kind = switches ? "switch" : "hca";

        planes = Planes.of(fabric);
        List<Port> wholes = planes.merged().nodes().stream()
                .filter(node -> node.isSwitch() == switches)
                .flatMap(node -> node.ports().stream())
                .toList();
        List<Row> rows = distinct(wholes.stream()
                .flatMap(whole ->
                        planes.planes(whole.id()).stream().map(port -> new Row(port, whole, labels(planes, port)))));
        List<Row> devices = distinct(rows.stream()
                .map(row -> new Row(
                        row.whole, row.whole, Labels.of("guid", row.whole.guid().toString()))));
        List<Row> linked = rows.stream().filter(row -> row.port.hasLink()).toList();
        ports = linked.stream().map(Row::port).toList();
        labels = linked.stream()
                .map(row -> PortCounts.labels(row.whole.guid(), row.whole.number(), planes.number(row.port)))
                .toList();

        ToIntFunction<Row> planesUp = row -> switches
                ? 1
                : (int) planes.planes(row.whole.id()).stream()
                        .filter(Port::hasLink)
                        .count();
        String device = "infiniband_" + kind + "_";
        // The exporter gives an adapter's rates without a port.
        String rated = switches ? device + "port_" : device;
        fromScan = Stream.of(
                        MetricFamily.info(
                                device + "info",
                                "A device's name and LID.",
                                devices.stream()
                                        .map(row -> row.labels.merge(Labels.of(
                                                kind,
                                                row.port.node().description(),
                                                "lid",
                                                row.port.lid().toString(),
                                                "host",
                                                AlertLabels.host(row.port.node()))))
                                        .sorted()
                                        .toList()),
                        MetricFamily.info(
                                device + "uplink_info",
                                "What is at the other end of a port's cable.",
                                linked.stream()
                                        .filter(row -> row.whole.peer() != null)
                                        .map(row -> uplink(row.whole))
                                        .distinct()
                                        .sorted()
                                        .toList()),
                        MetricFamily.gauge(
                                device + "port_state",
                                "1 Down, 2 Initialize, 3 Armed, 4 Active.",
                                rows,
                                Row::labels,
                                row -> row.port.info() == null
                                        ? Double.NaN
                                        : row.port.info().getInt(PortInfo.STATE)),
                        rates(
                                device + "port_width_lanes",
                                "The lanes that a link runs on.",
                                linked,
                                PortMetrics::lanes,
                                any -> 1),
                        rates(
                                rated + "rate_bytes_per_second",
                                "What a link can carry.",
                                switches ? linked : devices,
                                LinkRate::dataBytesPerSecond,
                                planesUp),
                        rates(
                                rated + "raw_rate_bytes_per_second",
                                "What a link signals, coding included.",
                                switches ? linked : devices,
                                LinkRate::signalBytesPerSecond,
                                planesUp))
                .map(Series::rendered)
                .toList();
    }

    static Labels labels(Planes planes, Port plane) {
        Port whole = requireNonNull(planes.merged().port(planes.whole(plane.id())));
        return planes.number(plane) == 0
                ? labels(whole)
                : labels(whole).add("plane", Integer.toString(planes.number(plane)));
    }

    private static Labels labels(Port port) {
        return Labels.of("guid", port.guid().toString(), "port", Integer.toString(port.number()));
    }

    /** Sorted here once, or the client would sort them for each metric. Ports that share a GUID cannot both have a series. */
    private static List<Row> distinct(Stream<Row> rows) {
        return List.copyOf(rows.collect(Collectors.toMap(Row::labels, row -> row, (first, twin) -> first, TreeMap::new))
                .values());
    }

    private Labels uplink(Port port) {
        Port peer = requireNonNull(port.peer());
        String type = switch (peer.node().type()) {
            case SWITCH -> "SW";
            case CA -> "CA";
            case ROUTER -> "RT";
        };
        return labels(port)
                .merge(Labels.of(
                        kind,
                        port.node().description(),
                        "uplink",
                        peer.node().description(),
                        "uplink_guid",
                        peer.guid().toString(),
                        "uplink_type",
                        type,
                        "uplink_port",
                        Integer.toString(peer.number()),
                        "uplink_lid",
                        peer.lid().toString(),
                        "host",
                        AlertLabels.host(port.node().isSwitch() ? peer.node() : port.node())));
    }

    List<Series> fromScan() {
        return fromScan;
    }

    /** Reads each port once, and not once for each metric: the ports lie all over the heap. */
    List<Series> counters(Map<PortId, CounterValues> counters) {
        String prefix = "infiniband_" + kind + "_port_";

        Map<Counter, PortCounts> plain = new EnumMap<>(Counter.class);
        COUNTERS.forEach((counter, name) -> plain.put(
                counter, new PortCounts(prefix + name, counter + (counter.isData() ? ", in bytes." : "."), labels)));
        List<PortCounts> casts = IntStream.range(0, CASTS.size())
                .mapToObj(i -> new PortCounts(
                        prefix + CASTS.get(i), PortCountersExtended.CASTS.get(i).name() + ".", labels))
                .toList();
        List<Labels> saturated = new ArrayList<>();
        for (int row = 0; row < ports.size(); row++) {
            CounterValues values = counters.get(ports.get(row).id());
            if (values == null) {
                continue;
            }
            for (Map.Entry<Counter, PortCounts> each : plain.entrySet()) {
                Counter counter = each.getKey();
                each.getValue().set(row, unsigned(values.get(counter)) * (counter.isData() ? Change.WORD_BYTES : 1));
                if (values.isSaturated(counter)) {
                    saturated.add(labels(planes, ports.get(row)).add("counter", counter.toString()));
                }
            }
            for (int i = 0; i < casts.size(); i++) {
                casts.get(i).set(row, unsigned(values.cast(PortCountersExtended.CASTS.get(i))));
            }
        }
        return Stream.of(
                        plain.values(),
                        casts,
                        List.of(MetricFamily.info(
                                prefix + "saturated",
                                "Present for a counter that is stuck at its maximum, and so looks quiet.",
                                saturated)))
                .<Series>flatMap(Collection::stream)
                .toList();
    }

    private static double unsigned(OptionalLong count) {
        return count.isEmpty() ? Double.NaN : count.getAsLong() + (count.getAsLong() < 0 ? 0x1p64 : 0);
    }

    private static MetricFamily rates(
            String name,
            String help,
            List<Row> rows,
            Function<LinkRate, OptionalDouble> value,
            ToIntFunction<Row> times) {
        return MetricFamily.gauge(name, help, rows, Row::labels, row -> {
            Link cable = Link.of(row.port);
            LinkRate rate = cable == null ? row.port.rate() : cable.rate();
            return rate == null || !row.port.hasLink()
                    ? Double.NaN
                    : value.apply(rate).orElse(Double.NaN) * times.applyAsInt(row);
        });
    }

    private static OptionalDouble lanes(LinkRate rate) {
        LinkWidth width = rate.width();
        return width == null ? OptionalDouble.empty() : OptionalDouble.of(width.lanes());
    }
}
