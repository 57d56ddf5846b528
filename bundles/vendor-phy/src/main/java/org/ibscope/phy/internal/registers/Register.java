package org.ibscope.phy.internal.registers;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * An access register, or one page of it. It is read by the block GMP, which is a true Get. A request sets only indexes, since
 * other bits clear counters or lock a module.
 *
 * @param <T> the class that declares its fields and gives them their meaning
 */
public final class Register<T> {
    /** Before the register come the vendor key and the number of a block. Block 0 holds all that is read here. */
    private static final MadClass CLASS = new MadClass(0x0a, 1, 36, 0);

    private static final int ATTRIBUTE = 0x51;

    /** The statuses with which a device refuses a register that it lacks, and an index that it lacks. */
    public static final int NO_REGISTER = 0x14, BAD_PARAMETER = 0x1c;

    static final String UNKNOWN_REASON = "a reason that ibscope does not know";

    private final int id;
    private final Layout<T> layout;
    private final Function<Data<T>, T> meaning;
    private final Map<Field<T>, Long> fixed = new LinkedHashMap<>();
    private @Nullable PortFields<T> portFields;

    /** By a port's number. Every switch gets the same few requests. */
    private final Map<Integer, Data<T>> atLocalPorts = new ConcurrentHashMap<>(), atPorts = new ConcurrentHashMap<>();

    private record PortFields<T>(
            Field<T> low, Field<T> high, @Nullable Field<T> isIbNumber) {}

    Register(String name, int id, int size, Function<Data<T>, T> meaning) {
        this.id = id;
        this.layout = Layout.of(name, CLASS, ATTRIBUTE, size);
        this.meaning = meaning;
    }

    /** Declares the index of a port, for a register that takes only the chip's own numbers. */
    Register<T> forLocalPort() {
        portFields = new PortFields<>(field("local_port", 8, 8), field("lp_msb", 18, 2), null);
        return this;
    }

    /** Declares the index of a port, by either kind of number. */
    Register<T> forPort() {
        portFields = new PortFields<>(field("local_port", 8, 8), field("lp_msb", 18, 2), field("pnat", 16, 2));
        return this;
    }

    /** Declares a field that has one value in every request, as a page's number does. */
    Register<T> with(String name, int offset, int width, long value) {
        fixed.put(field(name, offset, width), value);
        return this;
    }

    Field<T> field(String name, int offset, int width) {
        return layout.field(name, offset, width);
    }

    /** Declares fields whose names end in a number from 0 up, and which begin {@code stride} bits apart. */
    List<Field<T>> series(String prefix, int offset, int width, int count, int stride) {
        return IntStream.range(0, count)
                .mapToObj(i -> field(prefix + i, offset + i * stride, width))
                .toList();
    }

    /** The attribute modifier that reads it. */
    public int id() {
        return id;
    }

    public Layout<T> layout() {
        return layout;
    }

    public T of(Data<T> data) {
        return meaning.apply(data);
    }

    public Data.Builder<T> request() {
        Data.Builder<T> request = layout.builder();
        fixed.forEach(request::set);
        return request;
    }

    /** A request by the chip's own number of a port. */
    public Data<T> atLocalPort(int number) {
        return atLocalPorts.computeIfAbsent(number, unused -> at(number).build());
    }

    /** A request by a port's InfiniBand number.  */
    public Data<T> atPort(int number) {
        return atPorts.computeIfAbsent(
                number,
                unused -> at(number)
                        .set(requireNonNull(requireNonNull(portFields).isIbNumber), 1)
                        .build());
    }

    private Data.Builder<T> at(int number) {
        PortFields<T> fields = requireNonNull(portFields);
        return request().set(fields.low, number & 0xff).set(fields.high, number >> 8);
    }

    /** Whether a request with this register's id is for this page. */
    public boolean isPageOf(Data<T> request) {
        return fixed.entrySet().stream().limit(1).allMatch(page -> request.get(page.getKey()) == page.getValue());
    }

    /** The number in a request's index, of either kind. Empty for a register of the whole device. */
    public OptionalInt port(Data<T> request) {
        return portFields == null
                ? OptionalInt.empty()
                : OptionalInt.of((request.getInt(portFields.high) << 8) | request.getInt(portFields.low));
    }

    public boolean hasIbNumber(Data<T> request) {
        return portFields != null && portFields.isIbNumber != null && request.get(portFields.isIbNumber) == 1;
    }

    /** Text is padded with blanks or zeros. */
    static <T> String text(Data<T> data, BytesField<T> field) {
        return Text.printable(data.text(field)).strip();
    }

    static double unsigned(long bits) {
        return bits < 0 ? bits + 0x1p64 : bits;
    }

    @Override
    public String toString() {
        return layout.name();
    }
}
