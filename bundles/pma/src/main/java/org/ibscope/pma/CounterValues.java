package org.ibscope.pma;

import java.math.BigInteger;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.Counter;

/** What was read of one port's counters. Values are unsigned. */
public final class CounterValues {
    private final long[] values = new long[Counter.values().length];
    private final Set<Counter> present = EnumSet.noneOf(Counter.class);
    private final Set<Counter> saturated = EnumSet.noneOf(Counter.class);

    private final long nanos;

    private CounterValues(long nanos) {
        this.nanos = nanos;
    }

    /** Takes some counters from an attribute, through their fields in it. {@code nanos} is when it was read. */
    public static <T> CounterValues of(
            Data<T> data, Set<Counter> counters, Function<Counter, Field<T>> fieldOf, long nanos) {
        CounterValues read = new CounterValues(nanos);
        for (Counter counter : counters) {
            Field<T> field = fieldOf.apply(counter);
            read.put(counter, data.get(field), data.get(field) == field.max());
        }
        return read;
    }

    /** A reading that was saved. */
    public static CounterValues of(Map<Counter, Long> values, Set<Counter> saturated, long nanos) {
        CounterValues read = new CounterValues(nanos);
        values.forEach((counter, value) -> read.put(counter, value, saturated.contains(counter)));
        return read;
    }

    /** When it was read, as System.nanoTime tells time. */
    public long nanos() {
        return nanos;
    }

    /** These counters and another reading's. */
    public CounterValues and(CounterValues other) {
        CounterValues both = new CounterValues(nanos);
        for (CounterValues part : List.of(this, other)) {
            part.present.forEach(
                    counter -> both.put(counter, part.get(counter).orElseThrow(), part.isSaturated(counter)));
        }
        return both;
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap would box each value of tens of thousands of ports.
    private void put(Counter counter, long value, boolean atMaximum) {
        values[counter.ordinal()] = value;
        present.add(counter);
        if (atMaximum) {
            saturated.add(counter);
        }
    }

    /** Empty if it was not asked for, or if the device does not keep it. */
    @SuppressWarnings("EnumOrdinal")
    public OptionalLong get(Counter counter) {
        return present.contains(counter) ? OptionalLong.of(values[counter.ordinal()]) : OptionalLong.empty();
    }

    /** A data counter in bytes, which may be more than 64 bits. Empty as for {@link #get}. */
    public Optional<BigInteger> bytes(Counter counter) {
        if (!counter.isData()) {
            throw new IllegalArgumentException(counter + " does not count data");
        }
        return get(counter).stream()
                .mapToObj(words ->
                        new BigInteger(Long.toUnsignedString(words)).multiply(BigInteger.valueOf(Change.WORD_BYTES)))
                .findAny();
    }

    /** What a counter has done since an earlier reading. Empty unless both have it. */
    public Optional<Change> since(CounterValues earlier, Counter counter) {
        if (get(counter).isEmpty() || earlier.get(counter).isEmpty()) {
            return Optional.empty();
        }
        long before = earlier.get(counter).orElseThrow();
        long after = get(counter).orElseThrow();
        Change.Kind kind = isSaturated(counter)
                ? Change.Kind.SATURATED
                : Long.compareUnsigned(after, before) < 0 ? Change.Kind.RESET : Change.Kind.COUNTED;
        return Optional.of(new Change(
                counter,
                kind,
                kind == Change.Kind.COUNTED ? after - before : 0,
                Duration.ofNanos(nanos - earlier.nanos)));
    }

    /** Whether it is stuck at its maximum. It then looks quiet however bad things get. */
    public boolean isSaturated(Counter counter) {
        return saturated.contains(counter);
    }
}
