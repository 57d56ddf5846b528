package org.ibscope.monitor.internal.events;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.util.InputException;

/** The log, and its latest events for the page. A log that cannot be written stops nothing. */
public final class EventRecorder implements WatchListener {
    public static final int KEPT = 1000;

    private final EventLog log;
    private final Consumer<String> warn;
    private final boolean simulated;

    /** The log's length when it was last read or written here. */
    private long known;

    private volatile List<Event> latest = List.of();

    /** @param simulated whether to mark the events so, since they share the log with a real fabric's */
    public EventRecorder(EventLog log, boolean simulated, Consumer<String> warn) {
        this.log = log;
        this.warn = warn;
        this.simulated = simulated;
        readAll();
    }

    private void readAll() {
        known = log.file().toFile().length();
        try {
            List<Event> all = log.read(warn);
            latest = List.of();
            keep(all);
        } catch (InputException e) {
            warn.accept(String.valueOf(e.getMessage()));
        }
    }

    /** A command in another process, such as isolate, may have added to the log. */
    private synchronized void catchUp() {
        if (log.file().toFile().length() > known) {
            readAll();
        }
    }

    @Override
    public void swept(SweepResult sweep) {
        catchUp();
    }

    static Event marked(Event event, boolean simulated) {
        return simulated
                ? new Event(event.time(), event.type(), event.message() + " (simulated)", event.ports())
                : event;
    }

    @Override
    public synchronized void happened(List<Event> events) {
        List<Event> marked =
                events.stream().map(event -> marked(event, simulated)).toList();
        catchUp();
        marked.forEach(event -> warn.accept(event.type() + ": " + event.message()));
        try {
            log.append(marked);
        } catch (IOException e) {
            warn.accept("cannot write " + log.file() + " (" + e.getMessage()
                    + "), so these events are lost at the next start; IBSCOPE_STATE names another folder");
        }
        known = log.file().toFile().length();
        keep(marked);
    }

    private void keep(List<Event> more) {
        latest = Stream.concat(latest.stream(), more.stream())
                .skip(Math.max(0, latest.size() + more.size() - KEPT))
                .toList();
    }

    /** Oldest first. Any thread may ask. */
    public List<Event> latest() {
        return latest;
    }
}
