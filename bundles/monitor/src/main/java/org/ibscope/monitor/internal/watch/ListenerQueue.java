package org.ibscope.monitor.internal.watch;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.PluginFailure;
import org.jspecify.annotations.Nullable;

/** What waits for one registered listener. A thread delivers it, and ends when nothing is left. */
final class ListenerQueue {
    private static final int MOST_EVENTS = 10_000;
    private static final Duration DEADLINE = Duration.ofSeconds(30);

    private final Plugin<WatchListener> listener;
    private final Consumer<String> note;
    private final Deque<Event> events = new ArrayDeque<>();
    /** The last of each subnet. */
    private final Map<Optional<Path>, SweepResult> sweeps = new LinkedHashMap<>();

    private boolean delivering;
    private String lastProblem = "";

    ListenerQueue(Plugin<WatchListener> listener, Consumer<String> note) {
        this.listener = listener;
        this.note = note;
    }

    synchronized void swept(SweepResult latest) {
        sweeps.put(latest.folder(), latest);
        wake();
    }

    synchronized void happened(List<Event> more) {
        events.addAll(more);
        while (events.size() > MOST_EVENTS) {
            events.remove();
        }
        wake();
    }

    private void wake() {
        if (!delivering) {
            delivering = true;
            Thread thread = new Thread(this::deliver, "ibscope queue of " + listener.name());
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** The next call to make, or null if there is none. */
    private synchronized @Nullable Consumer<WatchListener> next() {
        List<Event> waiting = List.copyOf(events);
        List<SweepResult> latest = List.copyOf(sweeps.values());
        events.clear();
        sweeps.clear();
        delivering = !latest.isEmpty() || !waiting.isEmpty();
        return !delivering
                ? null
                : own -> {
                    if (!waiting.isEmpty()) {
                        own.happened(waiting);
                    }
                    latest.forEach(own::swept);
                };
    }

    private void deliver() {
        for (Consumer<WatchListener> next = next(); next != null; next = next()) {
            Consumer<WatchListener> delivery = next;
            try {
                listener.call("the listener " + listener.name(), DEADLINE, own -> {
                    delivery.accept(own);
                    return true;
                });
            } catch (PluginFailure e) {
                // A listener's own message says more than its class's name.
                String problem = Text.printable(
                        String.valueOf((e.getCause() instanceof IbException own ? own : e).getMessage()));
                if (!problem.equals(lastProblem)) {
                    note.accept(problem);
                }
                lastProblem = problem;
            }
        }
    }
}
