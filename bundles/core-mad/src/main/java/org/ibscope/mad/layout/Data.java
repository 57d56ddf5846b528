package org.ibscope.mad.layout;

import java.util.Arrays;
import java.util.List;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** The immutable bytes of one attribute, read through its layout's fields. */
public final class Data<T> {
    private static final int LABEL_WIDTH = 32;

    private final Layout<T> layout;
    private final byte[] bytes;

    Data(Layout<T> layout, byte[] bytes) {
        this.layout = layout;
        this.bytes = bytes;
    }

    public Layout<T> layout() {
        return layout;
    }

    public long get(Field<T> field) {
        return field.read(bytes);
    }

    public long get(ArrayField<T> field, int index) {
        return field.read(bytes, index);
    }

    public byte[] get(BytesField<T> field) {
        return field.read(bytes);
    }

    public <P> Data<P> get(Part<T, P> part) {
        return part.read(bytes);
    }

    /** For a field of up to 31 bits. */
    public int getInt(Field<T> field) {
        return Math.toIntExact(get(field));
    }

    /** One field's value as it prints. */
    public String text(Member<T> member) {
        return member.textIn(bytes);
    }

    /** A copy of the bytes. */
    public byte[] bytes() {
        return copy(bytes);
    }

    /** Until the optimizing compiler has run, clone() is a call into the JVM. */
    private static byte[] copy(byte[] bytes) {
        return Arrays.copyOf(bytes, bytes.length);
    }

    public Builder<T> toBuilder() {
        return new Builder<>(layout, copy(bytes));
    }

    /** A line for each field, as smpquery prints them. */
    public String dump(boolean showKeys) {
        return dump(layout.members(), showKeys);
    }

    /** A line for each of these fields. */
    public String dump(List<? extends Member<T>> members, boolean showKeys) {
        StringBuilder lines = new StringBuilder();
        for (Member<T> member : members) {
            lines.append(member.name())
                    .append(':')
                    .append(".".repeat(Math.max(0, LABEL_WIDTH - member.name().length())));
            lines.append(member.isSecret() && !showKeys ? "<not displayed>" : text(member))
                    .append('\n');
        }
        return lines.toString();
    }

    /** A member for each field. A hidden key is null. */
    public Json json(boolean showKeys) {
        return json(layout.members(), showKeys);
    }

    /** A member for each of these fields. */
    public Json json(List<? extends Member<T>> members, boolean showKeys) {
        Json json = Json.object();
        for (Member<T> member : members) {
            json.put(member.name(), member.isSecret() && !showKeys ? null : member.jsonIn(bytes));
        }
        return json;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Data<?> that && layout.equals(that.layout) && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        return dump(false);
    }

    /** Sets fields. A value too wide for its field is refused, never cut. */
    public static final class Builder<T> {
        private final Layout<T> layout;
        private final byte[] bytes;
        private long componentMask;

        Builder(Layout<T> layout, byte[] bytes) {
            this.layout = layout;
            this.bytes = bytes;
        }

        public Builder<T> set(Field<T> field, long value) {
            field.write(bytes, value);
            componentMask |= field.componentMask();
            return this;
        }

        public Builder<T> set(ArrayField<T> field, int index, long value) {
            field.write(bytes, index, value);
            return this;
        }

        public Builder<T> set(BytesField<T> field, byte[] value) {
            field.write(bytes, value);
            componentMask |= field.componentMask();
            return this;
        }

        /** Fills in a whole part. That selects none of its fields. */
        public <P> Builder<T> set(Part<T, P> part, Data<P> value) {
            part.write(bytes, value);
            return this;
        }

        /** The SA component mask that selects the fields set so far. */
        public long componentMask() {
            return componentMask;
        }

        public Data<T> build() {
            return new Data<>(layout, copy(bytes));
        }
    }
}
