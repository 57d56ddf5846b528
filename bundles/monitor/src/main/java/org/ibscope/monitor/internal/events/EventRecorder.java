package org.ibscope.monitor.internal.events;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnet;
import org.ibscope.util.InputException;

/** Writes the events of each watched subnet to its log, and has the latest for the page. A log that cannot be written stops nothing. */
public final class EventRecorder {
    public static final int KEPT = 1000;

    private final StoreHealth health;
    private final Consumer<String> warn;
    private final Map<String, Writer> byId = new ConcurrentHashMap<>();
    private volatile int subnets = 1;

    public EventRecorder(StoreHealth health, Consumer<String> warn) {
        this.health = health;
        this.warn = warn;
    }

    /** How many subnets are watched. With several, each line that it prints names its own. */
    public void expect(int count) {
        subnets = count;
    }

    /**
     * Logs one sweep's events, and tries again those that could not be written. Call it at each sweep.
     *
     * @return the events that commands such as isolate have logged since the last call
     */
    public List<Event> record(Subnet subnet, List<Event> events) {
        Writer writer = byId.computeIfAbsent(subnet.id(), id -> new Writer(subnet));
        writer.subnet = subnet;
        events.forEach(event ->
                warn.accept((subnets > 1 ? subnet.name() + ": " : "") + event.type() + ": " + event.message()));
        return writer.record(events.stream().map(event -> event.in("")).toList()).stream()
                .map(event -> event.in(subnet.name()))
                .toList();
    }

    /** Of all subnets, oldest first. Any thread may ask. */
    public List<Event> latest() {
        return merged(byId.values().stream()
                .map(writer -> writer.latest.stream()
                        .map(event -> event.in(writer.subnet.name()))
                        .toList())
                .toList());
    }

    /** One log keeps its own order, which is right even if the clock was not. */
    static List<Event> merged(List<List<Event>> logs) {
        Stream<Event> all = logs.stream().flatMap(List::stream);
        return (logs.size() > 1 ? all.sorted(Comparator.comparing(Event::time)) : all).toList();
    }

    private static List<Event> last(List<Event> events) {
        return List.copyOf(events.subList(Math.max(0, events.size() - KEPT), events.size()));
    }

    private final class Writer {
        private final EventLog log;
        private volatile Subnet subnet;
        private volatile List<Event> latest = List.of();
        private List<Event> unwritten = List.of();

        /** The log's length when it was last read, plus what was added here. Any other length means another writer. */
        private long expected = -1;

        /** The log's latest events as far as they are known here. */
        private List<Event> logged = List.of();

        Writer(Subnet subnet) {
            this.subnet = subnet;
            log = new EventLog(subnet.folder());
            health.worked(log.file());
        }

        synchronized List<Event> record(List<Event> events) {
            unwritten = Stream.concat(last(unwritten).stream(), events.stream()).toList();
            List<Event> others = List.of();
            try {
                others = catchUp();
                if (!unwritten.isEmpty()) {
                    expected += log.append(unwritten);
                    logged = last(
                            Stream.concat(logged.stream(), unwritten.stream()).toList());
                    unwritten = List.of();
                }
                health.worked(log.file());
            } catch (InputException e) {
                String problem = e.getMessage() + ", so new events will be lost at a restart";
                if (health.failed(log.file(), problem)) {
                    warn.accept(problem);
                }
            }
            latest = last(Stream.concat(logged.stream(), unwritten.stream()).toList());
            return others;
        }

        private List<Event> catchUp() {
            long length = log.file().toFile().length();
            if (length == expected) {
                return List.of();
            }
            boolean isFirst = expected < 0;
            List<Event> all = log.read(isFirst ? warn : skipped -> {});
            // A write that failed half way has left some of its events.
            Set<Event> own = new HashSet<>(logged);
            own.addAll(unwritten);
            List<Event> others = new ArrayList<>(last(all));
            others.removeAll(own);
            logged = last(all);
            Set<Event> written = new HashSet<>(logged);
            unwritten =
                    unwritten.stream().filter(event -> !written.contains(event)).toList();
            expected = length;
            return isFirst ? List.of() : others;
        }
    }
}
