package org.ibscope.history.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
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
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.TimeRange;

/** Records made-up sweeps of a fat tree's ports, then gives the file's size and the time of a query. itests/bench/history runs it. */
public final class HistoryBenchmark {

    private HistoryBenchmark() {}

    /** Takes a folder, a topology file, the number of hours, and the number of gauges at each port. */
    public static void main(String[] arguments) throws Exception {
        Path file = Path.of(arguments[0], HistoryFile.NAME);
        Fabric fabric = TopologyFile.read(Path.of(arguments[1]));
        List<PortId> ports = fabric.links().stream()
                .flatMap(link -> link.ends().stream())
                .map(Port::id)
                .toList();
        Instant end = record(file, fabric, ports, Integer.parseInt(arguments[2]), Integer.parseInt(arguments[3]));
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
            int length = HistoryQuery.read(
                            file,
                            fabric.nodes(NodeType.SWITCH).get(run).guid().toString(),
                            "7",
                            new TimeRange(Instant.EPOCH, end))
                    .json()
                    .line()
                    .length();
            System.out.printf(
                    "A switch port's whole past, %d kB of JSON: %d ms%n",
                    length / 1000, (System.nanoTime() - began) / 1_000_000);
        }
    }

    /** A sweep a minute, since a large fabric's blocks are that long anyway. Every port has traffic, one in a hundred is congested, and one in a thousand has errors. */
    private static Instant record(Path file, Fabric fabric, List<PortId> ports, int hours, int gauges) {
        OneSubnet recorder = new OneSubnet(file);
        Random random = new Random(1);
        Instant now = Instant.now().minus(Duration.ofHours(hours));
        Snapshot measured = Snapshot.of(fabric);
        Map<PortId, CounterValues> last = Map.of();
        Map<Counter, Long> values = new EnumMap<>(Counter.class);
        for (long minute = 0; minute <= 60L * hours; minute++, now = now.plusSeconds(60)) {
            Map<PortId, CounterValues> read = new HashMap<>();
            for (int i = 0; i < ports.size(); i++) {
                for (Counter counter : List.of(Counter.XMIT_DATA, Counter.RCV_DATA)) {
                    values.put(counter, (minute << 32) + random.nextInt(1 << 30));
                }
                values.put(
                        Counter.XMIT_WAIT,
                        i % 100 == 0
                                ? (minute << 28) + random.nextInt(1 << 26)
                                : (minute << 16) + random.nextInt(1 << 14));
                values.put(Counter.SYMBOL_ERRORS, i % 1000 == 0 ? minute : 0);
                read.put(ports.get(i), CounterValues.of(values, Set.of(), TimeUnit.MINUTES.toNanos(minute)));
            }
            if (minute % 5 == 0) {
                measured = Snapshot.of(fabric)
                        .withMeasurements(IntStream.range(0, gauges)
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
