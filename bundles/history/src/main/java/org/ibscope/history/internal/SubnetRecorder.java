package org.ibscope.history.internal;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.IbException;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;

/** Writes one subnet's sweeps and events to its file. What cannot be written waits in memory, as far as that is bounded. */
final class SubnetRecorder {
    /** Without a write-ahead log, a reader holds up the writer. That is no fault unless it lasts. */
    private static final int MOST_BUSY_SWEEPS = 6;

    /** Unless the sweeps have been this far apart before. */
    private static final long LONGEST_STEP = 600_000;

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

    private final Path path;
    private final Map<Bucket.Kind, Bucket> buckets = new EnumMap<>(Bucket.Kind.class);

    /** By quantity, the values that were taken last. Each new reading is a new list. */
    private final Map<String, List<Measurement>> taken = new HashMap<>();

    /** The counters up to which errors are in the file. So a sweep that is missed, or not written, loses none. */
    private Map<PortId, CounterValues> written = Map.of();

    private @Nullable HistoryWriter writer;
    private long namedScan = -1;
    private @Nullable AdaptiveRouting writtenRouting;
    /** The ends of the cables that are out of the last scan's sight. */
    private List<PortId> unseen = List.of();

    private long lastSweep, step;

    private int busySweeps;

    SubnetRecorder(Path path) {
        this.path = path;
    }

    /**
     * Returns whether the sweep and the events are in the file.
     *
     * @throws IbException if it cannot be written
     */
    boolean record(SweepResult sweep, List<Event> events, Duration age, long bytes) {
        boolean isWritten = false;
        try {
            if (Files.notExists(path)) {
                // Someone has moved it away.
                close();
                UserFiles.makeFolder(path.toAbsolutePath().resolveSibling("."));
            }
            if (writer == null) {
                writer = new HistoryWriter(path);
            }
            write(sweep, events, writer);
            isWritten = true;
            Thinning thinning = new Thinning(writer.file, lastSweep);
            thinning.trim(age, bytes);
            // Sweeps that are minutes apart must join more at a time, or thinning never catches up.
            long joins = 1 + step / 60_000;
            while (joins > 0 && thinning.joinSome()) {
                joins--;
            }
            writer.file.commit();
            busySweeps = 0;
        } catch (SQLException e) {
            close();
            if (!HistoryFile.isBusy(e) || ++busySweeps > MOST_BUSY_SWEEPS) {
                throw new IbException(
                        "cannot write " + path + " (" + HistoryFile.cause(e)
                                + "). The sweeps go on, and the history has a gap until "
                                + (HistoryFile.isDamaged(e) ? "you move the damaged file away" : "this is fixed"),
                        e);
            }
        }
        return isWritten;
    }

    private void write(SweepResult sweep, List<Event> events, HistoryWriter out) throws SQLException {
        Snapshot snapshot = sweep.snapshot();
        long now = sweep.ended().toEpochMilli();
        long elapsed = lastSweep == 0 ? 0 : now - lastSweep;
        // The clock was set, or the host was suspended. No block and no run may span that.
        long longest = Math.max(LONGEST_STEP, 10 * step);
        boolean isBreak = elapsed < 0 || elapsed > longest;
        step = Math.max(0, Math.min(elapsed, longest));
        if (isBreak) {
            for (Bucket bucket : buckets.values()) {
                out.block(bucket, lastSweep);
            }
            buckets.clear();
        }
        long began = isBreak ? now : now - step;
        lastSweep = now;
        AdaptiveRouting routing = snapshot.get(AdaptiveRouting.class).orElse(null);
        if (namedScan != sweep.scans() || !Objects.equals(routing, writtenRouting)) {
            RoutingWriter.write(snapshot.fabric(), routing, now, out);
            writtenRouting = routing;
        }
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
        out.swept(now, step, isBreak);
        List<Bucket> full = buckets.values().stream()
                .filter(bucket -> now - bucket.since
                        >= BLOCK_MILLIS_PER_NODE * snapshot.fabric().nodes().size())
                .toList();
        for (Bucket bucket : full) {
            out.block(bucket, now);
        }
        out.file.commit();

        written = counters.latest();
        full.forEach(bucket -> buckets.remove(bucket.kind));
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

    void close() {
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
