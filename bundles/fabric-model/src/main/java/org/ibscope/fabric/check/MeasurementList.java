package org.ibscope.fabric.check;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;

/** One quantity's values in arrays, which take a third of the memory of their objects. A large fabric has millions. Immutable. */
final class MeasurementList extends AbstractList<Measurement> implements RandomAccess {
    private final Quantity quantity;
    private final PortId[] ports;
    private final long[] bits;

    /** Each is empty if the quantity has none. Equal ones are shared. */
    private final List<List<String>> labels;

    private final List<String> texts;

    MeasurementList(Quantity quantity, List<Measurement> values) {
        this.quantity = quantity;
        boolean isText = quantity.kind() == Quantity.Kind.TEXT;
        ports = values.stream().map(Measurement::port).toArray(PortId[]::new);
        bits = isText
                ? new long[0]
                : values.stream().mapToLong(Measurement::bits).toArray();
        labels =
                quantity.labels().isEmpty() ? List.of() : shared(values.stream().map(Measurement::labels));
        texts = isText ? shared(values.stream().map(Measurement::text)) : List.of();
    }

    private static <T> List<T> shared(Stream<T> items) {
        Map<T, T> seen = new HashMap<>();
        return items.map(item -> seen.computeIfAbsent(item, first -> first)).toList();
    }

    @Override
    public Measurement get(int index) {
        return new Measurement(
                quantity,
                ports[index],
                labels.isEmpty() ? List.of() : labels.get(index),
                texts.isEmpty() ? bits[index] : 0,
                texts.isEmpty() ? "" : texts.get(index));
    }

    @Override
    public int size() {
        return ports.length;
    }
}
