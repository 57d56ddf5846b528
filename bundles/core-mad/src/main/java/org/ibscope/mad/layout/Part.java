package org.ibscope.mad.layout;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;

/** An attribute {@code P} that lies within a record {@code T}, as NodeInfo does in NodeRecord. */
public final class Part<T, P> {
    private final Layout<P> inner;
    private final int start;
    private final int length;
    private final Map<Member<P>, Member<T>> copies;

    Part(Layout<P> inner, int start, int length, Map<Member<P>, Member<T>> copies) {
        this.inner = inner;
        this.start = start;
        this.length = length;
        this.copies = copies;
    }

    /** One of the part's fields as a field of the record, to set in a query. */
    public Field<T> field(Field<P> field) {
        return (Field<T>) requireNonNull(copies.get(field));
    }

    public BytesField<T> field(BytesField<P> field) {
        return (BytesField<T>) requireNonNull(copies.get(field));
    }

    Data<P> read(byte[] bytes) {
        return inner.decode(Arrays.copyOf(Arrays.copyOfRange(bytes, start, start + length), inner.size()), 0);
    }

    void write(byte[] bytes, Data<P> value) {
        System.arraycopy(value.bytes(), 0, bytes, start, length);
    }
}
