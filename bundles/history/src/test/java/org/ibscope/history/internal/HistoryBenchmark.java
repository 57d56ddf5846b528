package org.ibscope.history.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.TimeRange;

/** Records made-up sweeps of a fat tree's ports, then gives the file's size and the time of a query. itests/bench/history runs it. */
public final class HistoryBenchmark {
    private static final int SWITCH_PORTS = 32, GAUGES = 10;

    private HistoryBenchmark() {}

    /** Takes a folder, the number of hosts and the number of hours. */
    public static void main(String[] arguments) throws Exception {
        Path file = Path.of(arguments[0], HistoryFile.NAME);
        int hosts = Integer.parseInt(arguments[1]);
        FabricBuilder builder = new FabricBuilder();
        List<PortId> ports = new ArrayList<>();
        for (int node = 1; node <= hosts + 5 * hosts / SWITCH_PORTS; node++) {
            Guid guid = new Guid(node);
            int count = node <= hosts ? 1 : SWITCH_PORTS;
            builder.node(guid, node <= hosts ? NodeType.CA : NodeType.SWITCH, count)
                    .description("node" + node);
            IntStream.rangeClosed(1, count).forEach(port -> ports.add(new PortId(guid, port)));
        }
        Instant end = record(file, builder.build(), ports, Integer.parseInt(arguments[2]));
        System.out.printf("%,d ports, %s hours: %d MB%n", ports.size(), arguments[2], Files.size(file) / 1_000_000);
        try (HistoryFile opened = HistoryFile.open(file, false)) {
            opened.list(
                            row -> "%s, tier %d: %d blocks of %.1f MB"
                                    .formatted(
                                            row.getString(1),
                                            row.getInt(2),
                                            row.getInt(3),
                                            row.getDouble(4) / row.getInt(3) / 1e6),
                            "SELECT kind, tier, count(*), sum((SELECT sum(length(data)) FROM samples WHERE block = id)) FROM blocks GROUP BY 1, 2")
                    .forEach(System.out::println);
        }
        for (int run = 0; run < 3; run++) {
            long began = System.nanoTime();
            int length = HistoryQuery.read(file, "node" + (hosts + 1 + run), "7", new TimeRange(Instant.EPOCH, end))
                    .json()
                    .line()
                    .length();
            System.out.printf(
                    "A switch port's whole past, %d kB of JSON: %d ms%n",
                    length / 1000, (System.nanoTime() - began) / 1_000_000);
        }
    }

    /** A sweep a minute, since a large fabric's blocks are that long anyway. Every port has traffic, and one in a thousand errors. */
    private static Instant record(Path file, Fabric fabric, List<PortId> ports, int hours) {
        HistoryRecorder recorder = new HistoryRecorder(file, false);
        Random random = new Random(1);
        Instant now = Instant.parse("2026-11-01T00:00:00Z");
        Snapshot measured = Snapshot.of(fabric);
        Map<PortId, CounterValues> last = Map.of();
        Map<Counter, Long> values = new EnumMap<>(Counter.class);
        for (long minute = 0; minute <= 60L * hours; minute++, now = now.plusSeconds(60)) {
            Map<PortId, CounterValues> read = new HashMap<>();
            for (int i = 0; i < ports.size(); i++) {
                for (Counter counter : List.of(Counter.XMIT_DATA, Counter.RCV_DATA, Counter.XMIT_WAIT)) {
                    values.put(counter, (minute << 32) + random.nextInt(1 << 30));
                }
                values.put(Counter.SYMBOL_ERRORS, i % 1000 == 0 ? minute : 0);
                read.put(ports.get(i), CounterValues.of(values, Set.of(), TimeUnit.MINUTES.toNanos(minute)));
            }
            if (minute % 5 == 0) {
                measured = Snapshot.of(fabric)
                        .withMeasurements(IntStream.range(0, GAUGES)
                                .mapToObj(i -> Quantity.gauge("gauge" + i, "", ""))
                                .flatMap(gauge -> ports.stream().map(port -> gauge.at(port, random.nextDouble())))
                                .toList());
            }
            recorder.swept(
                    new MadeUpSweep(measured.with(Counters.class, new Counters(last, read)), List.of(), Map.of(), now));
            last = read;
        }
        recorder.close();
        return now;
    }
}
