package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.transport.LocalPort;
import org.jspecify.annotations.Nullable;

/** Looks for change and scans, beside the sweeps. Only the watch's thread calls it. */
final class Rescanner implements AutoCloseable {
    /** A scan with gaps is repeated this soon, and then after twice as long each time. */
    private static final Duration WHILE_INCOMPLETE = Duration.ofSeconds(20);

    /** The fabric gets a rest of this many times as long as a scan took, however much changes. */
    private static final int PAUSE_FACTOR = 3;

    /** A scan is stuck when it has taken this much longer than twice the last. */
    private static final Duration STUCK = Duration.ofSeconds(3);

    private final FabricAccess subnet;
    private final CollectorSchedule collectors;
    private final Duration rescan;
    private final BackgroundWork background;
    private final LongSupplier clock;
    private final MasterWatch master = new MasterWatch();
    private BackgroundWork.@Nullable Job<News> job;
    /** They outlast a look that is given up. */
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

    private boolean isScanWanted, isScanning, hasGivenUp;
    private long jobBegan;
    private int incompleteScans;

    /** What one look has found. With a change that must wait for the pause to end, {@code scan} is null too. */
    record News(
            List<Event> events, boolean sawChange, @Nullable CurrentScan scan) {}

    Rescanner(
            FabricAccess subnet,
            CollectorSchedule collectors,
            Duration rescan,
            BackgroundWork background,
            LongSupplier clock) {
        this.subnet = subnet;
        this.collectors = collectors;
        this.rescan = rescan;
        this.background = background;
        this.clock = clock;
    }

    /** Whether the look that is under way was known to be a scan when it began. */
    boolean isScanning() {
        return job != null && isScanning;
    }

    boolean isBusy() {
        return job != null;
    }

    void wantScan() {
        isScanWanted = true;
    }

    /** The news of the look that is under way, if it ends within a time. */
    Optional<News> news(Duration limit) {
        BackgroundWork.Job<News> running = job;
        if (running == null) {
            return Optional.empty();
        }
        try {
            Optional<News> news = running.result(limit);
            job = news.isPresent() ? null : running;
            news.ifPresent(this::note);
            return news.map(own -> {
                List<Event> told = new ArrayList<>();
                events.drainTo(told);
                return new News(told, own.sawChange, own.scan);
            });
        } catch (RuntimeException e) {
            job = running.isDone() ? null : running;
            throw e;
        }
    }

    private void note(News news) {
        hasGivenUp = false;
        CurrentScan scan = news.scan;
        if (scan == null) {
            isScanWanted |= news.sawChange;
        } else {
            incompleteScans = scan.readings().isWhole() ? 0 : incompleteScans + 1;
        }
    }

    /**
     * Ends a scan that the fabric has changed under, and returns whether it did. It would wait for each node that it had found and
     * that is now cut off, and then blame those. The next one is left to end, however much changes.
     */
    boolean giveUpIfStuck(CurrentScan last) {
        if (job == null
                || job.isDone()
                || !isScanWanted
                || hasGivenUp
                || clock.getAsLong() - jobBegan < 2 * (last.ended() - last.began()) + STUCK.toNanos()) {
            return false;
        }
        hasGivenUp = true;
        close();
        return true;
    }

    /** Starts a look unless one is under way, and returns whether it did. Without a current scan, it is a scan. */
    boolean start(@Nullable CurrentScan current, Supplier<Set<PortId>> wasCabled) {
        if (job != null) {
            return false;
        }
        Set<PortId> cabled = wasCabled.get();
        Map<RegisteredCollector, CollectorRunner.Reading> previous = collectors.previousReadings();
        boolean mayScan = current == null || hasRested(current);
        boolean mustScan = mayScan && (current == null || isScanWanted || isOld(current));
        isScanWanted &= !mustScan;
        isScanning = mustScan;
        jobBegan = clock.getAsLong();
        job = background.start(() -> {
            boolean sawChange = current != null && !mustScan && look(current);
            return new News(
                    List.of(),
                    sawChange,
                    mustScan || (sawChange && mayScan) ? scan(current == null, cabled, previous) : null);
        });
        return true;
    }

    /** A small fabric's scan is slow only for its timeouts, so the pause is at most two milliseconds for each cable. */
    boolean hasRested(CurrentScan scan) {
        return clock.getAsLong() - scan.ended()
                >= Math.min(
                        PAUSE_FACTOR * (scan.ended() - scan.began()),
                        Duration.ofMillis(2L * scan.fabric().links().size()).toNanos());
    }

    private boolean isOld(CurrentScan scan) {
        long age = clock.getAsLong() - scan.ended();
        return age >= rescan.toNanos()
                || (incompleteScans > 0 && age >= WHILE_INCOMPLETE.toNanos() << Math.min(incompleteScans - 1, 12));
    }

    /** The master is asked last: by a route that has been cut, that takes so long that a short outage is over. */
    private boolean look(CurrentScan current) {
        try (MadSession session = subnet.openBeside()) {
            // Through another port, this scan's routes lead elsewhere.
            return !session.localPort().name().equals(current.localPort().name())
                    || current.changes().seesChange(session)
                    || master.look(session, current.fabric(), events::add);
        }
    }

    private CurrentScan scan(
            boolean isAlone, Set<PortId> wasCabled, Map<RegisteredCollector, CollectorRunner.Reading> previous) {
        long began = clock.getAsLong();
        MadSession session = isAlone ? subnet.open() : subnet.openBeside();
        try {
            LocalPort local = session.localPort();
            Fabric fabric = subnet.scan(session);
            master.look(session, fabric, events::add);
            ChangeDetector changes = new ChangeDetector(local, fabric, wasCabled);
            CollectorSchedule.Prepared readings = collectors.prepare(fabric, session, previous);
            return new CurrentScan(session, local, fabric, changes, readings, began, clock.getAsLong());
        } catch (RuntimeException | Error e) {
            session.close();
            throw e;
        }
    }

    @Override
    public void close() {
        BackgroundWork.Job<News> running = job;
        job = null;
        if (running != null && running.isDone()) {
            try {
                running.result(Duration.ZERO).map(News::scan).ifPresent(CurrentScan::close);
            } catch (RuntimeException e) {
                // One that failed has closed its session.
            }
        } else if (running != null) {
            running.cancel();
        }
    }
}
