package org.ibscope.mad.cc;

import java.util.Objects;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;

/** A run of entries {@code E} that follow each other within an attribute {@code T}. */
public final class Entries<T, E> {
    private final BytesField<T> field;
    private final Layout<E> entry;
    private final int count;

    /** Declares them in {@code outer}, from the bit {@code offset}. */
    Entries(Layout<T> outer, String name, int offset, Layout<E> entry, int count) {
        field = outer.bytes(name, offset, entry.size() * count * 8);
        this.entry = entry;
        this.count = count;
    }

    public int count() {
        return count;
    }

    public Data<E> get(Data<T> data, int index) {
        return entry.decode(data.get(field), start(index));
    }

    /** A copy of the attribute with one entry replaced. */
    public Data<T> with(Data<T> data, int index, Data<E> value) {
        byte[] bytes = data.get(field);
        System.arraycopy(value.bytes(), 0, bytes, start(index), entry.size());
        return data.toBuilder().set(field, bytes).build();
    }

    private int start(int index) {
        return Objects.checkIndex(index, count) * entry.size();
    }
}
