package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One step for each sweep: look for change, scan if that is due, collect, and judge. It has no thread or clock of its own. */
public final class WatchLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchLoop.class);

    /** Nothing cheap shows that a silent switch is back, so a scan with gaps is repeated this soon. */
    private static final Duration WHILE_INCOMPLETE = Duration.ofSeconds(20);

    /** Sweeps get this many times as long as a scan took, however much changes. */
    private static final int PAUSE_FACTOR = 3;

    private final Subnet subnet;
    private final CollectorSchedule collectors;
    private final Health health;
    private final Duration rescan;
    private final Consumer<List<Event>> happened;
    private final LongSupplier clock;
    private final List<Event> events = new ArrayList<>();
    private final CableTracker cables = new CableTracker(events::add);
    private final MasterWatch master = new MasterWatch(events::add);
    private final FindingTracker findings;

    private @Nullable CurrentScan scanned;
    private @Nullable Fabric lastWhole;
    private boolean complete = true;
    private boolean changed;
    private int unread = -1;
    private long scans;
    private long sweeps;
    private long scannedAt;
    private Duration scanTook = Duration.ZERO;

    /** @param clock tells time as System.nanoTime does */
    public WatchLoop(
            Subnet subnet,
            CollectorSchedule collectors,
            Health health,
            Duration rescan,
            Duration hold,
            Consumer<List<Event>> happened,
            LongSupplier clock) {
        this.subnet = subnet;
        this.collectors = collectors;
        this.health = health;
        this.rescan = rescan;
        this.happened = happened;
        this.clock = clock;
        findings = new FindingTracker(hold, events::add);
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
            happened.accept(List.copyOf(events));
            events.clear();
        }
    }

    private WatchState sweep() {
        CurrentScan current = scanned == null ? scan() : scanned;
        changed |= master.look(current.session, current.fabric);
        changed |= current.changes.seesChange();
        // Before the counters, so that no time goes on ports that are known to be gone.
        current = isScanDue(current) ? scan() : current;
        Snapshot snapshot = collectors.sweep(current);
        Optional<CollectorSchedule.Reading> reading = collectors.latest(Counters.COLLECTOR);
        Map<PortId, CounterValues> counters =
                snapshot.get(Counters.class).map(Counters::latest).orElse(Map.of());
        int missing = counters.isEmpty()
                ? current.linkedPorts
                : reading.stream()
                        .flatMap(own -> own.added().collectorsGaps().stream())
                        .mapToInt(gap -> gap.ports().size())
                        .sum();
        changed |= cables.swept(counters, current.fabric, clock.getAsLong());
        changed |= unread >= 0 && missing != unread;
        unread = missing;
        return publish(snapshot, reading.map(CollectorSchedule.Reading::took).orElse(Duration.ZERO), missing);
    }

    private boolean isScanDue(CurrentScan current) {
        Duration age = Duration.ofNanos(clock.getAsLong() - scannedAt);
        boolean wanted = changed || age.compareTo(rescan) >= 0 || (!complete && age.compareTo(WHILE_INCOMPLETE) >= 0);
        // A small fabric's scan is slow only for its timeouts, so the pause is at most a millisecond for each port.
        return wanted
                && age.compareTo(Collections.min(
                                List.of(scanTook.multipliedBy(PAUSE_FACTOR), Duration.ofMillis(current.linkedPorts))))
                        >= 0;
    }

    private CurrentScan scan() {
        long began = clock.getAsLong();
        CurrentScan fresh = subnet.scan(fabric -> {
            cables.scanned(fabric, clock.getAsLong());
            return cables.downEnds().collect(Collectors.toSet());
        });
        close();
        scanned = fresh;
        // A collector that failed as a whole names no port, and would fail again however often the fabric were scanned.
        complete = collectors.afterScan(fresh).collectorsGaps().stream()
                        .allMatch(gap -> gap.ports().isEmpty())
                && fresh.fabric.complete();
        Fabric fabric = fresh.fabric;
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
        Report judged = health.judge(snapshot);
        Report.Outcome flaps =
                new Report.Outcome(CableTracker.FLAPPING, null, cables.flaps(clock.getAsLong()), List.of());
        Report report = findings.settle(
                new Report(
                        judged.snapshot(),
                        Stream.concat(
                                        Stream.of(flaps),
                                        judged.outcomes().stream().map(this::explained))
                                .toList()),
                health.openAtOnce(),
                clock.getAsLong());
        return new WatchState(report, scans, ++sweeps, Instant.now(), took, scanTook, missing, scanned != null);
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
