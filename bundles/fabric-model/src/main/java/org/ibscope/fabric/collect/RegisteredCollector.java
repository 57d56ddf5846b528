package org.ibscope.fabric.collect;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.PluginCall;
import org.ibscope.whiteboard.PluginFailure;

/** A collector with what it declares. Each step of it is guarded, and gives only what it adds to the snapshot. */
public record RegisteredCollector(Plugin<Collector> plugin, Declaration declared) {
    /** What the runner goes by. It is a copy, so that no later look at it runs the collector's code. */
    public record Declaration(
            String name,
            Set<String> after,
            boolean measures,
            List<Setting> options,
            Optional<Duration> interval,
            boolean runsInBackground,
            boolean sendsSmps,
            boolean isIndependent,
            Class<?> type,
            Duration deadline) {
        public static Declaration of(Collector collector) {
            return new Declaration(
                    requireNonNull(collector.name()),
                    Set.copyOf(collector.after()),
                    !collector.quantities().isEmpty(),
                    List.copyOf(collector.options()),
                    requireNonNull(collector.interval()),
                    collector.runsInBackground(),
                    collector.sendsSmps(),
                    collector.isIndependent() && collector.after().isEmpty(),
                    collector.getClass(),
                    requireNonNull(collector.deadline()));
        }
    }

    public String name() {
        return declared.name;
    }

    /** Whether it takes part in a window: its data grows with time. */
    public boolean hasWindow() {
        return declared.options.contains(Collector.WINDOW);
    }

    /**
     * Runs a step that sends nothing. If it fails, the result has a gap.
     *
     * @throws InputException if it refuses the user's files or options
     */
    Snapshot apply(Snapshot snapshot, BiFunction<Collector, Snapshot, Snapshot> step) {
        try {
            return plugin.call(
                    "loading the " + name(),
                    Deadline.forSizeOf(snapshot, declared.deadline),
                    collector -> snapshot.plus(
                            step.apply(collector, snapshot).since(snapshot).withGapsLeftBy(name())));
        } catch (PluginFailure e) {
            e.rethrowBadInput();
            return snapshot.with(gap(e));
        }
    }

    /** The gap that a failed step of it leaves. */
    Gap gap(PluginFailure failure) {
        return failure.gap().leftBy(name());
    }

    /** Adds its reading to a snapshot that others have added to since it began. */
    public Snapshot join(Snapshot snapshot, Snapshot added) {
        try {
            return snapshot.plus(added);
        } catch (IllegalArgumentException clash) {
            // Another collector has a different quantity with the same id.
            return snapshot.with(new Gap(
                            List.of(),
                            "reading the " + name() + " failed: " + clash.getMessage(),
                            "Remove one of their bundles.")
                    .leftBy(name()));
        }
    }

    /** Begins to read the live fabric, on a thread of its own. The result is only what it adds. */
    PluginCall<Snapshot> begin(Snapshot snapshot, CollectorContext context, Function<Collector, Snapshot> step) {
        // Waiting out a long --timeout is not hanging.
        Duration deadline = Deadline.in(snapshot, declared.deadline)
                .plusMillis(4L * context.session().options().timeoutMillis());
        return plugin.start("reading the " + name(), deadline, context::activity, collector -> {
            Snapshot result = step.apply(collector);
            // Joining them here makes a clash of quantities this collector's failure.
            return snapshot.plus(result.since(snapshot)).since(snapshot).withGapsLeftBy(name());
        });
    }

    /** For a question that a run can do without. Empty if it fails. */
    public <T> Optional<T> ask(String doing, Snapshot about, Function<Collector, T> question) {
        try {
            return Optional.of(plugin.call(doing + " the " + name(), Deadline.in(about, declared.deadline), question));
        } catch (PluginFailure e) {
            return Optional.empty();
        }
    }
}
