package org.ibscope.pma;

import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.pm.PortCountersExtended;

/** What was read of one port's counters. Values are unsigned. */
@SuppressWarnings("EnumOrdinal") // Sets and maps would cost each of tens of thousands of ports several objects.
public final class CounterValues {
    private static final int SIZE = Counter.values().length;
    private static final long[] NONE = {};

    /** Only those that are not zero, as few are, in the order of their bits in {@link #nonZero}. */
    private long[] values = NONE;

    private final long nanos;

    /** A bit for each counter. */
    private int present, saturated, nonZero;

    private long[] casts = NONE;

    /** The counters that come from another reading, and when that was. It may be many sweeps older. */
    private int joined;

    private long joinedNanos;

    private CounterValues(long nanos) {
        this.nanos = nanos;
    }

    /** Takes some counters from an attribute, through their fields in it. {@code nanos} is when it was read. */
    public static <T> CounterValues of(
            Data<T> data, Set<Counter> counters, Function<Counter, Field<T>> fieldOf, long nanos) {
        CounterValues read = new CounterValues(nanos);
        for (Counter counter : counters) {
            Field<T> field = fieldOf.apply(counter);
            long value = data.get(field);
            read.put(counter, value, value == field.max());
        }
        return read;
    }

    /** A reading that was saved. */
    public static CounterValues of(Map<Counter, Long> values, Set<Counter> saturated, long nanos) {
        CounterValues read = new CounterValues(nanos);
        values.forEach((counter, value) -> read.put(counter, value, saturated.contains(counter)));
        return read;
    }

    private void put(Counter counter, long value, boolean atMaximum) {
        set(counter.ordinal(), value);
        present |= 1 << counter.ordinal();
        saturated |= (atMaximum ? 1 : 0) << counter.ordinal();
    }

    private int index(int ordinal) {
        return Integer.bitCount(nonZero & ((1 << ordinal) - 1));
    }

    private long value(int ordinal) {
        return ((nonZero >> ordinal) & 1) == 0 ? 0 : values[index(ordinal)];
    }

    /** It never changes an array, since readings share them. */
    private void set(int ordinal, long value) {
        if (value == value(ordinal)) {
            return;
        }
        int at = index(ordinal);
        int after = at + ((nonZero >> ordinal) & 1);
        long[] more = Arrays.copyOf(values, at + 1 + values.length - after);
        System.arraycopy(values, after, more, at + 1, values.length - after);
        more[at] = value;
        values = more;
        nonZero |= 1 << ordinal;
    }

    private CounterValues copy() {
        CounterValues copy = new CounterValues(nanos);
        copy.values = values;
        copy.nonZero = nonZero;
        return copy;
    }

    /** When it was read, as System.nanoTime tells time. */
    public long nanos() {
        return nanos;
    }

    /** These counters and another reading's. */
    public CounterValues and(CounterValues other) {
        CounterValues both = copy();
        for (int left = other.present; left != 0; left &= left - 1) {
            both.set(Integer.numberOfTrailingZeros(left), other.value(Integer.numberOfTrailingZeros(left)));
        }
        both.present = present | other.present;
        both.joined = other.present;
        both.joinedNanos = other.nanos;
        both.saturated = (saturated & ~other.present) | other.saturated;
        both.casts = casts.length > 0 ? casts : other.casts;
        return both;
    }

    /** These counters, and the counts of unicast and multicast packets in an attribute. */
    public CounterValues withCasts(Data<PortCountersExtended> data) {
        CounterValues more = copy();
        more.present = present;
        more.joined = joined;
        more.joinedNanos = joinedNanos;
        more.saturated = saturated;
        more.casts = new long[PortCountersExtended.CASTS.size()];
        Arrays.setAll(more.casts, i -> data.get(PortCountersExtended.CASTS.get(i)));
        return more;
    }

    /** Empty if it was not asked for, or if the device does not keep it. */
    public OptionalLong get(Counter counter) {
        return (present >> counter.ordinal() & 1) != 0
                ? OptionalLong.of(value(counter.ordinal()))
                : OptionalLong.empty();
    }

    /** One of {@link PortCountersExtended#CASTS}. Empty if the device does not keep them. */
    public OptionalLong cast(Field<PortCountersExtended> field) {
        return casts.length == 0
                ? OptionalLong.empty()
                : OptionalLong.of(casts[PortCountersExtended.CASTS.indexOf(field)]);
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
                Duration.ofNanos(
                        nanos(counter) == earlier.nanos(counter)
                                ? nanos - earlier.nanos
                                : nanos(counter) - earlier.nanos(counter))));
    }

    private long nanos(Counter counter) {
        return (joined >> counter.ordinal() & 1) != 0 ? joinedNanos : nanos;
    }

    /** Whether any of these counters differs from an earlier reading. It is much quicker than {@link #since}. */
    public boolean differs(CounterValues earlier, List<Counter> counters) {
        for (int i = 0; i < counters.size(); i++) {
            int at = counters.get(i).ordinal();
            if (value(at) != earlier.value(at)) {
                return true;
            }
        }
        return false;
    }

    /** Whether any counter is lower than at an earlier reading. */
    public boolean hasFallen(CounterValues earlier) {
        for (int at = 0; at < SIZE; at++) {
            if (Long.compareUnsigned(value(at), earlier.value(at)) < 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is stuck at its maximum. It then looks quiet however bad things get. */
    public boolean isSaturated(Counter counter) {
        return (saturated >> counter.ordinal() & 1) != 0;
    }
}
