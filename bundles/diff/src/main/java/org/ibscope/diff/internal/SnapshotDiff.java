package org.ibscope.diff.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.IbCommand;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** All that changed between two snapshots, the gravest first. */
final class SnapshotDiff {
    private static final int SHOWN = 20;

    private final Snapshot old;
    private final Snapshot now;
    private final boolean counted;
    private final List<DiffEntry> entries;

    SnapshotDiff(Snapshot old, Snapshot now) {
        this.old = old;
        this.now = now;
        Optional<List<DiffEntry>> counters = old.get(Counters.class)
                .flatMap(before ->
                        now.get(Counters.class).map(after -> CounterChanges.between(before, after, now.fabric())));
        counted = counters.isPresent();
        entries = Stream.of(
                        FabricChanges.between(old.fabric(), now.fabric()).stream(),
                        counters.orElse(List.of()).stream(),
                        ValueChanges.between(old, now))
                .flatMap(some -> some)
                .sorted(Comparator.comparing(DiffEntry::kind))
                .toList();
    }

    private boolean complete() {
        return old.complete() && now.complete();
    }

    int exitStatus() {
        if (!complete()) {
            return IbCommand.INCOMPLETE;
        }
        return entries.stream().anyMatch(event -> event.kind().bad) ? IbCommand.FINDINGS : IbCommand.CLEAN;
    }

    Json json() {
        return Json.report()
                .put("complete", complete())
                .put("old", side(old))
                .put("new", side(now))
                .put("countersCompared", counted)
                .put(
                        "quantitiesNotCompared",
                        Stream.concat(ValueChanges.onlyIn(old, now).stream(), ValueChanges.onlyIn(now, old).stream())
                                .map(Quantity::id))
                .put("changes", entries.stream().map(DiffEntry::json));
    }

    private static Json side(Snapshot snapshot) {
        return Json.object()
                .put("taken", snapshot.get(Instant.class).orElse(null))
                .put("complete", snapshot.complete())
                .put("unread", snapshot.gaps().stream().map(snapshot.fabric()::json));
    }

    List<String> lines(boolean all) {
        Map<DiffEntry.Kind, List<DiffEntry>> byKind =
                entries.stream().collect(Collectors.groupingBy(DiffEntry::kind, TreeMap::new, Collectors.toList()));
        StringJoiner counts =
                new StringJoiner(", ").setEmptyValue(complete() ? "No changes" : "No changes in what was read");
        byKind.forEach((kind, some) -> counts.add(some.size() + " " + kind));
        List<String> lines = new ArrayList<>(List.of(counts + "."));
        lines.addAll(side("old", old));
        lines.addAll(side("new", now));
        if (!counted) {
            lines.add("Errors are not compared: that needs counters on both sides, as a snapshot has.");
        }
        lines.addAll(notCompared("old", ValueChanges.onlyIn(old, now)));
        lines.addAll(notCompared("new", ValueChanges.onlyIn(now, old)));
        byKind.forEach((kind, some) -> {
            lines.add("");
            some.stream()
                    .limit(all ? some.size() : SHOWN)
                    .forEach(event -> lines.add("%-9s %s".formatted(kind, event.message())));
            if (!all && some.size() > SHOWN) {
                lines.add("          ... and " + (some.size() - SHOWN) + " more (--all lists them)");
            }
        });
        return lines;
    }

    private static List<String> notCompared(String side, List<Quantity> quantities) {
        return quantities.isEmpty()
                ? List.of()
                : List.of("Only on the " + side + " side, and not compared: " + Text.all(quantities) + ".");
    }

    private static List<String> side(String name, Snapshot snapshot) {
        String census = name + ": " + snapshot.fabric().census()
                + snapshot.get(Instant.class)
                        .map(taken -> ", at " + taken.truncatedTo(ChronoUnit.SECONDS))
                        .orElse("");
        return snapshot.complete()
                ? List.of(census)
                : List.of(
                        census,
                        "     INCOMPLETE, and not compared: "
                                + Text.some(snapshot.gaps().stream()
                                        .map(snapshot.fabric()::describe)
                                        .toList()));
    }
}
