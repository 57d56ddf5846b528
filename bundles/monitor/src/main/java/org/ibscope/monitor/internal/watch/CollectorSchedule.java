package org.ibscope.monitor.internal.watch;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.collect.EarlyReader;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorContext;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.CollectorRunner.Reading;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.health.Health;
import org.ibscope.mad.MadSession;
import org.jspecify.annotations.Nullable;

/**
 * Runs each collector when it is due, and keeps its latest reading: with a scan, at its own interval, and as soon as it arrives.
 * Only the counters are read within a sweep. What a collector has read leaves with it.
 */
public final class CollectorSchedule implements AutoCloseable {
    /** Collectors that serve runs whichever checks are chosen, for its metrics and its page. */
    public static final Needs ALWAYS = Needs.of(Counters.COLLECTOR).and(Needs.quantities());

    /** However often the fabric is scanned, a slow collector takes at most one part in this many of the time. */
    private static final int SLOW_SHARE = 10;

    /** A collector's first reading is waited for this many times as long as others. */
    private static final int FIRST_PATIENCE = 4;

    private static final int MOST_RESTARTS = 3;

    /**
     * What is read along with a scan.
     *
     * @param loaded the fabric, with what the collectors made of the user's files
     */
    record Prepared(CollectorRunner runner, Snapshot loaded, Map<RegisteredCollector, Reading> readings) {
        /** A collector that failed as a whole names no port, and would fail again however often the fabric were scanned. */
        boolean isWhole() {
            return loaded.fabric().complete()
                    && readings.values().stream()
                            .flatMap(each -> each.added().collectorsGaps().stream())
                            .allMatch(gap -> gap.ports().isEmpty());
        }
    }

    private final CollectorRegistry registry;
    private final Health health;
    private final CheckSettings settings;
    private final @Nullable Duration slowInterval;
    private final BackgroundWork background;
    private final Consumer<String> note;
    private final LongSupplier clock;
    private final Map<RegisteredCollector, Reading> readings = new HashMap<>();
    private final Map<RegisteredCollector, BackgroundWork.Job<Reading>> running = new HashMap<>();
    /** How often each has been restarted since it last ended. */
    private final Map<RegisteredCollector, Integer> restarted = new HashMap<>();

    private CollectorRunner runner = new CollectorRunner(List.of(), List.of(), Map.of());
    private Snapshot loaded = Snapshot.of(new FabricBuilder().build());
    /** Until when this sweep waits for the readings that it starts; 0 before the first. */
    private long waitsUntil;

    /**
     * Begins with nothing read.
     *
     * @param slowInterval in place of the intervals of the collectors that run in the background; or null
     * @param clock tells time in nanoseconds
     */
    public CollectorSchedule(
            CollectorRegistry registry,
            Health health,
            CheckSettings settings,
            @Nullable Duration slowInterval,
            BackgroundWork background,
            Consumer<String> note,
            LongSupplier clock) {
        this.registry = registry;
        this.health = health;
        this.settings = settings;
        this.slowInterval = slowInterval;
        this.background = background;
        this.note = note;
        this.clock = clock;
    }

    /** What the user asks of the checks. */
    Snapshot settings() {
        return settings.latest();
    }

    private CollectorRunner choose() {
        return registry.choose(health.needs(settings.latest()).and(ALWAYS));
    }

    private static boolean isCounters(RegisteredCollector collector) {
        return collector.name().equals(Counters.COLLECTOR);
    }

    private static boolean goesWithScan(RegisteredCollector collector) {
        return !isCounters(collector) && !collector.declared().runsInBackground();
    }

    List<RegisteredCollector> chosen() {
        return runner.collectors();
    }

    /** Each collector's latest. */
    Map<RegisteredCollector, Reading> previousReadings() {
        return Map.copyOf(readings);
    }

    /** Reads what must fit a scan. It runs on the scan's thread, and changes nothing here. */
    Prepared prepare(Fabric fabric, MadSession session, Map<RegisteredCollector, Reading> previous) {
        CollectorRunner chosen = choose();
        Snapshot start = chosen.apply(settings.readAgain().withFabric(fabric), Collector::load);
        chosen.early(EarlyReader.class, start, context(session), (own, context) -> {
            own.getReady(fabric, context);
            return true;
        });
        return new Prepared(
                chosen, start, read(chosen.only(CollectorSchedule::goesWithScan), start, session, previous));
    }

    private Map<RegisteredCollector, Reading> read(
            CollectorRunner some, Snapshot given, MadSession session, Map<RegisteredCollector, Reading> previous) {
        return some.sweep(given, context(session), new CollectorRunner.Past(previous, Map.of(), clock))
                .readings();
    }

    private Collector.Context context(MadSession session) {
        return new CollectorContext(session, note, status -> {});
    }

    /** Changes to a new scan. */
    void adopt(Prepared prepared) {

        // What was read by LID since the last scan may be another port's.
        boolean lidsMoved = haveLidsMoved(loaded.fabric(), prepared.loaded.fabric());
        forget(collector -> goesWithScan(collector) || (lidsMoved && !isCounters(collector)));
        if (hasLostLinks(loaded.fabric(), prepared.loaded.fabric())) {
            restartRunning();
        }
        runner = prepared.runner;
        loaded = prepared.loaded;
        readings.putAll(prepared.readings);
    }

    private static boolean hasLostLinks(Fabric before, Fabric after) {
        return before.links().stream()
                .map(link -> after.port(link.a().id()))
                .anyMatch(port -> port == null || port.peer() == null);
    }

    /** A reading by cables that have gone would only wait, and end with gaps. But a cable that flaps must not keep it from ever ending. */
    private void restartRunning() {
        running.entrySet().removeIf(each -> {
            boolean restarts = restarted.merge(each.getKey(), 1, Integer::sum) <= MOST_RESTARTS;
            if (restarts) {
                each.getValue().cancel();
            }
            return restarts;
        });
    }

    private static boolean haveLidsMoved(Fabric before, Fabric after) {
        return after.nodes().stream().flatMap(node -> node.endPorts().stream()).anyMatch(port -> {
            Port old = before.port(port.id());
            return old != null
                    && old.lid().isUnicast()
                    && port.lid().isUnicast()
                    && !old.lid().equals(port.lid());
        });
    }

    private void forget(Predicate<RegisteredCollector> which) {
        readings.keySet().removeIf(which);

        running.forEach((collector, job) -> {
            if (which.test(collector)) {
                job.cancel();
            }
        });
        running.keySet().removeIf(which);
        restarted.keySet().removeIf(which);
    }

    /** Reads the counters, starts what else is due, and returns the fabric with each collector's latest reading. */
    Snapshot sweep(MadSession session, Supplier<MadSession> sessions) {
        CollectorRunner chosen = choose();
        if (!chosen.collectors().equals(runner.collectors())) {
            loaded = chosen.apply(settings.readAgain().withFabric(loaded.fabric()), Collector::load);
            runner = chosen;
        }
        forget(collector -> !chosen.collectors().contains(collector));
        Map<RegisteredCollector, UnaryOperator<Snapshot>> beside = new HashMap<>();
        runner.only(each -> !isCounters(each))
                .collectors()
                .forEach(each -> beside.put(each, soFar -> latest(each, soFar, sessions)));
        waitsUntil = 0;
        CollectorRunner.Sweep sweep = runner.sweep(
                loaded.withGaps(chosen.gaps()), context(session), new CollectorRunner.Past(readings, beside, clock));
        readings.putAll(sweep.readings());
        return sweep.snapshot().takenAt(Instant.now());
    }

    /** Starts a collector beside the sweep if it is due, and gives it a moment to end. */
    private Snapshot latest(RegisteredCollector collector, Snapshot soFar, Supplier<MadSession> sessions) {
        Reading last = readings.get(collector);
        if (!take(collector, Duration.ZERO)
                && !running.containsKey(collector)
                && (last == null || isDue(collector, last) || isOutdated(collector, last, soFar))) {
            CollectorRunner alone = runner.only(collector::equals);
            Map<RegisteredCollector, Reading> previous = last == null ? Map.of() : Map.of(collector, last);
            running.put(collector, background.start(() -> {
                try (MadSession own = sessions.get()) {
                    return requireNonNull(read(alone, soFar, own, previous).get(collector));
                }
            }));
            long now = System.nanoTime();
            waitsUntil = waitsUntil != 0
                    ? waitsUntil
                    : now + background.patience().toNanos() * (last == null ? FIRST_PATIENCE : 1);
            take(collector, Duration.ofNanos(Math.max(0, waitsUntil - now)));
        }
        Reading reading = readings.get(collector);
        return reading == null ? Snapshot.of(soFar.fabric()) : reading.added();
    }

    /** Keeps a collector's reading if that ends within a time, and returns whether it did. */
    private boolean take(RegisteredCollector collector, Duration limit) {
        BackgroundWork.Job<Reading> job = running.remove(collector);
        if (job == null) {
            return false;
        }
        Optional<Reading> reading = job.result(limit);
        reading.ifPresentOrElse(ended -> readings.put(collector, ended), () -> running.put(collector, job));
        reading.ifPresent(ended -> restarted.remove(collector));
        return reading.isPresent();
    }

    private static boolean isOutdated(RegisteredCollector collector, Reading last, Snapshot soFar) {
        return !collector.declared().after().isEmpty()
                && collector
                        .ask("judging", soFar, own -> own.isOutdated(last.added(), soFar))
                        .orElse(false);
    }

    private boolean isDue(RegisteredCollector collector, Reading last) {
        Duration age = Duration.ofNanos(clock.getAsLong() - last.began());
        Optional<Duration> interval = collector.declared().runsInBackground() && slowInterval != null
                ? Optional.of(slowInterval)
                : collector.declared().interval();
        // Gaps from before a cable went say nothing about the fabric as it is.
        return (!last.added().fabric().equals(loaded.fabric())
                        && (age.compareTo(last.took().multipliedBy(SLOW_SHARE)) >= 0
                                || (!last.added().collectorsGaps().isEmpty()
                                        && hasLostLinks(last.added().fabric(), loaded.fabric()))))
                || interval.filter(each -> age.compareTo(each) >= 0).isPresent();
    }

    Map<String, ServiceMemory.Reading> memory() {
        return readings.entrySet().stream()
                .collect(Collectors.toMap(
                        each -> each.getKey().name(),
                        each -> new ServiceMemory.Reading(
                                each.getValue().added(),
                                CableTracker.instant(each.getValue().began())),
                        (one, twin) -> one));
    }

    /** The last reading of the counters. Empty if no bundle reads them. */
    Optional<Reading> counters() {
        return runner.collectors().stream()
                .filter(CollectorSchedule::isCounters)
                .findFirst()
                .map(readings::get);
    }

    /** Whether one of some collectors has begun its first reading, and not ended it. */
    boolean isReadingFirst(Set<String> names) {
        return running.keySet().stream()
                .filter(collector -> !readings.containsKey(collector))
                .anyMatch(collector -> names.contains(collector.name()));
    }

    @Override
    public void close() {
        forget(any -> true);
    }
}
