package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.IbException;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Writes each sweep and event to the file. What cannot be written waits in memory, as far as that is bounded. */
@Component
public final class HistoryRecorder implements WatchListener {
    private static final Setting
            DAYS =
                    Setting.value("history-days", "N", "How many days of history to keep; 30 by default.")
                            .validatedBy(HistoryRecorder::days),
            SIZE =
                    Setting.value("history-size", "MB", "The largest size of the history file; 2000 by default.")
                            .validatedBy(HistoryRecorder::bytes);

    /** Held while a sweep is written, so that a command in the service can wait for the sweep that it has seen end. */
    static final Object WRITING = new Object();

    private static final int MOST_EVENTS = 10_000;

    /** A quantity with more values than this gets a block of its own. */
    private static final int MOST_IN_MEMORY = 100_000;

    /** A block costs a row for each node, so a large fabric's take in several sweeps: a minute's for 10,000 nodes. */
    private static final long BLOCK_MILLIS_PER_NODE = 6;

    private static final List<Counter> ERRORS = Stream.of(Counter.values())
            .filter(counter -> !counter.isTraffic() && counter != Counter.XMIT_WAIT)
            .toList();
    private static final Map<Counter, TimeSeries> TRAFFIC = Map.of(
            Counter.XMIT_DATA,
            TimeSeries.SENT,
            Counter.RCV_DATA,
            TimeSeries.RECEIVED,
            Counter.XMIT_WAIT,
            TimeSeries.WAITS);

    private final @Nullable Path path;
    private final String mark;
    private final Deque<Event> events = new ArrayDeque<>();
    private final Map<Bucket.Kind, Bucket> buckets = new EnumMap<>(Bucket.Kind.class);

    /** By quantity, the values that were taken last. Each new reading is a new list. */
    private final Map<String, List<Measurement>> taken = new HashMap<>();

    /** The counters up to which errors are in the file. So a sweep that is missed, or not written, loses none. */
    private Map<PortId, CounterValues> written = Map.of();

    private @Nullable HistoryWriter writer;
    private long namedScan = -1;
    /** The ends of the cables that are out of the last scan's sight. */
    private List<PortId> unseen = List.of();

    private long lastSweep;

    @Activate
    public HistoryRecorder(BundleContext context) {
        this(HistoryPlace.of(context), "sim".equals(context.getProperty("ibscope.transport")));
    }

    /** With no path, nothing is kept. */
    HistoryRecorder(@Nullable Path path, boolean isSimulated) {
        this.path = path;
        mark = isSimulated ? " (simulated)" : "";
    }

    private static Duration days(String text) {
        return Duration.ofDays(Numbers.parseInt("--history-days", text, 1, 3650));
    }

    private static long bytes(String text) {
        return 1_000_000 * Numbers.parse("--history-size", text, 10, 1_000_000);
    }

    @Override
    public List<Setting> options() {
        return List.of(DAYS, SIZE);
    }

    /** Findings have a table of their own. */
    @Override
    public synchronized void happened(List<Event> more) {
        more.stream()
                .filter(event -> !event.type().startsWith("finding-"))
                .forEach(event ->
                        events.add(new Event(event.time(), event.type(), event.message() + mark, event.ports())));
        while (events.size() > MOST_EVENTS) {
            events.remove();
        }
    }

    @Override
    public synchronized void swept(SweepResult sweep) {
        if (path == null) {
            return;
        }
        try {
            synchronized (WRITING) {
                if (writer == null) {
                    Files.createDirectories(path.toAbsolutePath().resolveSibling("."));
                    writer = new HistoryWriter(path);
                }
                write(sweep, writer);
            }
        } catch (SQLException | IOException e) {
            close();
            throw new IbException(
                    "cannot write " + path + " ("
                            + (e instanceof SQLException failure
                                    ? HistoryFile.cause(failure)
                                    : "its folder cannot be made")
                            + "). The sweeps go on, and the history has a gap until "
                            + (e instanceof SQLException failure && HistoryFile.isDamaged(failure)
                                    ? "you move the damaged file away"
                                    : "this is fixed"),
                    e);
        }
    }

    private void write(SweepResult sweep, HistoryWriter out) throws SQLException {
        Snapshot snapshot = sweep.snapshot();
        long now = sweep.ended().toEpochMilli();
        long began = lastSweep == 0 ? now : Math.min(lastSweep, now);
        lastSweep = now;
        if (namedScan != sweep.scans()) {
            out.nodes(snapshot.fabric());
            unseen = CableWriter.write(snapshot.fabric(), now, out);
            namedScan = sweep.scans();
        }
        Counters counters = snapshot.get(Counters.class).orElse(new Counters(Map.of(), Map.of()));
        writeErrors(counters, now, out);
        addTraffic(counters, began);
        addQuantities(snapshot, now, out);
        for (Event event : events) {
            out.event(event);
        }
        out.findings(sweep.open(), now);
        out.blindSpots.write(sweep, unseen, now);
        out.swept(now, now - began);
        List<Bucket> full = buckets.values().stream()
                .filter(bucket -> now - bucket.since
                        >= BLOCK_MILLIS_PER_NODE * snapshot.fabric().nodes().size())
                .toList();
        for (Bucket bucket : full) {
            out.block(bucket, now);
        }
        out.file.commit();
        events.clear();
        written = counters.latest();
        full.forEach(bucket -> buckets.remove(bucket.kind));

        Thinning thinning = new Thinning(out.file);
        thinning.trim(
                now,
                days(sweep.option(DAYS.name()).orElse("30")),
                bytes(sweep.option(SIZE.name()).orElse("2000")));
        thinning.joinSome(now);
        out.file.commit();
    }

    private void writeErrors(Counters counters, long now, HistoryWriter out) throws SQLException {
        for (Map.Entry<PortId, CounterValues> port : counters.latest().entrySet()) {
            CounterValues before =
                    written.getOrDefault(port.getKey(), counters.earlier().get(port.getKey()));
            if (before != null && port.getValue().differs(before, ERRORS)) {
                Counters pair = new Counters(Map.of(port.getKey(), before), Map.of(port.getKey(), port.getValue()));
                for (Counter counter : ERRORS) {
                    Optional<Change> growth =
                            pair.growth(port.getKey(), counter).filter(change -> change.gain() != 0);
                    if (growth.isPresent()) {
                        out.error(now, port.getKey(), growth.get());
                    }
                }
            }
        }
    }

    private Bucket bucket(Bucket.Kind kind, long since) {
        return buckets.computeIfAbsent(kind, unused -> new Bucket(kind, since));
    }

    private void addTraffic(Counters counters, long began) {
        counters.latest().forEach((port, now) -> {
            CounterValues before = counters.earlier().get(port);
            if (before != null) {
                TRAFFIC.forEach((counter, series) -> now.since(before, counter)
                        .ifPresent(change -> change.perSecond()
                                .ifPresent(rate ->
                                        bucket(Bucket.Kind.TRAFFIC, began).add(port, series, rate))));
            }
        });
    }

    @SuppressWarnings("ReferenceEquality")
    private void addQuantities(Snapshot snapshot, long now, HistoryWriter out) throws SQLException {
        Map<String, List<Measurement>> before = new HashMap<>(taken);
        taken.clear();
        for (Quantity quantity : snapshot.measurements().quantities()) {
            List<Measurement> values = snapshot.measurements().of(quantity);
            taken.put(quantity.id(), values);
            // A text matters only when it changes, but a number at each reading.
            if (quantity.kind() == Quantity.Kind.TEXT
                    ? values.equals(before.get(quantity.id()))
                    : values == before.get(quantity.id())) {
                continue;
            }
            if (quantity.kind() == Quantity.Kind.TEXT) {
                out.texts(values, snapshot.complete(), now);
            } else {
                Map<List<String>, TimeSeries> series = new HashMap<>();
                values.forEach(value -> bucket(Bucket.Kind.QUANTITIES, now)
                        .add(
                                value.port(),
                                series.computeIfAbsent(value.labels(), unused -> TimeSeries.of(value)),
                                value.number()));
                if (values.size() > MOST_IN_MEMORY) {
                    out.block(requireNonNull(buckets.remove(Bucket.Kind.QUANTITIES)), now);
                }
            }
        }
    }

    @Deactivate
    synchronized void close() {
        HistoryWriter open = writer;
        writer = null;
        namedScan = -1;
        taken.clear();
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException e) {
            // All that counts has been committed, or has failed already.
        }
    }
}
