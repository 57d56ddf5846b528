package org.ibscope.diff.internal;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.IbCommand;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.RegisteredComparison;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** All that changed between two snapshots, the gravest first. */
final class SnapshotDiff {
    private static final int SHOWN = 20;

    private final Snapshot old;
    private final Snapshot now;
    private final boolean counted;
    private final List<DiffEntry> entries;
    private final List<DiffCoverage.Aspect> aspects;

    SnapshotDiff(Snapshot old, Snapshot now) {
        this(old, now, List.of());
    }

    SnapshotDiff(Snapshot old, Snapshot now, List<RegisteredComparison> comparisons) {
        this.old = old;
        this.now = now;
        Reboots reboots = Reboots.between(old, now);
        Optional<List<DiffEntry>> counters = old.get(Counters.class)
                .flatMap(before -> now.get(Counters.class)
                        .map(after -> CounterChanges.between(before, after, now.fabric(), reboots)));
        counted = counters.isPresent();
        FabricChanges fabric = FabricChanges.between(old.fabric(), now.fabric());
        aspects = new ArrayList<>(DiffCoverage.of(old, now, fabric.rates(), reboots));
        List<DiffEntry> drift = new ArrayList<>();
        for (RegisteredComparison each : comparisons) {
            Comparison.Result result =
                    each.compare(old, now).orElseGet(() -> new Comparison.Result(List.of(), Coverage.NONE));
            aspects.add(new DiffCoverage.Aspect(each.declared().id(), result.coverage()));
            result.changes().forEach(change -> drift.add(DiffEntry.of(change, now.fabric())));
        }
        entries = Stream.of(
                        fabric.entries().stream(),
                        counters.orElse(List.of()).stream(),
                        drift.stream(),
                        ValueChanges.between(old, now),
                        reboots.entries())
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
        return entries.stream().anyMatch(event -> event.kind().bad)
                ? IbCommand.FINDINGS
                : isProven() ? IbCommand.CLEAN : IbCommand.INCOMPLETE;
    }

    private boolean isProven() {
        return !now.fabric().links().isEmpty()
                && aspects.stream().allMatch(aspect -> aspect.coverage().isWhole());
    }

    private Stream<DiffCoverage.Aspect> compared() {
        return aspects.stream().filter(aspect -> !aspect.coverage().judged().isEmpty());
    }

    private String noChanges() {
        if (!complete()) {
            return "No changes in what was read";
        }
        if (!isProven()) {
            return compared().findAny().isEmpty()
                    ? "Nothing could be compared"
                    : "No changes in the part that could be compared";
        }
        return compared().count() == aspects.size() ? "No changes" : "No changes in what both sides have";
    }

    Json json() {
        return Json.report()
                .put("complete", complete())
                .put("old", side(old))
                .put("new", side(now))
                .put("countersCompared", counted)
                .put(
                        "compared",
                        aspects.stream()
                                .map(aspect -> Json.object()
                                        .put("id", aspect.id())
                                        .put("coverage", aspect.coverage().json(now.fabric()))))
                .put(
                        "quantitiesNotCompared",
                        Stream.concat(ValueChanges.onlyIn(old, now).stream(), ValueChanges.onlyIn(now, old).stream())
                                .map(Quantity::id))
                .put("changes", entries.stream().map(DiffEntry::json));
    }

    private static Json side(Snapshot snapshot) {
        return Json.object()
                .put("taken", snapshot.taken().orElse(null))
                .put("complete", snapshot.complete())
                .put("unread", snapshot.distinctGaps().stream().map(snapshot.fabric()::json));
    }

    List<String> lines(boolean all) {
        Map<DiffEntry.Kind, List<DiffEntry>> byKind =
                entries.stream().collect(Collectors.groupingBy(DiffEntry::kind, TreeMap::new, Collectors.toList()));
        StringJoiner counts = new StringJoiner(", ").setEmptyValue(noChanges());
        byKind.forEach((kind, some) -> counts.add(some.size() + " " + kind));
        List<String> lines = new ArrayList<>(List.of(counts + "."));
        lines.addAll(side("old", old));
        lines.addAll(side("new", now));
        lines.addAll(coverage());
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

    /** What was compared, what was not asked for, and what should have been compared. */
    private List<String> coverage() {
        List<String> lines = new ArrayList<>();
        List<String> compared = new ArrayList<>();
        compared()
                .filter(aspect -> !aspect.isQuantity())
                .forEach(aspect -> compared.add(
                        aspect.id().equals(DiffCoverage.CABLES)
                                ? Text.count(aspect.coverage().total(), "cable")
                                : aspect.name()
                                                .equals(Text.plural(
                                                        aspect.coverage().unit()))
                                        ? aspect.coverage().share()
                                        : "the " + aspect.name() + " of "
                                                + aspect.coverage().share()));
        long quantities = compared().filter(DiffCoverage.Aspect::isQuantity).count();
        if (quantities > 0) {
            compared.add(Text.count(quantities, "kind") + " of measured value");
        }
        if (!compared.isEmpty()) {
            lines.add("Compared: " + Text.all(compared) + ".");
        }
        List<String> skipped = aspects.stream()
                .filter(aspect -> aspect.coverage().judged().isEmpty()
                        && aspect.coverage().isWhole()
                        && aspect.coverage().exempt().isEmpty()
                        && !aspect.id().equals(DiffCoverage.CABLES))
                .map(DiffCoverage.Aspect::name)
                .toList();
        if (!skipped.isEmpty()) {
            lines.add("Not compared, since one side has none: " + Text.all(skipped) + ".");
        }
        // A device that was not read lacks many quantities at once.
        Map<String, List<String>> unproven = new LinkedHashMap<>();
        aspects.forEach(aspect -> aspect.coverage()
                .unproven()
                .forEach(part -> unproven.computeIfAbsent(
                                (aspect.coverage().describe(part, now.fabric()) + ". " + part.advice()).strip(),
                                unused -> new ArrayList<>())
                        .add(aspect.name())));
        aspects.forEach(aspect -> aspect.coverage()
                .unread()
                .forEach(gap -> unproven.computeIfAbsent(now.fabric().describe(gap), unused -> new ArrayList<>())
                        .add(aspect.name())));
        unproven.forEach((text, names) -> lines.add("UNPROVEN " + Text.some(names) + ": " + text));
        return lines;
    }

    private static List<String> side(String name, Snapshot snapshot) {
        String census = name + ": " + snapshot.fabric().census()
                + snapshot.taken()
                        .map(taken -> ", at " + taken.truncatedTo(ChronoUnit.SECONDS))
                        .orElse("");
        return snapshot.complete()
                ? List.of(census)
                : List.of(
                        census,
                        "     INCOMPLETE, and not compared: "
                                + Text.some(snapshot.distinctGaps().stream()
                                        .map(snapshot.fabric()::describe)
                                        .toList()));
    }
}
