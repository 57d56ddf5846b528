package org.ibscope.mad.layout;

import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A run of unsigned numbers of one width. */
public final class ArrayField<T> extends Member<T> {
    private final int length;
    private final int stride;
    private final Format format;

    ArrayField(Layout<T> layout, String name, int offset, int width, int length, int stride, Format format) {
        super(layout, name, offset, width);
        Bits.requireWidth(name, width);
        this.length = length;
        this.stride = stride;
        this.format = format;
    }

    public int length() {
        return length;
    }

    /** How many bits apart its elements begin. */
    public int stride() {
        return stride;
    }

    /** Reads one element from raw bytes that begin with the layout. */
    public long read(byte[] bytes, int index) {
        return Bits.read(bytes, offsetOf(index), width());
    }

    /** Writes one element into raw bytes that begin with the layout. */
    public void write(byte[] bytes, int index, long value) {
        Bits.write(this, bytes, offsetOf(index), value);
    }

    private int offsetOf(int index) {
        return offset() + Objects.checkIndex(index, length) * stride;
    }

    @Override
    int end() {
        return offsetOf(length - 1) + width();
    }

    @Override
    <O> Member<O> copyInto(Layout<O> outer, int start) {
        return new ArrayField<>(outer, name(), start + offset(), width(), length, stride, format);
    }

    @Override
    String textIn(byte[] bytes) {
        return IntStream.range(0, length)
                .mapToObj(i -> format.text(read(bytes, i), width()))
                .collect(Collectors.joining(" "));
    }

    @Override
    Object jsonIn(byte[] bytes) {
        return IntStream.range(0, length)
                .mapToObj(i -> Bits.json(read(bytes, i), width(), format))
                .toList();
    }
}
