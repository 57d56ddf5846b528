package org.ibscope.monitor.internal.watch;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;

/** Each port's rates over the last sweeps. Immutable. Anything longer is for the history to keep. */
public final class RecentRates {
    static final RecentRates EMPTY = new RecentRates(List.of());

    private static final int SWEEPS = 60;

    /** Ports times sweeps. Beyond 50,000 ports, fewer sweeps are kept. */
    private static final int MOST_READINGS = 3_000_000;

    /** What is kept of a port, each as an amount a second. */
    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    public enum Rate {
        SENT(Counter.XMIT_DATA),
        RECEIVED(Counter.RCV_DATA),
        WAITS(Counter.XMIT_WAIT),
        ERRORS(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.LINK_RECOVERIES, Counter.LINK_DOWNED);

        private final List<Counter> counters;

        Rate(Counter... counters) {
            this.counters = List.of(counters);
        }
    }

    /** One sweep's rates. */
    public static final class Frame {
        private final Instant time;
        private final Map<PortId, Integer> places;
        private final Map<Rate, float[]> rates = new EnumMap<>(Rate.class);

        private Frame(Instant time, Map<PortId, Integer> places) {
            this.time = time;
            this.places = places;
        }

        public Instant time() {
            return time;
        }

        /** Null if it is not known: the port was not read twice, or its counter was cleared or is saturated. */
        public @Nullable Double rate(PortId port, Rate rate) {
            Integer place = places.get(port);
            float value = place == null ? Float.NaN : requireNonNull(rates.get(rate))[place];
            return Float.isNaN(value) ? null : (double) value;
        }
    }

    private final List<Frame> frames;

    private RecentRates(List<Frame> frames) {
        this.frames = frames;
    }

    /** Oldest first. */
    public List<Frame> frames() {
        return frames;
    }

    RecentRates plus(Instant time, Counters counters) {
        Frame frame = new Frame(time, places(counters.latest().keySet()));
        for (Rate rate : Rate.values()) {
            frame.rates.put(rate, new float[frame.places.size()]);
        }
        frame.places.forEach((port, place) -> {
            CounterValues before = counters.earlier().get(port);
            CounterValues after = counters.latest().get(port);
            frame.rates.forEach((rate, values) ->
                    values[place] = before == null || after == null ? Float.NaN : perSecond(rate, before, after));
        });
        return new RecentRates(Stream.concat(
                        frames.stream()
                                .skip(Math.max(
                                        0,
                                        frames.size()
                                                + 1
                                                - Math.min(SWEEPS, MOST_READINGS / Math.max(1, frame.places.size())))),
                        Stream.of(frame))
                .toList());
    }

    private static float perSecond(Rate rate, CounterValues before, CounterValues after) {
        double sum = 0;
        for (Counter counter : rate.counters) {
            Optional<Change> change = after.since(before, counter);
            sum += change.isEmpty() ? Double.NaN : change.get().perSecond().orElse(Double.NaN);
        }
        return (float) sum;
    }

    /** Frames share their numbering for as long as it has room for every port. */
    private Map<PortId, Integer> places(Set<PortId> ports) {
        Map<PortId, Integer> last = frames.isEmpty() ? Map.of() : frames.get(frames.size() - 1).places;
        if (last.keySet().containsAll(ports)) {
            return last;
        }
        Map<PortId, Integer> places = new HashMap<>();
        ports.forEach(port -> places.put(port, places.size()));
        return places;
    }
}
