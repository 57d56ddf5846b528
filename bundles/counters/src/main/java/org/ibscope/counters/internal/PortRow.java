package org.ibscope.counters.internal;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;
import org.jspecify.annotations.Nullable;

/**
 * One port's counters.
 *
 * @param now null if they could not be read
 * @param before the reading an interval earlier, if there is one
 * @param rates whether rates are wanted in place of totals
 * @param planes how many planes of an XDR port it sums up; 1 for any other port
 */
record PortRow(
        Port port, @Nullable CounterValues now, @Nullable CounterValues before, boolean rates, int planes) {
    static final Set<Counter> ERRORS = EnumSet.of(
            Counter.SYMBOL_ERRORS,
            Counter.LINK_RECOVERIES,
            Counter.LINK_DOWNED,
            Counter.RCV_ERRORS,
            Counter.LINK_INTEGRITY_ERRORS,
            Counter.BUFFER_OVERRUNS);

    /** Packets dropped for causes other than this port's own link. Some are routine, so they must not drown the above. */
    static final Set<Counter> OTHER_ERRORS = Arrays.stream(Counter.values())
            .filter(counter -> !counter.isTraffic()
                    && !ERRORS.contains(counter)
                    && counter != Counter.XMIT_WAIT
                    && counter != Counter.XMIT_DISCARDS)
            .collect(Collectors.toUnmodifiableSet());

    /** What there is to rank ports by. */
    enum Ranking {
        TRAFFIC,
        CONGESTION,
        ERRORS
    }

    /** A row for each port that has a link. The planes of an XDR port are one row. */
    static Stream<PortRow> all(Fabric fabric, CounterReader.Reading now, CounterReader.Reading before, boolean rates) {
        Planes planes = Planes.of(fabric);
        return fabric.nodes().stream()
                .flatMap(node -> node.ports().stream())
                .filter(PortRow::isLinked)
                .flatMap(port -> {
                    Link link = Link.of(port);
                    if (planes.number(port) == 0 || (link != null && planes.isInternal(link))) {
                        return Stream.of(new PortRow(
                                port,
                                now.values().get(port.id()),
                                before.values().get(port.id()),
                                rates,
                                1));
                    }
                    List<PortId> parts = planes.planes(port.id()).stream()
                            .filter(PortRow::isLinked)
                            .map(Port::id)
                            .toList();
                    return Stream.ofNullable(planes.merged().port(planes.whole(port.id())))
                            .filter(whole -> parts.get(0).equals(port.id()))
                            .map(whole -> new PortRow(whole, sum(parts, now), sum(parts, before), rates, parts.size()));
                });
    }

    private static boolean isLinked(Port port) {
        return port.peer() != null || port.hasLink();
    }

    /** Null if a gap names one of the planes, since the sum of the others would pass for the port's. */
    private static @Nullable CounterValues sum(List<PortId> planes, CounterReader.Reading reading) {

        List<CounterValues> read = planes.stream()
                .map(reading.values()::get)
                .filter(Objects::nonNull)
                .toList();
        if (read.isEmpty()
                || (read.size() < planes.size()
                        && reading.gaps().stream().anyMatch(gap -> !Collections.disjoint(gap.ports(), planes)))) {
            return null;
        }
        Map<Counter, Long> totals = new EnumMap<>(Counter.class);
        Set<Counter> saturated = EnumSet.noneOf(Counter.class);
        for (CounterValues plane : read) {
            for (Counter counter : Counter.values()) {
                plane.get(counter).ifPresent(value -> totals.merge(counter, value, Long::sum));
                if (plane.isSaturated(counter)) {
                    saturated.add(counter);
                }
            }
        }
        return CounterValues.of(totals, saturated, read.get(0).nanos());
    }

    Optional<Change> change(Counter counter) {
        return now == null || before == null ? Optional.empty() : now.since(before, counter);
    }

    boolean isSaturated(Counter counter) {
        return now != null && now.isSaturated(counter);
    }

    boolean wasReset(Counter counter) {
        return change(counter)
                .filter(change -> change.kind() == Change.Kind.RESET)
                .isPresent();
    }

    /** The total as decimal digits, in the counter's own unit. */
    @Nullable
    String total(Counter counter) {
        return now == null || now.get(counter).isEmpty()
                ? null
                : Long.toUnsignedString(now.get(counter).orElseThrow());
    }

    @Nullable
    BigInteger bytes(Counter counter) {
        return now == null ? null : now.bytes(counter).orElse(null);
    }

    /** Data in bytes. Null if there is no rate to tell. */
    @Nullable
    Double perSecond(Counter counter) {
        return change(counter)
                .map(Change::perSecond)
                .filter(OptionalDouble::isPresent)
                .map(OptionalDouble::getAsDouble)
                .orElse(null);
    }

    /** The rate or the total, with data in bytes. */
    @Nullable
    Double amount(Counter counter) {
        String total = total(counter);
        if (rates || total == null) {
            return perSecond(counter);
        }
        return Double.parseDouble(total) * (counter.isData() ? Change.WORD_BYTES : 1);
    }

    @Nullable
    LinkRate linkRate() {
        Link link = Link.of(port);
        LinkRate rate = link == null ? port.rate() : link.rate();
        LinkWidth width = rate == null ? null : rate.width();
        // No width stands for three planes, so such a port has no rate to show.
        return rate == null || width == null || planes == 1
                ? rate
                : Stream.of(LinkWidth.values())
                        .filter(whole -> whole.lanes() == width.lanes() * planes)
                        .map(whole -> new LinkRate(whole.code(), rate.speedGroup(), rate.speedCode()))
                        .findAny()
                        .orElse(null);
    }

    /** The share of the link's capacity that the busier direction uses. */
    @Nullable
    Double utilization() {
        LinkRate rate = linkRate();
        OptionalDouble capacity = rate == null ? OptionalDouble.empty() : rate.dataBytesPerSecond();
        Double sent = perSecond(Counter.XMIT_DATA);
        Double received = perSecond(Counter.RCV_DATA);
        return capacity.isEmpty() || sent == null || received == null
                ? null
                : Math.max(sent, received) / capacity.getAsDouble();
    }

    /** Worst or busiest first. A counter that is stuck at its maximum outranks any number. */
    static Comparator<PortRow> order(Ranking ranking) {
        Set<Counter> counters = switch (ranking) {
            case TRAFFIC -> EnumSet.of(Counter.XMIT_DATA, Counter.RCV_DATA);
            case CONGESTION -> EnumSet.of(Counter.XMIT_WAIT);
            case ERRORS -> ERRORS;
        };
        // A discard is worse than any wait.
        return Comparator.comparingDouble(
                        (PortRow row) -> ranking == Ranking.CONGESTION ? row.score(Set.of(Counter.XMIT_DISCARDS)) : 0)
                .thenComparingDouble(row -> row.score(counters))
                .thenComparingDouble(row -> ranking == Ranking.ERRORS
                        ? row.score(OTHER_ERRORS) + row.score(Set.of(Counter.XMIT_DISCARDS))
                        : 0)
                .reversed();
    }

    private double score(Set<Counter> counters) {
        return counters.stream()
                .mapToDouble(counter -> isSaturated(counter)
                        ? Double.POSITIVE_INFINITY
                        : Objects.requireNonNullElse(amount(counter), 0.0))
                .sum();
    }
}
