package org.ibscope.fabric.check;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ibscope.fabric.PortId;
import org.ibscope.util.Units;
import org.jspecify.annotations.Nullable;

/** One value of a {@link Quantity}, which makes it. Immutable. */
public final class Measurement {
    /** The order of a quantity's values in a snapshot: by port, and then by labels. */
    public static final Comparator<Measurement> BY_PLACE = (a, b) -> {
        int order = a.port.compareTo(b.port);
        for (int i = 0; order == 0 && i < a.labels.size(); i++) {
            order = a.labels.get(i).compareTo(b.labels.get(i));
        }
        return order;
    };

    private final Quantity quantity;
    private final PortId port;
    private final List<String> labels;
    /** A counter's count, or a gauge's bits. */
    private final long bits;

    private final String text;

    Measurement(Quantity quantity, PortId port, List<String> labels, long bits, String text) {
        if (labels.size() != quantity.labels().size()) {
            throw new IllegalArgumentException(
                    quantity.id() + " needs a value for each of the labels " + quantity.labels());
        }
        this.quantity = quantity;
        this.port = requireNonNull(port);
        this.labels = labels;
        this.bits = bits;
        this.text = text;
    }

    public Quantity quantity() {
        return quantity;
    }

    /** Port 0 stands for the whole node. */
    public PortId port() {
        return port;
    }

    /** In the order of the quantity's labels. */
    public List<String> labels() {
        return labels;
    }

    /** NaN for text. */
    public double number() {
        return switch (quantity.kind()) {
            case GAUGE -> Double.longBitsToDouble(bits);
            case COUNTER -> bits < 0 ? bits + 0x1p64 : bits;
            case TEXT -> Double.NaN;
        };
    }

    /** The value, without its unit. */
    public String text() {
        return switch (quantity.kind()) {
            case GAUGE ->
                Double.toString(number()).replaceFirst("\\.0(?=E|$)", "").toLowerCase(Locale.ROOT);
            case COUNTER -> Long.toUnsignedString(bits);
            case TEXT -> text;
        };
    }

    /** What is measured: "fan speed (fan 2)". */
    public String name() {
        return quantity
                + (labels.isEmpty()
                        ? ""
                        : IntStream.range(0, labels.size())
                                .mapToObj(i -> quantity.labels().get(i) + " " + labels.get(i))
                                .collect(Collectors.joining(", ", " (", ")")));
    }

    /** The value with its unit, rounded for people. */
    @Override
    public String toString() {
        return quantity.kind() == Quantity.Kind.TEXT ? text : Units.text(quantity.id(), number(), quantity.unit());
    }

    long bits() {
        return bits;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Measurement that
                && bits == that.bits
                && port.equals(that.port)
                && text.equals(that.text)
                && labels.equals(that.labels)
                && quantity.isLike(that.quantity);
    }

    @Override
    public int hashCode() {
        return Objects.hash(port, labels, bits, text);
    }
}
