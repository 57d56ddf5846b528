package org.ibscope.discovery.collect;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Numbers;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.PluginCall;
import org.ibscope.whiteboard.PluginFailure;
import org.jspecify.annotations.Nullable;

/** Runs some collectors, for one run or for one scan of serve. Every reading of the live fabric is a {@link #sweep}. */
public final class CollectorRunner {
    /**
     * One reading of one collector.
     *
     * @param added what it added to the snapshot, or only a gap if it failed
     */
    public record Reading(Snapshot added, boolean failed, long began, Duration took) {}

    /** {@code readings} are those that this sweep made. */
    public record Sweep(Snapshot snapshot, Map<RegisteredCollector, Reading> readings) {}

    /** What a sweep has from before. A single run has nothing. */
    public interface Past {
        Past NONE = new Past() {};

        /** For {@link Collector.Context#previous}. */
        default Optional<Snapshot> previous(RegisteredCollector collector) {
            return Optional.empty();
        }

        /** Empty if a collector is to read now. Otherwise it gives that collector's reading, from the snapshot so far. */
        default Optional<UnaryOperator<Snapshot>> instead(RegisteredCollector collector) {
            return Optional.empty();
        }

        /** In nanoseconds. */
        default long now() {
            return System.nanoTime();
        }
    }

    /** {@code gaps} are for the collectors that failed to save. */
    public record Saved(Map<String, Json> byName, List<Gap> gaps) {}

    private final List<RegisteredCollector> collectors;
    private final List<Gap> gaps;
    private final Map<RegisteredCollector, AtomicReference<@Nullable Object>> kept;

    CollectorRunner(List<RegisteredCollector> collectors, List<Gap> gaps) {
        this(collectors, gaps, new ConcurrentHashMap<>());
    }

    private CollectorRunner(
            List<RegisteredCollector> collectors,
            List<Gap> gaps,
            Map<RegisteredCollector, AtomicReference<@Nullable Object>> kept) {
        this.collectors = collectors;
        this.gaps = gaps;
        this.kept = kept;
    }

    /** In the order in which they run. */
    public List<RegisteredCollector> collectors() {
        return collectors;
    }

    /** For those that are broken or absent. */
    public List<Gap> gaps() {
        return gaps;
    }

    public CollectorRunner only(Predicate<RegisteredCollector> test) {
        return new CollectorRunner(collectors.stream().filter(test).toList(), gaps, kept);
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
            for (RegisteredCollector collector : collectors) {
                if (collector.declared().isIndependent()
                        && past.instead(collector).isEmpty()) {
                    running.put(collector, new Turn(collector, loaded, context, past, false));
                }
            }
            for (RegisteredCollector collector : collectors) {
                Snapshot soFar = snapshot;
                Snapshot added =
                        past.instead(collector).map(held -> held.apply(soFar)).orElse(null);
                if (added == null) {
                    Reading reading = Optional.ofNullable(running.remove(collector))
                            .orElseGet(() -> new Turn(collector, soFar, context, past, false))
                            .end();
                    readings.put(collector, reading);
                    added = reading.added;
                }
                snapshot = collector.join(soFar, added);
            }
        } finally {
            running.values().forEach(turn -> turn.call.cancel());
        }
        Duration window = Collector.WINDOW
                .in(loaded)
                .map(seconds -> Numbers.parseSeconds("--window", seconds))
                .orElse(null);
        for (Map.Entry<RegisteredCollector, Reading> first : readings.entrySet()) {
            RegisteredCollector collector = first.getKey();
            if (window != null
                    && !first.getValue().failed
                    && collector.declared().options().contains(Collector.WINDOW)) {
                contextOf(collector, context, past).await(first.getValue().began + window.toNanos());
                snapshot = collector.join(snapshot, new Turn(collector, snapshot, context, past, true).end().added);
            }
        }
        return new Sweep(snapshot, readings);
    }

    /** A reading that is under way. */
    private final class Turn {
        private final RegisteredCollector collector;
        private final Snapshot given;
        private final Past past;
        private final long began;
        private final PluginCall<Snapshot> call;

        /** It may end long before the sweep comes to it. */
        private final AtomicLong took = new AtomicLong(-1);

        Turn(RegisteredCollector collector, Snapshot given, Collector.Context sweep, Past past, boolean again) {
            this.collector = collector;
            this.given = given;
            this.past = past;
            long start = past.now();
            began = start;
            CollectorContext context = contextOf(collector, sweep, past);
            call = collector.begin(given, context, own -> {
                Snapshot result = again ? own.collectAgain(given, context) : own.collect(given, context);
                took.set(past.now() - start);
                return result;
            });
        }

        Reading end() {
            try {
                Snapshot added = RegisteredCollector.result(call);
                return new Reading(added, false, began, Duration.ofNanos(took.get()));
            } catch (PluginFailure e) {
                // Only the reading may show that a user's file does not fit the fabric. That ends a run, but not serve.
                if (past.previous(collector).isEmpty()
                        && collector.declared().options().stream()
                                .anyMatch(option ->
                                        option.isFile() && option.in(given).isPresent())) {
                    e.rethrowBadInput();
                }
                return new Reading(
                        Snapshot.of(given.fabric()).with(collector.gap(e)),
                        true,
                        began,
                        Duration.ofNanos(past.now() - began));
            }
        }
    }

    private CollectorContext contextOf(RegisteredCollector collector, Collector.Context sweep, Past past) {
        return new CollectorContext(
                sweep, past.previous(collector), kept.computeIfAbsent(collector, unused -> new AtomicReference<>()));
    }

    /** See {@link EarlyReader#begin}. */
    public List<EarlyReader.HeadStart> beginEarly(Snapshot prepared, Collector.Context context) {
        return collectors.stream()
                .filter(each -> each.declared().readsEarly())
                .flatMap(each -> each
                        .ask(
                                "reading",
                                prepared,
                                own -> ((EarlyReader) own).begin(prepared, contextOf(each, context, Past.NONE)))
                        .orElseGet(Optional::empty)
                        .stream())
                .toList();
    }

    /** See {@link EarlyReader#getReady}. One that fails does it at its first sweep. */
    public void getReady(Snapshot loaded, Collector.Context context) {
        for (RegisteredCollector each : only(any -> any.declared().readsEarly()).collectors) {
            each.ask("preparing", loaded, own -> {
                ((EarlyReader) own).getReady(loaded.fabric(), contextOf(each, context, Past.NONE));
                return true;
            });
        }
    }

    /** What serve holds of each that is recent enough, and was read with the options that this run has. */
    public Map<RegisteredCollector, ServiceMemory.Reading> recall(
            ServiceMemory memory, Snapshot asked, Instant oldest) {
        Map<RegisteredCollector, ServiceMemory.Reading> recalled = new HashMap<>();
        for (RegisteredCollector each : collectors) {
            ServiceMemory.Reading held = memory.readings().get(each.name());
            if (held != null
                    && !held.time().isBefore(oldest)
                    && each.declared().options().stream()
                            .map(Setting::name)
                            .allMatch(name ->
                                    asked.settings(name).equals(held.added().settings(name)))) {
                each.ask("recalling", held.added(), own -> own.recall(held.added()))
                        .ifPresent(added -> recalled.put(each, new ServiceMemory.Reading(added, held.time())));
            }
        }
        return recalled;
    }

    /** Whether what was collected shows faults that a cable's coming or going since the scan would explain too. */
    public boolean doubtsScan(Snapshot collected) {
        return collected.collectorsGaps().stream().anyMatch(gap -> gap.cause() == Gap.Cause.UNREAD)
                || collectors.stream()
                        .anyMatch(each -> each.ask("judging", collected, own -> own.doubtsScan(collected))
                                .orElse(false));
    }

    public Saved save(Snapshot snapshot) {
        Saved saved = new Saved(new TreeMap<>(), new ArrayList<>());
        for (RegisteredCollector each : collectors) {
            try {
                // Written within the call, since the collector's streams run only then.
                each.plugin()
                        .call(
                                "saving the " + each.name(),
                                Deadline.in(snapshot, each.declared().deadline()),
                                own -> own.save(snapshot).map(Json::written))
                        .ifPresent(json -> saved.byName.put(each.name(), json));
            } catch (PluginFailure e) {
                saved.gaps.add(each.gap(e));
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
