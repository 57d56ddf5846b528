package org.ibscope.counters.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.LidProof;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Batch;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * What serve's sweeps carry from one to the next. A value belongs to a port and not to a LID, so each port's last values are kept
 * while it is away, and news from a LID is believed only once its owner has answered.
 *
 * @param away the last values of the ports that the latest sweep did not read
 */
record WatchedCounters(Map<PortId, CounterValues> latest, Map<PortId, CounterValues> away) {
    static final WatchedCounters NONE = new WatchedCounters(Map.of(), Map.of());

    /** As long as serve remembers a cable by default. */
    private static final Duration MEMORY = Duration.ofDays(7);

    /** These stand still on a healthy port. */
    private static final List<Counter> ERRORS = Stream.of(Counter.values())
            .filter(counter -> !counter.isTraffic() && counter != Counter.XMIT_WAIT)
            .toList();

    private @Nullable CounterValues last(PortId port) {
        CounterValues values = latest.get(port);
        return values != null ? values : away.get(port);
    }

    /** Adds a sweep's counters to a snapshot, and what the next sweep needs. */
    Snapshot sweep(Snapshot snapshot, CounterReader reader, Consumer<Supplier<String>> progress) {
        CounterReader.Reading reading = reader.read(progress);
        Map<PortId, CounterValues> now = reading.values();
        Map<PortId, LidProof.Result> doubted = doubted(now, reader);
        if (!doubted.isEmpty()) {
            now = new HashMap<>(now);
            now.keySet().removeAll(doubted.keySet());
        }
        boolean hasSamePorts = now.size() == latest.size() && latest.keySet().containsAll(now.keySet());
        Snapshot result = snapshot.with(
                        WatchedCounters.class, new WatchedCounters(now, hasSamePorts ? away : without(now)))
                .withGaps(reading.gaps())
                .withGaps(gaps(doubted));
        if (now.isEmpty()) {
            return result;
        }
        // All that a port holds when it is first seen is from before the window.
        Map<PortId, CounterValues> earlier = hasSamePorts ? latest : new HashMap<>(now);
        if (!hasSamePorts) {
            earlier.replaceAll((port, first) -> Objects.requireNonNullElse(last(port), first));
        }
        return result.with(Counters.class, new Counters(earlier, now));
    }

    private Map<PortId, CounterValues> without(Map<PortId, CounterValues> now) {
        Map<PortId, CounterValues> left = new HashMap<>(away);
        left.putAll(latest);
        left.keySet().removeIf(now::containsKey);
        left.values().removeIf(values -> System.nanoTime() - values.nanos() > MEMORY.toNanos());
        return left;
    }

    /** The ports whose values may be another's. A LID that has moved is seldom alone, so then all are asked. */
    private Map<PortId, LidProof.Result> doubted(Map<PortId, CounterValues> now, CounterReader reader) {
        List<PortId> news = new ArrayList<>();
        now.forEach((port, values) -> {
            CounterValues before = last(port);
            if (before == null ? !latest.isEmpty() : (values.differs(before, ERRORS) || values.hasFallen(before))) {
                news.add(port);
            }
        });
        Map<PortId, LidProof.Result> doubted = ask(news, reader);
        return doubted.containsValue(LidProof.Result.MOVED) ? ask(now.keySet(), reader) : doubted;
    }

    private static Map<PortId, LidProof.Result> ask(Collection<PortId> ports, CounterReader reader) {
        Map<PortId, LidProof.Result> doubted = new HashMap<>();
        try (Batch batch = reader.session.batch()) {
            ports.stream()
                    .map(id -> requireNonNull(reader.fabric.port(id)))
                    .collect(Collectors.groupingBy(Port::lid))
                    .values()
                    .forEach(alike -> LidProof.ask(batch, reader.fabric, alike.get(0), result -> {
                        if (result != LidProof.Result.SAME) {
                            alike.forEach(port -> doubted.put(port.id(), result));
                        }
                    }));
            batch.drain();
        }
        return doubted;
    }

    private static List<Gap> gaps(Map<PortId, LidProof.Result> doubted) {
        return doubted.isEmpty()
                ? List.of()
                : List.of(new Gap(
                        doubted.keySet().stream().sorted().toList(),
                        "the counters of " + Text.count(doubted.size(), "port") + " were ignored, because "
                                + (doubted.containsValue(LidProof.Result.MOVED)
                                        ? "LIDs have moved since the scan"
                                        : "the owner of a LID could not be confirmed"),
                        "The fabric is scanned again."));
    }
}
