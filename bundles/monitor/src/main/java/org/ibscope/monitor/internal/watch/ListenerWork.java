package org.ibscope.monitor.internal.watch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.fabric.watch.WatchedSubnet;
import org.ibscope.mad.Guid;
import org.ibscope.mad.SessionOptions;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.PluginFailure;

/** The work that listeners do on one subnet, from its first scan until its watch ends. */
public final class ListenerWork implements WatchedSubnet, AutoCloseable {
    private static final Duration DEADLINE = Duration.ofSeconds(4);

    private final FabricAccess access;
    private final WatchLoop loop;
    private final WatchService.Run run;
    private final Consumer<String> note;
    private final Map<Plugin<WatchListener>, Runnable> endings = new HashMap<>();
    private final Map<String, WatchState.Gauge> gauges = new ConcurrentHashMap<>();
    private volatile Map<String, String> options = Map.of();
    private volatile Optional<Path> folder = Optional.empty();

    public ListenerWork(FabricAccess access, WatchLoop loop, WatchService.Run run, Consumer<String> note) {
        this.access = access;
        this.loop = loop;
        this.run = run;
        this.note = note;
    }

    /** Starts the listeners that are new, and passes a sweep on with their metrics. */
    public void swept(WatchState state) {
        options = state.options();
        folder = state.folder();
        List<Plugin<WatchListener>> present = state.watched() == null ? List.of() : run.listeners();
        List.copyOf(endings.keySet()).stream()
                .filter(each -> !present.contains(each))
                .forEach(this::end);
        present.forEach(listener -> endings.computeIfAbsent(
                listener, unused -> call(listener, own -> own.watching(this)).orElse(() -> {})));
        run.swept(access, state.with(List.copyOf(gauges.values())));
    }

    private void end(Plugin<WatchListener> listener) {
        Runnable ending = Objects.requireNonNull(endings.remove(listener));
        try {
            // Not through the plugin, whose service may have left.
            BackgroundWork.THREADS.start(Executors.callable(ending, true)).result(DEADLINE);
        } catch (RuntimeException | LinkageError e) {
            note("the listener " + listener.name() + " failed to stop: " + e.getMessage());
        }
    }

    private Optional<Runnable> call(Plugin<WatchListener> listener, Function<WatchListener, Runnable> work) {
        try {
            return Optional.of(listener.call("the start of the listener " + listener.name(), DEADLINE, work));
        } catch (PluginFailure e) {
            note(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    @Override
    public Optional<String> option(String name) {
        return Optional.ofNullable(options.get(name));
    }

    @Override
    public Optional<Path> folder() {
        return folder;
    }

    @Override
    public SessionOptions sessionOptions() {
        return access.options();
    }

    @Override
    public Fabric fabric() {
        return loop.fabric();
    }

    @Override
    public void lookAt(Guid node) {
        loop.hints.lookAt(node);
    }

    @Override
    public void scanSoon() {
        loop.hints.wantScan();
    }

    @Override
    public void gauge(String name, String help, DoubleSupplier value) {
        if (!name.matches("ibscope_[a-z0-9_]+")) {
            throw new IllegalArgumentException(name + ": a metric's name is in lower case, and begins with ibscope_");
        }
        gauges.put(name, new WatchState.Gauge(name, help, value));
    }

    @Override
    public void note(String message) {
        note.accept(Text.printable(message));
    }

    /** An interrupt is what ends a watch, and must not cut this short. */
    @Override
    public void close() {
        boolean wasInterrupted = Thread.interrupted();
        List.copyOf(endings.keySet()).forEach(this::end);
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
