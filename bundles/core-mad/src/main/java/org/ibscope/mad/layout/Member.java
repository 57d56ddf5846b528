package org.ibscope.mad.layout;

/** A named part of a layout. */
public abstract sealed class Member<T> permits Field, ArrayField, BytesField {
    private final Layout<T> layout;
    private final String name;
    private final int offset;
    private final int width;
    private long componentMask;
    private boolean secret;

    Member(Layout<T> layout, String name, int offset, int width) {
        this.layout = layout;
        this.name = name;
        this.offset = offset;
        this.width = width;
    }

    public final String name() {
        return name;
    }

    /** The first bit. */
    public final int offset() {
        return offset;
    }

    /** The bits of one value. */
    public final int width() {
        return width;
    }

    /** The bits that select this field in an SA query, or 0 if none does. */
    public final long componentMask() {
        return componentMask;
    }

    /** Whether this is a key, which is shown only on request. */
    public final boolean isSecret() {
        return secret;
    }

    final void setMask(int... bits) {
        layout.requireOpen();
        for (int bit : bits) {
            componentMask |= 1L << bit;
        }
    }

    final void setSecret() {
        layout.requireOpen();
        secret = true;
    }

    int end() {
        return offset + width;
    }

    abstract <O> Member<O> copyInto(Layout<O> outer, int start);

    abstract String textIn(byte[] bytes);

    abstract Object jsonIn(byte[] bytes);

    @Override
    public final String toString() {
        return layout + "." + name;
    }
}
