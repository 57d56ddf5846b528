package org.ibscope.fabric.collect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Numbers;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.PluginCall;
import org.ibscope.whiteboard.PluginFailure;
import org.ibscope.whiteboard.Whiteboard;
import org.jspecify.annotations.Nullable;

/**
 * Runs some collectors, for one run or for one scan of serve. Every reading of the live fabric is a {@link #sweep}.
 *
 * @param collectors in the order in which they run
 * @param gaps for those that are broken or absent
 * @param kept what each has given to {@link Collector.Context#keep}
 */
public record CollectorRunner(
        List<RegisteredCollector> collectors, List<Gap> gaps, Map<RegisteredCollector, AtomicReference<Object>> kept) {
    /**
     * One reading of one collector.
     *
     * @param added what it added to the snapshot, or only a gap if it failed
     * @param lastGood its latest reading that did not fail; in a single run, empty if this one did
     */
    public record Reading(Snapshot added, Optional<Snapshot> lastGood, long began, Duration took) {}

    /** {@code readings} are those that this sweep made. */
    public record Sweep(Snapshot snapshot, Map<RegisteredCollector, Reading> readings) {}

    /**
     * What a sweep has from before.
     *
     * @param readings serve's latest; null in a single run
     * @param instead for each collector that is not to read now, what gives its reading from the snapshot so far
     * @param clock tells time in nanoseconds
     */
    public record Past(
            @Nullable Map<RegisteredCollector, Reading> readings,
            Map<RegisteredCollector, UnaryOperator<Snapshot>> instead,
            LongSupplier clock) {
        private static final Past NONE = new Past(null, Map.of(), System::nanoTime);
    }

    /** A reading that is under way. */
    private record Turn(PluginCall<Snapshot> call, Supplier<Reading> end) {}

    /** The independent ones first, and each other one after those that it names. Names only keep the order the same from run to run. */
    public static CollectorRunner of(Whiteboard.Members<Collector, RegisteredCollector.Declaration> members) {
        List<RegisteredCollector> left = members.working().stream()
                .map(each -> new RegisteredCollector(each.plugin(), each.declared()))
                .sorted(Comparator.comparing(
                                (RegisteredCollector each) -> !each.declared().isIndependent())
                        .thenComparing(RegisteredCollector::name))
                .collect(Collectors.toCollection(ArrayList::new));
        List<RegisteredCollector> order = new ArrayList<>();
        while (!left.isEmpty()) {
            // Those that wait for each other must still run.
            order.add(left.stream()
                    .filter(each -> left.stream()
                            .map(RegisteredCollector::name)
                            .noneMatch(each.declared().after()::contains))
                    .findFirst()
                    .orElse(left.get(0)));
            left.removeAll(order);
        }
        return new CollectorRunner(List.copyOf(order), members.broken(), new ConcurrentHashMap<>());
    }

    public CollectorRunner only(Predicate<RegisteredCollector> test) {
        return new CollectorRunner(collectors.stream().filter(test).toList(), gaps, kept);
    }

    /**
     * Those that some of the registered checks need. One that names no collector, or declares no kind, may count on those
     * that no check names.
     */
    public CollectorRunner neededBy(List<CheckTraits> checks, Collection<CheckTraits> registered) {
        boolean withUnnamed = checks.stream()
                .anyMatch(check -> check.needs().isEmpty() || check.kinds().isEmpty());
        return only(each -> isNamed(each, checks) || (withUnnamed && !isNamed(each, registered)));
    }

    private static boolean isNamed(RegisteredCollector collector, Collection<CheckTraits> checks) {
        return checks.stream().anyMatch(check -> check.needs().contains(collector.name()));
    }

    /**
     * Runs a step of each that sends nothing.
     *
     * @throws InputException if one refuses the user's files or options
     */
    public Snapshot apply(Snapshot start, BiFunction<Collector, Snapshot, Snapshot> step) {
        Snapshot snapshot = start;
        for (RegisteredCollector collector : collectors) {
            snapshot = collector.apply(snapshot, step);
        }
        return snapshot;
    }

    /** Reads the live fabric once. */
    public Snapshot collect(Snapshot loaded, Collector.Context context) {
        return sweep(loaded, context, Past.NONE).snapshot;
    }

    /** Reads a few ports, with all their planes. The result has the whole fabric, and no gaps but the collectors'. */
    public Snapshot collectAt(List<Port> ports, Snapshot scanned, Collector.Context context) {
        Fabric whole = scanned.fabric().withGaps(gap -> false);
        Set<Port> wanted = ports.stream()
                .flatMap(port -> Planes.of(scanned.fabric()).planes(port.id()).stream())
                .collect(Collectors.toSet());
        Set<Node> nodes = wanted.stream().map(Port::node).collect(Collectors.toSet());
        Fabric part = scanned.fabric().part(nodes::contains, wanted::contains).withGaps(gap -> false);
        return collect(scanned.keepingGaps(gap -> false).withFabric(part), context)
                .withFabric(whole);
    }

    /** Those that are independent begin at once, and each other one in its turn. With a window, those that take part then read again. */
    public Sweep sweep(Snapshot loaded, Collector.Context context, Past past) {
        Map<RegisteredCollector, Turn> running = new HashMap<>();
        Map<RegisteredCollector, Reading> readings = new LinkedHashMap<>();
        Snapshot snapshot = loaded;
        try {
            only(each -> each.declared().isIndependent() && !past.instead.containsKey(each))
                    .collectors
                    .forEach(each -> running.put(each, begin(each, loaded, context, past, false)));
            for (RegisteredCollector each : collectors) {
                UnaryOperator<Snapshot> held = past.instead.get(each);
                if (held != null) {
                    snapshot = each.join(snapshot, held.apply(snapshot));
                    continue;
                }
                Turn begun = running.remove(each);
                Reading reading = (begun == null ? begin(each, snapshot, context, past, false) : begun).end.get();
                readings.put(each, reading);
                snapshot = each.join(snapshot, reading.added);
            }
        } finally {
            running.values().forEach(turn -> turn.call.cancel());
        }
        Optional<Duration> window = Collector.WINDOW.in(loaded).map(text -> Numbers.parseSeconds("--window", text));
        for (RegisteredCollector each : only(RegisteredCollector::hasWindow).collectors) {
            Reading first = readings.get(each);
            if (window.isPresent() && first != null && first.lastGood.isPresent()) {
                contextOf(each, context, Optional.empty())
                        .await(first.began + window.get().toNanos());
                snapshot = each.join(
                        snapshot, begin(each, snapshot, context, past, true).end.get().added);
            }
        }
        return new Sweep(snapshot, readings);
    }

    private Turn begin(RegisteredCollector each, Snapshot given, Collector.Context sweep, Past past, boolean again) {
        Optional<Snapshot> previous = Optional.ofNullable(past.readings)
                .map(all -> Optional.ofNullable(all.get(each))
                        .flatMap(Reading::lastGood)
                        .orElse(Snapshot.of(given.fabric())));
        CollectorContext context = contextOf(each, sweep, previous);
        long began = past.clock.getAsLong();
        // It may end long before the sweep comes to it.
        AtomicLong ended = new AtomicLong();
        PluginCall<Snapshot> call = each.begin(given, context, own -> {
            Snapshot result = again ? own.collectAgain(given, context) : own.collect(given, context);
            ended.set(past.clock.getAsLong());
            return result;
        });
        return new Turn(call, () -> {
            try {
                Snapshot added = call.result();
                return new Reading(added, Optional.of(added), began, Duration.ofNanos(ended.get() - began));
            } catch (PluginFailure e) {
                // The port or the transport has gone, which is the end of the whole reading.
                if (e.getCause() instanceof MadException stopped) {
                    MadException.rethrowIfCancelled(stopped);
                }
                // Only the reading may show that a user's file does not fit the fabric. That ends a run, but not serve.
                if (previous.isEmpty()
                        && each.declared().options().stream()
                                .anyMatch(option ->
                                        option.isFile() && option.in(given).isPresent())) {
                    e.rethrowBadInput();
                }
                Snapshot gap = Snapshot.of(given.fabric()).with(each.gap(e));
                return new Reading(gap, previous, began, Duration.ofNanos(past.clock.getAsLong() - began));
            }
        });
    }

    private CollectorContext contextOf(RegisteredCollector each, Collector.Context sweep, Optional<Snapshot> previous) {
        AtomicReference<Object> own = kept.computeIfAbsent(each, unused -> new AtomicReference<>());
        return new CollectorContext(sweep.session(), sweep::note, sweep::progress, previous, own, new AtomicLong());
    }

    /** Gives each that is of a type a step beside the scan. One that fails is left out, and does that work when it collects. */
    public <C, T> List<T> early(
            Class<C> type, Snapshot about, Collector.Context sweep, BiFunction<C, Collector.Context, T> step) {
        return only(each -> type.isAssignableFrom(each.declared().type())).collectors.stream()
                .flatMap(each -> each
                        .ask(
                                "preparing",
                                about,
                                own -> step.apply(type.cast(own), contextOf(each, sweep, Optional.empty())))
                        .stream())
                .toList();
    }

    /** Whether what was collected shows faults that a cable's coming or going since the scan would explain too. */
    public boolean doubtsScan(Snapshot collected) {
        return collected.collectorsGaps().stream().anyMatch(gap -> gap.cause() == Gap.Cause.UNREAD)
                || collectors.stream()
                        .anyMatch(each -> each.ask("judging", collected, own -> own.doubtsScan(collected))
                                .orElse(false));
    }

    /** What each keeps, by its name. {@code failed} is given a gap for each that fails. */
    public Map<String, Json> save(Snapshot snapshot, Consumer<Gap> failed) {
        return save(snapshot, Json::written, failed);
    }

    /** The same {@linkplain Json#packed with tables}, for a snapshot's file. */
    public Map<String, Json> savePacked(Snapshot snapshot, Consumer<Gap> failed) {
        return save(snapshot, Json::packed, failed);
    }

    private Map<String, Json> save(Snapshot snapshot, UnaryOperator<Json> writer, Consumer<Gap> failed) {
        Map<String, Json> saved = new TreeMap<>();
        for (RegisteredCollector each : collectors) {
            try {
                // Written within the call, since the collector's streams run only then.
                each.plugin()
                        .call(
                                "saving the " + each.name(),
                                Deadline.forSizeOf(snapshot, each.declared().deadline()),
                                own -> own.save(snapshot).map(writer))
                        .ifPresent(json -> saved.put(each.name(), json));
            } catch (PluginFailure e) {
                failed.accept(each.gap(e));
            }
        }
        return saved;
    }

    /** {@code saved} gives what {@link #save} kept under a name. */
    public Snapshot restore(Snapshot start, Function<String, Optional<JsonInput>> saved) {
        Snapshot snapshot = start;
        for (RegisteredCollector each : collectors) {
            JsonInput data = saved.apply(each.name()).orElse(null);
            snapshot = data == null ? snapshot : each.apply(snapshot, (own, soFar) -> own.restore(soFar, data));
        }
        return snapshot;
    }
}
