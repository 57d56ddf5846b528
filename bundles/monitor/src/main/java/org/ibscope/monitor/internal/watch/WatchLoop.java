package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.CounterReader;
import org.ibscope.health.Counters;
import org.ibscope.health.Report;
import org.ibscope.monitor.internal.events.Event;
import org.ibscope.monitor.internal.events.EventRecorder;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One step for each sweep: read the counters, look for change, scan if that is due, and judge. It has no thread or clock of its own. */
public final class WatchLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchLoop.class);

    /** Nothing cheap shows that a silent switch is back, so a scan with gaps is repeated this soon. */
    private static final Duration WHILE_INCOMPLETE = Duration.ofSeconds(20);

    /** Sweeps get this many times as long as a scan took, however much changes. */
    private static final int PAUSE_FACTOR = 3;

    private final Source source;
    private final Duration rescan;
    private final EventRecorder journal;
    private final LongSupplier clock;
    private final List<Event> events = new ArrayList<>();
    private final CableTracker cables = new CableTracker(events::add);
    private final MasterWatch master = new MasterWatch(events::add);
    private final FindingTracker ledger;

    private @Nullable CurrentScan scanned;
    private @Nullable Fabric lastWhole;
    private Map<PortId, CounterValues> lastCounters = Map.of();
    private RecentRates history = RecentRates.EMPTY;
    private boolean changed;
    private int unread = -1;
    private long scans;
    private long sweeps;
    private long scannedAt;
    private Duration scanTook = Duration.ZERO;

    /** @param clock tells time as System.nanoTime does */
    public WatchLoop(Source source, Duration rescan, Duration hold, EventRecorder journal, LongSupplier clock) {
        this.source = source;
        this.rescan = rescan;
        this.journal = journal;
        this.clock = clock;
        ledger = new FindingTracker(hold, events::add);
    }

    /**
     * A failure after the first step is a gap in the status, and the next step starts afresh.
     *
     * @throws IbException if the thread is interrupted, or if the settings prove unusable at the first step
     */
    public WatchState step() {
        try {
            return sweep();
        } catch (RuntimeException e) {
            if (Thread.currentThread().isInterrupted() || (sweeps == 0 && e instanceof InputException)) {
                throw e;
            }
            LOG.debug("A sweep failed", e);
            close();
            Gap gap = new Gap(
                    List.of(),
                    "the fabric could not be read (" + (e instanceof IbException ? e.getMessage() : e) + ")",
                    "It is tried again at each sweep.");
            return publish(
                    Snapshot.of(lastWhole == null ? new FabricBuilder().build() : lastWhole)
                            .withSettings(Map.of("only", List.of("unreachable")))
                            .with(gap),
                    Duration.ZERO,
                    0);
        } finally {
            journal.add(events);
            events.clear();
        }
    }

    private WatchState sweep() {
        CurrentScan current = scanned == null ? scan() : scanned;
        changed |= master.look(current.session, current.snapshot.fabric());
        changed |= current.lookout.seesChange();
        // Before the counters, so that no time goes on ports that are known to be gone.
        current = isScanDue(current) ? scan() : current;
        long began = clock.getAsLong();
        CounterReader.Reading reading = current.counters.read();
        Duration took = Duration.ofNanos(clock.getAsLong() - began);
        int missing = reading.values().isEmpty() ? current.linkedPorts : reading.unreadPorts();
        changed |= cables.swept(reading.values(), current.snapshot.fabric(), clock.getAsLong());
        changed |= unread >= 0 && missing != unread;
        unread = missing;

        // With no earlier reading, all that a counter holds is from before the window.
        Counters counters = new Counters(lastCounters.isEmpty() ? reading.values() : lastCounters, reading.values());
        history = history.plus(Instant.now(), counters);
        lastCounters = reading.values();
        Snapshot snapshot = current.snapshot.withGaps(reading.gaps());
        return publish(reading.values().isEmpty() ? snapshot : snapshot.with(Counters.class, counters), took, missing);
    }

    private boolean isScanDue(CurrentScan current) {
        Duration age = Duration.ofNanos(clock.getAsLong() - scannedAt);
        boolean wanted = changed
                || age.compareTo(rescan) >= 0
                || (!current.snapshot.complete() && age.compareTo(WHILE_INCOMPLETE) >= 0);
        // A small fabric's scan is slow only for its timeouts, so the pause is at most a millisecond for each port.
        return wanted
                && age.compareTo(Collections.min(
                                List.of(scanTook.multipliedBy(PAUSE_FACTOR), Duration.ofMillis(current.linkedPorts))))
                        >= 0;
    }

    private CurrentScan scan() {
        long began = clock.getAsLong();
        CurrentScan fresh = source.scan(fabric -> {
            cables.scanned(fabric, clock.getAsLong());
            return cables.downEnds().collect(Collectors.toSet());
        });
        close();
        scanned = fresh;
        Fabric fabric = fresh.snapshot.fabric();
        // The others have not left just because this host cannot see them.
        if (!CurrentScan.isCutOff(fabric)) {
            events.addAll(lastWhole == null ? List.of() : NodeChanges.between(lastWhole, fabric));
            lastWhole = fabric;
        }
        scans++;
        changed = false;
        unread = -1;
        scannedAt = clock.getAsLong();
        scanTook = Duration.ofNanos(scannedAt - began);
        return fresh;
    }

    private WatchState publish(Snapshot snapshot, Duration took, int missing) {
        Report judged = source.health().judge(snapshot);
        Report.Outcome flaps =
                new Report.Outcome(CableTracker.FLAPPING, null, cables.flaps(clock.getAsLong()), List.of());
        Report report = ledger.settle(
                new Report(
                        judged.snapshot(),
                        Stream.concat(
                                        Stream.of(flaps),
                                        judged.outcomes().stream().map(this::explained))
                                .toList()),
                clock.getAsLong());
        return new WatchState(
                report, history, scans, ++sweeps, Instant.now(), took, scanTook, missing, scanned != null);
    }

    /** With no scan, the checks were not left out by the user. */
    private Report.Outcome explained(Report.Outcome outcome) {
        return scanned != null || outcome.skipped() == null
                ? outcome
                : new Report.Outcome(outcome.id(), "the fabric could not be read", List.of(), List.of());
    }

    @Override
    public void close() {
        if (scanned != null) {
            scanned.close();
            scanned = null;
        }
    }
}
