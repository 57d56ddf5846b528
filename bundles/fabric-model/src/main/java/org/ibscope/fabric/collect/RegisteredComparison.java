package org.ibscope.fabric.collect;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.PluginFailure;
import org.ibscope.whiteboard.Whiteboard;

/** A comparison with what it declares. Each call of it is guarded. */
public record RegisteredComparison(Plugin<Comparison> plugin, Declaration declared) {
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    /** A copy, so that no later look at it runs the comparison's code. */
    public record Declaration(String id, Set<String> needs, Map<String, List<String>> options) {
        public static Declaration of(Comparison comparison) {
            return new Declaration(
                    Objects.requireNonNull(comparison.id()),
                    Set.copyOf(comparison.needs()),
                    Map.copyOf(comparison.options()));
        }
    }

    /** Those that work, by id. */
    public static List<RegisteredComparison> all(Whiteboard.Members<Comparison, Declaration> members) {
        return members.working().stream()
                .map(each -> new RegisteredComparison(each.plugin(), each.declared()))
                .sorted(Comparator.comparing(each -> each.declared.id))
                .toList();
    }

    /** Empty if either side has none of its data. If it fails, nothing was compared, and the coverage has a gap. */
    public Optional<Comparison.Result> compare(Snapshot before, Snapshot after) {
        try {
            return plugin.call(
                    "comparing the " + declared.id,
                    Deadline.forSizeOf(after, DEADLINE),
                    own -> own.compare(before, after));
        } catch (PluginFailure e) {
            return Optional.of(new Comparison.Result(List.of(), Coverage.NONE.withUnread(List.of(e.gap()))));
        }
    }
}
