package org.ibscope.counters.internal;

import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.collect.EarlyReader;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.SavedCounts;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.CounterValues;
import org.ibscope.pma.Performance;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads the counters of every port that has a link: once, twice with --window, and in serve at each sweep. */
@Component(service = Collector.class)
public final class CounterCollector implements Collector, EarlyReader {
    private record WindowStart(CounterReader reader, CounterReader.Reading reading) {}

    private static final Set<Counter> WANTED = EnumSet.allOf(Counter.class);
    private static final Map<String, Counter> BY_NAME =
            WANTED.stream().collect(Collectors.toMap(Counter::toString, counter -> counter));

    private final Performance performance;
    private final MadService mad;

    @Activate
    public CounterCollector(@Reference Performance performance, @Reference MadService mad) {
        this.performance = performance;
        this.mad = mad;
    }

    @Override
    public String name() {
        return Counters.COLLECTOR;
    }

    @Override
    public List<Setting> options() {
        return List.of(WINDOW);
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ZERO);
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        return context.previous()
                .map(previous -> sweep(snapshot, previous, context))
                .orElseGet(() -> once(snapshot, context));
    }

    /** Without a window, a single run judges the totals. */
    @Override
    public Snapshot recall(Snapshot reading) {
        return reading.get(Counters.class)
                .map(counters -> reading.with(Counters.class, new Counters(Map.of(), counters.latest())))
                .orElse(reading);
    }

    @Override
    public Snapshot load(Snapshot snapshot) {
        return snapshot.get(SavedCounts.class)
                .map(saved -> snapshot.with(
                        Counters.class,
                        new Counters(
                                Map.of(),
                                saved.byPort().entrySet().stream()
                                        .collect(Collectors.toMap(
                                                Map.Entry::getKey,
                                                port -> CounterValues.of(
                                                        port.getValue().values(),
                                                        port.getValue().saturated(),
                                                        0))))))
                .orElse(snapshot);
    }

    /** A window begins when the scan has ended. Which ports get a head start depends on timing. */
    @Override
    public Optional<HeadStart> begin(Snapshot prepared, Context context) {
        return WINDOW.in(prepared).isPresent()
                        || mad.mustBeRepeatable()
                        || context.session().localPort().state() != PortInfo.ACTIVE
                ? Optional.empty()
                : Optional.of(new EarlyCounters(performance, mad, context));
    }

    /** A reader knows the service levels and what each agent supports, which hold until the next scan. */
    @Override
    public void getReady(Fabric scanned, Context context) {
        context.keep(CounterReader.failFast(performance, mad, scanned, context));
    }

    private Snapshot sweep(Snapshot snapshot, Snapshot previous, Context context) {
        CounterReader reader = context.kept(CounterReader.class)
                .filter(known -> known.fabric.equals(snapshot.fabric()) && known.session.equals(context.session()))
                .orElseGet(() -> CounterReader.failFast(performance, mad, snapshot.fabric(), context));
        context.keep(reader);
        return previous.get(WatchedCounters.class)
                .orElse(WatchedCounters.NONE)
                .sweep(snapshot, reader, context::progress);
    }

    private Snapshot once(Snapshot snapshot, Context context) {
        Optional<EarlyCounters.Result> early = context.kept(EarlyCounters.Result.class);
        CounterReader reader = new CounterReader(
                performance,
                () -> early.map(EarlyCounters.Result::levels)
                        .orElseGet(() -> CounterReader.serviceLevels(mad, context.session(), context::note)),
                snapshot.fabric(),
                context.session(),
                false,
                port -> true);
        CounterReader.Reading first =
                reader.read(early.map(EarlyCounters.Result::values).orElse(Map.of()), context::progress);
        // It replaces the early readings, which must not stand for those after a second scan.
        context.keep(new WindowStart(reader, first));
        if (first.values().isEmpty()) {
            return snapshot.withGaps(first.gaps());
        }
        return WINDOW.in(snapshot).isPresent()
                ? snapshot
                : snapshot.with(Counters.class, new Counters(Map.of(), first.values()))
                        .withGaps(first.gaps());
    }

    @Override
    public Snapshot collectAgain(Snapshot snapshot, Context context) {
        return context.kept(WindowStart.class)
                .filter(start -> !start.reading.values().isEmpty())
                .map(start -> {
                    CounterReader.Reading second = start.reader.read(context::progress);
                    return snapshot.with(Counters.class, new Counters(start.reading.values(), second.values()))
                            .withGaps(second.gaps().isEmpty() ? start.reading.gaps() : second.gaps());
                })
                .orElse(snapshot);
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Counters.class).map(counters -> {
            long start = Stream.of(counters.earlier(), counters.latest())
                    .flatMap(reading -> reading.values().stream())
                    .mapToLong(CounterValues::nanos)
                    .min()
                    .orElse(0);
            return Json.object()
                    .put("earlier", encode(counters.earlier(), start))
                    .put("latest", encode(counters.latest(), start));
        });
    }

    private static Stream<Json> encode(Map<PortId, CounterValues> reading, long start) {
        return reading.entrySet().stream().sorted(Map.Entry.comparingByKey()).map(entry -> {
            CounterValues values = entry.getValue();
            Json counts = Json.object();
            // Most counters are zero, and one list of their names is far shorter than a member for each.
            WANTED.forEach(counter -> values.get(counter).stream()
                    .filter(value -> value != 0)
                    .forEach(value -> counts.put(counter.toString(), Long.toUnsignedString(value))));
            return Saved.port(entry.getKey())
                    .put("nanos", values.nanos() - start)
                    .put("values", counts)
                    .put(
                            "absent",
                            WANTED.stream()
                                    .filter(counter -> values.get(counter).isEmpty()))
                    .put("saturated", WANTED.stream().filter(values::isSaturated));
        });
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return snapshot.with(Counters.class, new Counters(decode(saved.get("earlier")), decode(saved.get("latest"))));
    }

    private static Counter counter(JsonInput name) {
        Counter known = BY_NAME.get(name.text());
        return known != null ? known : name.text(Counter::parse);
    }

    private static Map<PortId, CounterValues> decode(JsonInput saved) {
        Map<PortId, CounterValues> reading = new HashMap<>();
        saved.items().forEach(port -> {
            Map<Counter, Long> values = new EnumMap<>(Counter.class);
            JsonInput counts = port.get("values");
            for (Counter counter : WANTED) {
                values.put(counter, 0L);
            }
            // A counter that only a later release knows is ignored.
            for (String name : counts.names()) {
                Counter counter = BY_NAME.get(name);
                if (counter != null) {
                    values.put(counter, counts.get(name).text(Long::parseUnsignedLong));
                }
            }
            port.get("absent").items().forEach(name -> values.remove(counter(name)));
            Set<Counter> saturated =
                    port.get("saturated").items().map(CounterCollector::counter).collect(Collectors.toSet());
            reading.put(
                    Saved.portId(port),
                    CounterValues.of(values, saturated, port.get("nanos").number(Long.MAX_VALUE)));
        });
        return reading;
    }
}
