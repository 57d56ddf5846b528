package org.ibscope.monitor.internal.watch;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.watch.ApiRoute;
import org.ibscope.fabric.watch.Event;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.fabric.watch.Watch;
import org.ibscope.fabric.watch.WatchListener;
import org.ibscope.monitor.internal.events.EventRecorder;
import org.ibscope.subnet.Subnet;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.Whiteboard;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Holds the latest state of the running serve, and passes its sweeps and events to the listeners. */
@Component(
        service = {Watch.class, WatchService.class},
        reference = {
            @Reference(
                    name = "listeners",
                    service = WatchListener.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC),
            @Reference(
                    name = "routes",
                    service = ApiRoute.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC)
        })
public final class WatchService implements Watch {
    private final Whiteboard<WatchListener, List<Setting>> registered;
    private volatile @Nullable Run current;

    @Activate
    public WatchService(BundleContext context) {
        registered = Whiteboard.of(context, WatchListener.class, listener -> List.copyOf(listener.options()));
    }

    WatchService(List<WatchListener> listeners) {
        registered = Whiteboard.of(listeners, listener -> List.copyOf(listener.options()));
    }

    @Override
    public Optional<SweepResult> latest() {
        return all().stream().findFirst();
    }

    @Override
    public List<SweepResult> all() {
        Run run = current;
        return run == null ? List.of() : List.copyOf(run.swept());
    }

    /** Those that the listeners add to serve. */
    public List<Setting> options() {
        return registered.now().working().stream()
                .flatMap(each -> each.declared().stream())
                .toList();
    }

    @Override
    public void report(Event event) {
        Run run = current;
        if (run != null) {
            run.report(event);
        }
    }

    /**
     * Begins a run of serve.
     *
     * @param note is told when a registered listener fails
     */
    public Run start(EventRecorder log, Consumer<String> note) {
        Run run = new Run(log, note);
        current = run;
        return run;
    }

    /** One run of serve. */
    public final class Run implements WatchLoop.Events, AutoCloseable {
        private final EventRecorder log;
        private final Map<String, Subnet> watched = new ConcurrentHashMap<>();
        private final Consumer<String> note;
        private final List<WatchListener> own = new CopyOnWriteArrayList<>();
        private final Map<Plugin<WatchListener>, ListenerQueue> queues = new ConcurrentHashMap<>();
        private List<Gap> broken = List.of();
        private final Map<Object, WatchState> latest = new LinkedHashMap<>();
        private volatile int expected = 1;
        private boolean hasBegun;

        private Run(EventRecorder log, Consumer<String> note) {
            this.log = log;
            this.note = note;
        }

        /** Adds a part of serve itself. Those are quick, so they are called at once, in the order of their adding. */
        public void add(WatchListener listener) {
            own.add(listener);
        }

        /** How many subnets are watched. */
        public void expect(int count) {
            expected = count;
            log.expect(count);
        }

        /** The last sweep of each subnet. There is none until all that are known at the start have one. */
        public synchronized List<WatchState> all() {
            hasBegun |= latest.size() >= expected;
            return hasBegun ? swept() : List.of();
        }

        private synchronized List<WatchState> swept() {
            return latest.values().stream()
                    .sorted(Comparator.comparing(WatchState::subnet))
                    .toList();
        }

        /** {@code watch} tells the watches apart. */
        public synchronized void swept(Object watch, WatchState state) {
            latest.put(watch, state);
            own.forEach(listener -> listener.swept(state));
            findListeners();
            queues.values().forEach(queue -> queue.swept(state));
        }

        @Override
        public void detailed(List<Event> events) {
            if (!events.isEmpty()) {
                queues.values().forEach(queue -> queue.happened(events));
            }
        }

        /** Any thread may call it. */
        @Override
        public void happened(Subnet subnet, List<Event> events) {
            watched.put(subnet.id(), subnet);
            List<Event> all = Stream.concat(
                            log.record(subnet, events.stream().map(Event::brief).toList()).stream(), events.stream())
                    .toList();
            if (!all.isEmpty()) {
                own.forEach(listener -> listener.happened(all));
                queues.values().forEach(queue -> queue.happened(all));
            }
        }

        /** A bundle's event is of the subnet that it names, or that has one of its ports. Or else it is of all. */
        private void report(Event event) {
            List<Subnet> named = watched.values().stream()
                    .filter(subnet -> event.subnet().isEmpty()
                            ? event.ports().stream().anyMatch(place -> subnet.has(place.id()))
                            : event.subnet().equals(subnet.name()))
                    .toList();
            (named.isEmpty() ? watched.values() : named)
                    .forEach(subnet -> happened(subnet, List.of(event.in(subnet.name()))));
        }

        synchronized List<Plugin<WatchListener>> listeners() {
            findListeners();
            return List.copyOf(queues.keySet());
        }

        /** Takes in the listeners that have been registered since, and drops those that have left. */
        public void findListeners() {
            Whiteboard.Members<WatchListener, List<Setting>> members = registered.now();
            List<Plugin<WatchListener>> present =
                    members.working().stream().map(Whiteboard.Entry::plugin).toList();
            queues.keySet().retainAll(present);
            present.forEach(listener -> queues.computeIfAbsent(listener, unused -> new ListenerQueue(listener, note)));
            members.broken().stream().filter(gap -> !broken.contains(gap)).forEach(gap -> note.accept(gap.problem()));
            broken = members.broken();
        }

        @Override
        public void close() {
            if (equals(current)) {
                current = null;
            }
        }
    }
}
