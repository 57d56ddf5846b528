package org.ibscope.discovery.collect;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.Needs;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.plugin.PluginCall;
import org.ibscope.fabric.plugin.PluginFailure;
import org.ibscope.fabric.plugin.Whiteboard;
import org.ibscope.util.Numbers;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/**
 * The collectors that are registered now. It declares no reference to them, so that a command which needs only the fabric
 * starts none of their bundles. A command that needs them declares one itself.
 */
@Component(service = CollectorRegistry.class)
public final class CollectorRegistry {
    private final Whiteboard<Collector, RegisteredCollector.Declaration> whiteboard;

    /**
     * The collectors that are to run.
     *
     * @param collectors in the order of their names
     * @param gaps for those that are broken or absent
     */
    public record Choice(List<RegisteredCollector> collectors, List<Gap> gaps) {
        /** Runs a step of each in turn. */
        public Snapshot apply(Snapshot start, BiFunction<Collector, Snapshot, Snapshot> step) {
            Snapshot snapshot = start;
            for (RegisteredCollector collector : collectors) {
                snapshot = collector.apply(snapshot, step);
            }
            return snapshot;
        }

        /** Those that pass a test. */
        public Choice only(Predicate<RegisteredCollector> test) {
            return new Choice(collectors.stream().filter(test).toList(), gaps);
        }

        /** Reads the live fabric. Those that are independent begin at once, and each other one when all before it have ended. With a window, those that take part then read again. */
        public Snapshot collect(Snapshot loaded, Supplier<CollectorContext> contexts) {
            Optional<Duration> window =
                    Collector.WINDOW.in(loaded).map(seconds -> Numbers.parseSeconds("--window", seconds));
            Map<RegisteredCollector, Long> due = new LinkedHashMap<>();
            Map<RegisteredCollector, PluginCall<Snapshot>> running = new HashMap<>();
            BiConsumer<RegisteredCollector, Snapshot> begin =
                    (collector, given) -> running.computeIfAbsent(collector, unused -> {
                        window.filter(any -> collector.declared().options().contains(Collector.WINDOW))
                                .ifPresent(time -> due.put(collector, System.nanoTime() + time.toNanos()));
                        return collector.begin(given, contexts.get());
                    });
            Snapshot snapshot = loaded;
            try {
                collectors.stream()
                        .filter(collector -> collector.declared().isIndependent())
                        .forEach(collector -> begin.accept(collector, loaded));
                for (RegisteredCollector collector : collectors) {
                    begin.accept(collector, snapshot);
                    try {
                        snapshot = collector.join(
                                snapshot, RegisteredCollector.result(requireNonNull(running.remove(collector))));
                    } catch (PluginFailure e) {
                        // Only the reading may show that a user's file does not fit the fabric.
                        if (collector.declared().options().stream()
                                .anyMatch(option ->
                                        option.isFile() && option.in(loaded).isPresent())) {
                            e.rethrowBadInput();
                        }
                        due.remove(collector);
                        snapshot = snapshot.with(collector.gap(e));
                    }
                }
            } finally {
                running.values().forEach(PluginCall::cancel);
            }
            for (Map.Entry<RegisteredCollector, Long> each : due.entrySet()) {
                CollectorContext context = contexts.get();
                context.await(each.getValue());
                try {
                    snapshot = snapshot.plus(each.getKey().readAgain(snapshot, context));
                } catch (PluginFailure e) {
                    snapshot = snapshot.with(each.getKey().gap(e));
                }
            }
            return snapshot;
        }

        /** Whether what was collected shows faults that a cable's coming or going since the scan would explain too. */
        public boolean doubtsScan(Snapshot collected) {
            return collected.collectorsGaps().stream().anyMatch(gap -> gap.cause() == Gap.Cause.UNREAD)
                    || collectors.stream().anyMatch(collector -> collector.doubtsScan(collected));
        }
    }

    @Activate
    public CollectorRegistry(BundleContext context) {
        whiteboard = Whiteboard.of(context, Collector.class, RegisteredCollector.Declaration::of);
    }

    public CollectorRegistry(List<? extends Collector> collectors) {
        whiteboard = Whiteboard.of(collectors, RegisteredCollector.Declaration::of);
    }

    public Choice choose(Needs needs) {
        Whiteboard.Members<Collector, RegisteredCollector.Declaration> members = whiteboard.now();
        List<RegisteredCollector> chosen = members.working().stream()
                .filter(each -> needs.includes(
                        each.declared().name(),
                        each.declared().serves(),
                        each.declared().measures()))
                .map(each -> new RegisteredCollector(each.plugin(), each.declared()))
                .sorted(Comparator.comparing(RegisteredCollector::name))
                .toList();
        List<Gap> absent = needs.required().stream()
                .filter(name -> chosen.stream().noneMatch(each -> each.name().equals(name)))
                .sorted()
                .map(name -> new Gap(
                                List.of(),
                                "no running bundle reads the " + name,
                                "ibscope bundles lists those that run.")
                        .leftBy(name))
                .toList();
        // Nothing is known of a broken one, so it counts wherever a collector of any name might have been chosen.
        boolean brokenMatter = !absent.isEmpty() || needs.includes("", Set.of(), true);
        return new Choice(
                chosen,
                Stream.concat(members.broken().stream().filter(any -> brokenMatter), absent.stream())
                        .toList());
    }

    /** The options of them all. */
    public List<Setting> options() {
        return choose(Needs.everything()).collectors().stream()
                .flatMap(each -> each.declared().options().stream())
                .toList();
    }

    /** The names under which a snapshot's file holds data that none of them reads. */
    public List<String> unreadData(Snapshot opened) {
        Set<String> known = choose(Needs.everything()).collectors().stream()
                .map(RegisteredCollector::name)
                .collect(Collectors.toSet());
        return opened.get(SnapshotFile.CollectorData.class).stream()
                .flatMap(data -> data.byName().names().stream())
                .filter(name -> !known.contains(name))
                .toList();
    }
}
