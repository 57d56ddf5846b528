package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.fabric.watch.StoredFiles;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.pma.CounterValues;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One step for each sweep: take the rescanner's news, read the counters, and judge. Between the steps, and beside them, it follows the listeners' hints. */
public final class WatchLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WatchLoop.class);

    /** One cause gives hints from several switches, which one look should take. It also paces the looks in a storm. */
    private static final Duration GATHER = Duration.ofMillis(100);

    /** How often it sees to hinted scans between two sweeps. */
    private static final Duration TICK = Duration.ofMillis(200);

    /**
     * What the user has set.
     *
     * @param forget how long a cable is remembered after a scan last saw it
     * @param listenerOptions the values of the listeners' options, by name
     */
    public record Settings(Duration rescan, Duration hold, Duration forget, Map<String, String> listenerOptions) {}

    /** Where its events go. */
    public interface Events {
        /** Called at each sweep once the subnet is known, even with no events. */
        void happened(Subnet subnet, List<Event> events);

        /** Those that are too many for the log. */
        default void detailed(List<Event> events) {}
    }

    /** A new master needs a while to route, and its clients to join their groups again. */
    private static final Duration NEW_MASTER_SETTLES = Duration.ofSeconds(30);

    final Hints hints = new Hints();

    /** Guards all state against the thread that looks at switches. A step lets go of it for its long parts. */
    private final ReentrantLock lock = new ReentrantLock();

    private volatile Fabric lastScanned = new FabricBuilder().build();
    private boolean awaitsHintedScan, isClosed;

    private final FabricAccess access;
    private final CollectorSchedule collectors;
    private final Health health;
    private final Settings settings;
    private final WatchStore store;
    private final BackgroundWork background;
    private final Events listener;
    private final LongSupplier clock;
    private final List<Event> events = new ArrayList<>(), details = new ArrayList<>();
    private final Rescanner rescanner;
    private final CableTracker cables;
    private final SwitchOutages outages;
    private final FindingTracker findings;
    private final DriftTracker drift;
    private @Nullable CurrentScan scanned;
    private @Nullable Fabric lastWhole;
    private String watchedFrom = "", failure = "";
    private Instant lastWrite = Instant.EPOCH;

    /** When to scan for what a new master has set up. */
    private long settledAt = Long.MAX_VALUE;

    private int unread = -1;
    private long scans, sweeps, scanBegan;
    private Duration scanTook = Duration.ZERO;

    /** The clock tells nanoseconds since 1970, and never goes back. */
    public WatchLoop(
            FabricAccess access,
            CollectorSchedule collectors,
            Health health,
            DriftTracker drift,
            Settings settings,
            WatchStore store,
            BackgroundWork background,
            Events listener,
            LongSupplier clock) {
        this.access = access;
        this.collectors = collectors;
        this.health = health;
        this.drift = drift;
        this.settings = settings;
        this.store = store;
        this.background = background;
        this.listener = listener;
        this.clock = clock;
        rescanner = new Rescanner(access, collectors, settings.rescan, background, clock);
        outages = new SwitchOutages(settings.hold, events::add, details::add);
        cables = new CableTracker(settings.hold, settings.forget, outages::add, details::add);
        findings = new FindingTracker(settings.hold, events::add);
        access.known().ifPresent(known -> store.follow(known, cables, findings, clock.getAsLong()));
    }

    /** Takes a step at each interval, until the thread is interrupted. */
    public void run(Duration interval, Consumer<WatchState> swept) throws InterruptedException {
        Thread looker = new Thread(this::lookWhenHinted, "ibscope looks at switches");
        looker.setDaemon(true);
        looker.start();
        try {
            for (long next = System.nanoTime(); ; ) {
                swept.accept(step());
                // A sweep that ran over is followed by the next at once, and not by those that it missed.
                next += Math.max(interval.toNanos(), System.nanoTime() - next);
                while (next - System.nanoTime() > TICK.toNanos()) {
                    Thread.sleep(TICK.toMillis());
                    scanIfHinted();
                }
                TimeUnit.NANOSECONDS.sleep(Math.max(1, next - System.nanoTime()));
            }
        } finally {
            looker.interrupt();
        }
    }

    private void lookWhenHinted() {
        try {
            while (true) {
                hints.awaitSwitches();
                Thread.sleep(GATHER.toMillis());
                look(hints.takeSwitches());
            }
        } catch (InterruptedException e) {
            // The watch has ended.
        }
    }

    /** Tells at once of the links that have come or gone at some switches. */
    void look(Set<Guid> switches) {
        lock.lock();
        try {
            Fabric fabric = lastScanned;
            long began = clock.getAsLong(), scansBefore = scans;
            SwitchLook look = new SwitchLook(fabric, access.names(), cables.upAt(switches));
            unlocked(() -> {
                try (MadSession session = access.openBeside()) {
                    look.read(session, switches);
                    return look;
                }
            });
            if (scans != scansBefore) {
                // Which of the two is the later is unknown.
                switches.forEach(hints::lookAt);
            } else if (!isClosed) {
                cables.looked(look, fabric, began, clock.getAsLong());
                outages.looked(fabric, look::isCutOff, clock.getAsLong());
                tellEvents();
            }
        } catch (RuntimeException e) {
            LOG.debug("A look at some switches failed", e);
        } finally {
            hints.wantScan();
            lock.unlock();
        }
    }

    /** Scans without a sweep, so that no hint shortens the time over which the counters are judged. */
    void scanIfHinted() {
        lock.lock();
        try {
            if (scanned != null && rescanner.giveUpIfStuck(scanned)) {
                awaitsHintedScan = rescanner.start(scanned, cables::downEnds);
            }
            if (scanned != null
                    && !rescanner.isBusy()
                    && rescanner.hasRested(scanned)
                    && hints.takeScan(clock.getAsLong())) {
                rescanner.wantScan();
                awaitsHintedScan = rescanner.start(scanned, cables::downEnds);
            }
            if (awaitsHintedScan || (rescanner.isBusy() && hints.wantsScan())) {
                rescanner.news(Duration.ZERO).ifPresent(news -> {
                    awaitsHintedScan = false;
                    take(news);
                    tellEvents();
                });
            }
        } catch (RuntimeException e) {
            // The next step scans, and reports it if that fails too.
            LOG.debug("A scan between the sweeps failed", e);
            rescanner.wantScan();
        } finally {
            lock.unlock();
        }
    }

    private <T> T unlocked(Supplier<T> work) {
        lock.unlock();
        try {
            return work.get();
        } finally {
            lock.lock();
        }
    }

    Fabric fabric() {
        return lastScanned;
    }

    /**
     * Only the first step waits for a scan. A failure after that is a gap in the status, until a new scan has ended.
     *
     * @throws IbException if the thread is interrupted, or if the settings prove unusable at the first step
     */
    public WatchState step() {
        lock.lock();
        try {
            follow();
            return scanned == null ? publishFailure() : sweep(scanned);
        } catch (RuntimeException e) {
            if (Thread.currentThread().isInterrupted()
                    || (sweeps == 0 && access.known().isEmpty() && e instanceof InputException)) {
                throw e;
            }
            LOG.debug("A sweep failed", e);
            dropScan();
            failure = String.valueOf(e instanceof IbException ? e.getMessage() : e);
            scanBegan = clock.getAsLong();
            return publishFailure();
        } finally {
            try {
                tellEvents();
            } finally {
                lock.unlock();
            }
        }
    }

    private void tellEvents() {
        store.subnet().ifPresent(watched -> {
            listener.happened(
                    watched,
                    events.stream().map(event -> event.in(watched.name())).toList());
            listener.detailed(
                    details.stream().map(event -> event.in(watched.name())).toList());
        });
        events.clear();
        details.clear();
    }

    private void follow() {
        rescanner.news(Duration.ZERO).ifPresent(this::take);
        // --max-age answers from no scan that began before a write.
        if (!access.lastWrite().equals(lastWrite)) {
            lastWrite = access.lastWrite();
            rescanner.wantScan();
        }
        if (hints.takeScan(clock.getAsLong())) {
            rescanner.wantScan();
        }
        if (clock.getAsLong() >= settledAt) {
            settledAt = Long.MAX_VALUE;
            rescanner.wantScan();
        }
        if (findings.wantsScan(scanBegan, clock.getAsLong()) && !rescanner.isScanning()) {
            rescanner.wantScan();
        }
        if (scanned != null) {
            rescanner.giveUpIfStuck(scanned);
        }
        if (rescanner.start(scanned, cables::downEnds)) {
            rescanner
                    .news(sweeps == 0 ? Duration.ofDays(1) : background.patience())
                    .ifPresent(this::take);
        }
    }

    private void take(Rescanner.News news) {
        if (news.events().stream().anyMatch(event -> event.type().equals(MasterWatch.EVENT))) {
            settledAt = clock.getAsLong() + NEW_MASTER_SETTLES.toNanos();
        }
        CurrentScan fresh = news.scan();
        if (fresh != null) {
            adopt(fresh);
        }
        events.addAll(news.events());
    }

    private void adopt(CurrentScan fresh) {
        dropScan();
        scanned = fresh;
        collectors.adopt(fresh.readings());
        Fabric fabric = fresh.fabric();
        lastScanned = fabric;
        boolean isOtherSubnet = store.follow(fabric, fresh.localPort(), cables, findings, clock.getAsLong());
        if (isOtherSubnet || !fresh.localPort().name().equals(watchedFrom)) {
            begin(fresh);
        }
        cables.scanned(fabric, fresh.began(), clock.getAsLong());
        // The others have not left just because this host cannot see them.
        if (!CurrentScan.isCutOff(fabric)) {
            if (lastWhole != null) {
                Set<Guid> told = outages.scanned(lastWhole, fabric, clock.getAsLong());
                events.addAll(NodeChanges.between(lastWhole, fabric, cables.flappingNodes(), told));
            }
            lastWhole = fabric;
        }
        outages.flush();
        scans++;
        unread = -1;
        scanBegan = fresh.began();
        scanTook = Duration.ofNanos(fresh.ended() - fresh.began());
    }

    /** Until a port has been Active, each scan may be through another. And a port's cable may be moved to another subnet. */
    private void begin(CurrentScan scan) {
        watchedFrom = scan.localPort().name();
        drift.forget();
        lastWhole = null;
        events.add(Event.of(
                "started",
                "Watching from " + watchedFrom
                        + (access.isSettled() ? "" : ", while waiting for a port to become Active"),
                List.of(),
                scan.fabric()));
    }

    private WatchState sweep(CurrentScan scan) {
        Fabric fabric = scan.fabric();
        long began = clock.getAsLong();
        Snapshot snapshot = unlocked(() -> collectors.sweep(scan.session(), access::openBeside));
        events.addAll(drift.swept(collectors.previousReadings(), collectors.chosen()));
        ServiceMemory memory = new ServiceMemory(
                fabric,
                CableTracker.instant(scan.began()),
                scan.localPort().name(),
                access.names(),
                collectors.memory());
        Optional<CollectorRunner.Reading> reading = collectors.counters();
        Map<PortId, CounterValues> counters =
                snapshot.get(Counters.class).map(Counters::latest).orElse(Map.of());
        int missing = counters.isEmpty()
                ? (int) fabric.nodes().stream()
                        .flatMap(node -> node.ports().stream())
                        .filter(Port::hasLink)
                        .count()
                : reading.stream()
                        .flatMap(own -> own.added().collectorsGaps().stream())
                        .mapToInt(gap -> gap.ports().size())
                        .sum();
        if (cables.swept(counters, fabric, began, clock.getAsLong()) || (unread >= 0 && missing != unread)) {
            rescanner.wantScan();
        }
        outages.swept(fabric, counters.keySet(), clock.getAsLong());
        unread = missing;
        return publish(
                snapshot,
                Optional.of(memory),
                reading.map(CollectorRunner.Reading::took).orElse(Duration.ZERO),
                missing,
                opening -> {
                    Set<Finding> refuted = Confirmation.refuted(opening, scan.session(), fabric, counters);
                    if (!refuted.isEmpty()) {
                        rescanner.wantScan();
                    }
                    return refuted;
                });
    }

    private WatchState publishFailure() {
        Gap gap = new Gap(
                List.of(), "the fabric could not be read (" + failure + ")", "It is tried again at each sweep.");
        return publish(
                Snapshot.of(lastWhole == null ? new FabricBuilder().build() : lastWhole)
                        .withSettings(Map.of(
                                "only",
                                health.traits().entrySet().stream()
                                        .filter(check -> check.getValue().harm() == Finds.Harm.UNREACHABLE)
                                        .map(Map.Entry::getKey)
                                        .toList()))
                        .with(gap),
                Optional.empty(),
                Duration.ZERO,
                0,
                any -> Set.of());
    }

    private WatchState publish(
            Snapshot snapshot,
            Optional<ServiceMemory> memory,
            Duration took,
            int missing,
            Function<List<Finding>, Set<Finding>> refuted) {
        long now = clock.getAsLong();
        IsolatedCables isolated = IsolatedCables.of(snapshot);
        cables.forgive(port -> isolated.has(port, snapshot.fabric()));
        CableHistory history = cables.history(snapshot.fabric(), now);
        outages.flush();
        Map<String, Optional<String>> files = store.files();
        Report judged = unlocked(() -> health.judge(
                snapshot.with(CableHistory.class, history).with(StoredFiles.class, new StoredFiles(files))));

        SweepCoverage coverage = new SweepCoverage(
                judged.snapshot(),
                history,
                collectors
                        .counters()
                        .map(reading -> reading.added().collectorsGaps())
                        .orElse(List.of()));
        Report report = findings.settle(
                new Report(
                        judged.snapshot(),
                        judged.outcomes().stream().map(this::explained).toList()),
                new FindingTracker.Sweep(
                        now,
                        scanBegan,
                        collectors.settings(),
                        health.openAtOnce(),
                        health.closeAtOnce(),
                        coverage,
                        refuted));
        store.save(cables, findings);
        return new WatchState(
                report,
                findings.opened().stream()
                        .filter(each -> !each.isCovered)
                        .map(TrackedFinding::asOpen)
                        .toList(),
                findings.opened().stream()
                        .filter(each -> each.found != now)
                        .collect(Collectors.toMap(each -> each.firstSeen, each -> CableTracker.instant(each.found))),
                settings.listenerOptions,
                scans,
                ++sweeps,
                Instant.now(),
                took,
                scanTook,
                missing,
                scanned != null,
                store.subnet().orElse(null),
                files,
                memory,
                List.of());
    }

    /** A check that lacks its input only because serve could not read that, or has not yet, is unproven. */
    private Outcome explained(Outcome outcome) {
        if (outcome.notRun() == null) {
            return outcome;
        }
        if (scanned == null) {
            return unproven(outcome, "the fabric could not be read");
        }
        return collectors.isReadingFirst(outcome.traits().needs())
                        && CheckOptions.includes(collectors.settings(), outcome.id())
                ? unproven(outcome, "its first reading has not ended")
                : outcome;
    }

    private static Outcome unproven(Outcome outcome, String reason) {
        return Outcome.notRun(outcome.id(), reason)
                .with(Coverage.NONE.withUnread(List.of(new Gap(List.of(), reason, ""))));
    }

    private void dropScan() {
        if (scanned != null) {
            scanned.close();
            scanned = null;
        }
    }

    @Override
    public void close() {
        lock.lock();
        try {
            isClosed = true;
            rescanner.close();
            dropScan();
            store.saveLast(cables, findings);
        } finally {
            lock.unlock();
        }
    }
}
