package org.ibscope.monitor.internal.watch;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.fabric.collect.RegisteredComparison;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.whiteboard.Whiteboard;

/** Makes events of what the comparisons find between the successive readings of their collectors. */
public final class DriftTracker {
    /** Each earlier reading holds a whole fabric. */
    private static final int MOST_READINGS = 4;

    /**
     * A reading that later ones are compared with.
     *
     * @param subjects those that no later one has read
     * @param told the messages of the events since
     */
    private record Baseline(Snapshot snapshot, Set<PortId> subjects, Set<String> told) {}

    /** When either leaves, so does what was kept for them, and with it their bundles' classes. */
    private record Key(RegisteredComparison comparison, Set<RegisteredCollector> collectors) {}

    private final Whiteboard<Comparison, RegisteredComparison.Declaration> registered;
    private final Consumer<String> note;
    private final Map<Key, Trail> trails = new HashMap<>();

    public DriftTracker(Whiteboard<Comparison, RegisteredComparison.Declaration> registered, Consumer<String> note) {
        this.registered = registered;
        this.note = note;
    }

    /** The next readings are the first. */
    void forget() {
        trails.clear();
    }

    /** Takes each collector's latest reading, new or not. */
    List<Event> swept(Map<RegisteredCollector, CollectorRunner.Reading> readings, List<RegisteredCollector> running) {
        List<Key> keys = RegisteredComparison.all(registered.now()).stream()
                .map(each -> new Key(
                        each,
                        running.stream()
                                .filter(collector -> each.declared().needs().contains(collector.name()))
                                .collect(Collectors.toSet())))
                .toList();
        trails.keySet().retainAll(keys);
        List<Event> events = new ArrayList<>();
        for (Key key : keys) {
            List<Snapshot> parts = running.stream()
                    .filter(key.collectors::contains)
                    .flatMap(collector -> Stream.ofNullable(readings.get(collector)))
                    .map(CollectorRunner.Reading::added)
                    .toList();
            if (!parts.isEmpty()
                    && parts.size() == key.collectors.size()
                    && !CurrentScan.isCutOff(parts.get(0).fabric())) {
                events.addAll(trails.computeIfAbsent(key, unused -> new Trail(key.comparison))
                        .take(parts));
            }
        }
        return events;
    }

    /** The readings of one comparison. */
    private final class Trail {
        private final RegisteredComparison comparison;
        /** The latest first. The others are kept for what it could not read. */
        private final Deque<Baseline> baselines = new ArrayDeque<>();

        private List<Snapshot> taken = List.of();
        private List<Gap> failures = List.of();

        Trail(RegisteredComparison comparison) {
            this.comparison = comparison;
        }

        List<Event> take(List<Snapshot> parts) {
            if (parts.equals(taken)) {
                return List.of();
            }
            taken = parts;
            Snapshot now = parts.stream().reduce(Snapshot.of(parts.get(0).fabric()), Snapshot::plus);
            Coverage read = comparison
                    .compare(now, now)
                    .map(Comparison.Result::coverage)
                    .orElse(Coverage.NONE);
            if (read.judged().isEmpty() && !read.unread().equals(failures)) {
                read.unread().forEach(gap -> note.accept(gap.problem()));
            }
            failures = read.unread();
            if (read.judged().isEmpty() && (read.equals(Coverage.NONE) || !read.isWhole())) {
                return List.of();
            }
            Set<PortId> subjects = new HashSet<>(read.judged());
            read.unproven().forEach(part -> part.subjects().forEach(subjects::remove));
            List<Event> events = new ArrayList<>();
            for (Baseline baseline : baselines) {
                for (Comparison.Change change : news(baseline, now, subjects)) {
                    baselines.forEach(each -> each.told.add(change.message()));
                    events.add(Event.atAll(change.type(), change.message(), change.ports(), now.fabric()));
                }
            }
            baselines.forEach(each -> each.subjects.removeAll(subjects));
            baselines.removeIf(each -> each.subjects.isEmpty() || (read.isWhole() && now.complete()));
            if (baselines.size() == MOST_READINGS) {
                // The oldest stays, since it is the one from before the trouble.
                Baseline dropped = baselines.removeFirst();
                baselines.getFirst().subjects.addAll(dropped.subjects);
            }
            baselines.addFirst(new Baseline(now, subjects, new HashSet<>()));
            return events;
        }

        /** Since an older reading, only what concerns the subjects that could not be read meanwhile. */
        private List<Comparison.Change> news(Baseline baseline, Snapshot now, Set<PortId> read) {
            Set<Guid> regained = baseline.subjects.stream()
                    .filter(read::contains)
                    .map(PortId::node)
                    .collect(Collectors.toSet());
            boolean isLatest = baseline.equals(baselines.getFirst());
            if (!isLatest && regained.isEmpty()) {
                return List.of();
            }
            return comparison.compare(baseline.snapshot, now).stream()
                    .flatMap(result -> result.changes().stream())
                    // The watch asks the master at each sweep, and has told this already.
                    .filter(change -> !change.type().equals(MasterWatch.EVENT))
                    .filter(change -> !baseline.told.contains(change.message()))
                    .filter(change -> isLatest
                            || change.ports().isEmpty()
                            || regained.contains(Coverage.NOWHERE.node())
                            || change.ports().stream().map(PortId::node).anyMatch(regained::contains))
                    .toList();
        }
    }
}
