package org.ibscope.mad.layout;

/** An unsigned number of up to 64 bits. */
public final class Field<T> extends Member<T> {
    private final Format format;

    Field(Layout<T> layout, String name, int offset, int width, Format format) {
        super(layout, name, offset, width);
        Bits.requireWidth(name, width);
        this.format = format;
    }

    /** Declares the field's bits in an SA component mask. */
    public Field<T> mask(int... bits) {
        setMask(bits);
        return this;
    }

    /** Declares the field a key. */
    public Field<T> secret() {
        setSecret();
        return this;
    }

    /** The largest value, at which a counter sticks. */
    public long max() {
        return Bits.max(width());
    }

    /** The sum of two values, which sticks at the maximum as a counter does. */
    public long add(long a, long b) {
        return Long.compareUnsigned(a, max()) > 0 || Long.compareUnsigned(b, max() - a) > 0 ? max() : a + b;
    }

    /** The text for a value of this field. */
    public String text(long value) {
        return format.text(value, width());
    }

    /** Reads from raw bytes that begin with the layout. */
    public long read(byte[] bytes) {
        return Bits.read(bytes, offset(), width());
    }

    /** Writes into raw bytes that begin with the layout. */
    public void write(byte[] bytes, long value) {
        Bits.write(this, bytes, offset(), value);
    }

    @Override
    <O> Member<O> copyInto(Layout<O> outer, int start) {
        return new Field<>(outer, name(), start + offset(), width(), format);
    }

    @Override
    String textIn(byte[] bytes) {
        return text(read(bytes));
    }

    @Override
    Object jsonIn(byte[] bytes) {
        return Bits.json(read(bytes), width(), format);
    }
}
