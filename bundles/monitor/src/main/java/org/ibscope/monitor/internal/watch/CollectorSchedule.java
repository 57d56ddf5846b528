package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.collect.CollectorContext;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.collect.RegisteredCollector;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.plugin.PluginFailure;
import org.ibscope.health.Health;
import org.ibscope.mad.MadSession;
import org.jspecify.annotations.Nullable;

/**
 * Runs each collector when it is due, and keeps its latest reading: after a scan, at its own interval, and as soon as it
 * arrives. What one has read leaves with it.
 */
public final class CollectorSchedule implements AutoCloseable {
    /** A sweep waits this long for a first reading in the background, so that a small fabric's first sweep is whole. */
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);

    /** However often the fabric is scanned, a collector in the background takes at most one part in this many of the time. */
    private static final int BACKGROUND_SHARE = 10;

    /** Collectors that serve runs whichever checks are chosen, for its metrics and its page. */
    public static final Needs ALWAYS = Needs.of(Counters.COLLECTOR).and(Needs.quantities());

    /**
     * @param added what it added to the snapshot, or only a gap if it failed
     * @param lastGood its latest reading that did not fail
     */
    record Reading(Snapshot added, Snapshot lastGood, long began, Duration took) {}

    private final CollectorRegistry registry;
    private final Health health;
    private final CheckSettings settings;
    private final Consumer<String> note;
    private final LongSupplier clock;
    private final @Nullable Duration backgroundInterval;
    private final BackgroundReadings background = new BackgroundReadings();
    private final Map<RegisteredCollector, Reading> readings = new HashMap<>();
    private List<RegisteredCollector> members = List.of();

    /** The fabric, with what the collectors made of the user's files. */
    private Snapshot loaded = Snapshot.of(new FabricBuilder().build());

    /**
     * Begins with nothing read.
     *
     * @param backgroundInterval in place of the intervals of the collectors that run in the background; or null
     * @param clock tells time as System.nanoTime does
     */
    public CollectorSchedule(
            CollectorRegistry registry,
            Health health,
            CheckSettings settings,
            @Nullable Duration backgroundInterval,
            Consumer<String> note,
            LongSupplier clock) {
        this.backgroundInterval = backgroundInterval;
        this.registry = registry;
        this.health = health;
        this.settings = settings;
        this.note = note;
        this.clock = clock;
    }

    /** Reads what is due after a scan. What is read at each sweep can wait for that. */
    Snapshot afterScan(CurrentScan scan) {
        return collect(scan, false);
    }

    /** Reads what is due, and returns the fabric with each collector's latest reading. */
    Snapshot sweep(CurrentScan scan) {
        return collect(scan, true);
    }

    private Snapshot collect(CurrentScan scan, boolean isSweep) {
        CollectorRegistry.Choice choice =
                registry.choose(health.needs(settings.latest()).and(ALWAYS));
        if (!loaded.fabric().equals(scan.fabric) || !choice.collectors().equals(members)) {
            loaded = choice.apply(settings.readAgain().withFabric(scan.fabric), Collector::load);
            members = choice.collectors();
            readings.keySet().retainAll(members);
            background.retain(members);
        }
        Snapshot snapshot = loaded.withGaps(choice.gaps());
        for (RegisteredCollector collector : members) {
            boolean eachSweep =
                    collector.declared().interval().filter(Duration::isZero).isPresent();
            if (isSweep || !eachSweep) {
                snapshot = add(collector, snapshot, scan);
            }
        }
        return snapshot.with(Instant.class, Instant.now());
    }

    private Snapshot add(RegisteredCollector collector, Snapshot snapshot, CurrentScan scan) {
        Reading last = readings.get(collector);
        Snapshot previous = last == null ? Snapshot.of(scan.fabric) : last.lastGood;
        boolean isDue = last == null || isDue(collector, last, scan.fabric);
        if (collector.declared().runsInBackground()) {
            boolean starts = isDue && !background.has(collector);
            if (starts) {
                background.start(collector, () -> {
                    try (MadSession own = scan.sessions.get()) {
                        return read(collector, snapshot, own, previous);
                    }
                });
            }
            background
                    .take(collector, starts && last == null ? FIRST_WAIT : Duration.ZERO)
                    .ifPresent(ended -> readings.put(collector, ended));
        } else if (isDue) {
            readings.put(collector, read(collector, snapshot, scan.session, previous));
        }
        Reading reading = readings.get(collector);
        if (reading == null) {
            return snapshot;
        }
        try {
            return snapshot.plus(reading.added);
        } catch (IllegalArgumentException clash) {
            // A collector that has arrived since has a different quantity with the same id.
            return snapshot.with(new Gap(
                    List.of(),
                    "reading the " + collector.name() + " failed: " + clash.getMessage(),
                    "Remove one of their bundles."));
        }
    }

    private boolean isDue(RegisteredCollector collector, Reading last, Fabric fabric) {
        Duration age = Duration.ofNanos(clock.getAsLong() - last.began);
        boolean inBackground = collector.declared().runsInBackground();
        Optional<Duration> interval = inBackground && backgroundInterval != null
                ? Optional.of(backgroundInterval)
                : collector.declared().interval();
        boolean hasRested = !inBackground || age.compareTo(last.took.multipliedBy(BACKGROUND_SHARE)) >= 0;
        return (hasRested && !last.added.fabric().equals(fabric))
                || interval.filter(each -> age.compareTo(each) >= 0).isPresent();
    }

    private Reading read(RegisteredCollector collector, Snapshot snapshot, MadSession session, Snapshot previous) {
        long began = clock.getAsLong();
        Snapshot added;
        Snapshot lastGood = previous;
        try {
            added = collector.read(snapshot, new CollectorContext(session, note, status -> {}, previous));
            lastGood = added;
        } catch (PluginFailure e) {
            added = Snapshot.of(snapshot.fabric()).with(e.gap());
        }
        return new Reading(added, lastGood, began, Duration.ofNanos(clock.getAsLong() - began));
    }

    /** Empty if no collector has that name, or if it has not run yet. */
    Optional<Reading> latest(String collector) {
        return members.stream()
                .filter(each -> each.name().equals(collector))
                .findFirst()
                .map(readings::get);
    }

    @Override
    public void close() {
        background.retain(List.of());
    }
}
