package org.ibscope.mad.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import org.ibscope.util.Text;

/** Whole bytes: a GID, a name, or a nested attribute. */
public final class BytesField<T> extends Member<T> {
    private final boolean isText;

    BytesField(Layout<T> layout, String name, int offset, int width, boolean isText) {
        super(layout, name, offset, width);
        if (offset % 8 != 0 || width % 8 != 0) {
            throw new IllegalArgumentException(name + " must be whole bytes");
        }
        this.isText = isText;
    }

    /** Declares the field's bits in an SA component mask. */
    public BytesField<T> mask(int... bits) {
        setMask(bits);
        return this;
    }

    byte[] read(byte[] bytes) {
        return Arrays.copyOfRange(bytes, offset() / 8, end() / 8);
    }

    /** Pads a short value with zeros. */
    void write(byte[] bytes, byte[] value) {
        if (value.length * 8 > width()) {
            throw new IllegalArgumentException(value.length + " bytes do not fit " + this);
        }
        System.arraycopy(Arrays.copyOf(value, width() / 8), 0, bytes, offset() / 8, width() / 8);
    }

    @Override
    String textIn(byte[] bytes) {
        byte[] value = read(bytes);
        if (!isText) {
            return HexFormat.of().formatHex(value);
        }
        int length = 0;
        while (length < value.length && value[length] != 0) {
            length++;
        }
        return Text.printable(new String(value, 0, length, UTF_8).replace('\uFFFD', ' '));
    }

    @Override
    Object jsonIn(byte[] bytes) {
        return textIn(bytes);
    }
}
