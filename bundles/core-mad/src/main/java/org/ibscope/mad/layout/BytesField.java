package org.ibscope.mad.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;
import org.ibscope.mad.Gid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** Whole bytes: a GID, a name or a key. */
public final class BytesField<T> extends Member<T> {
    enum Kind {
        HEX,
        TEXT,
        GID
    }

    private final Kind kind;

    BytesField(Layout<T> layout, String name, int offset, int width, Kind kind) {
        super(layout, name, offset, width);
        if (offset % 8 != 0 || width % 8 != 0) {
            throw new IllegalArgumentException(name + " must be whole bytes");
        }
        this.kind = kind;
    }

    /** Declares the field's bits in an SA component mask. */
    public BytesField<T> mask(int... bits) {
        setMask(bits);
        return this;
    }

    /** Declares the field a key. */
    public BytesField<T> secret() {
        setSecret();
        return this;
    }

    /** Reads a value as the field prints it. */
    public byte[] parse(String text) {
        if (kind == Kind.GID) {
            return Gid.parse(text).bytes();
        }
        if (kind == Kind.HEX && !text.matches("(0x)?(\\p{XDigit}{2})+")) {
            throw new InputException(name() + " takes pairs of hex digits");
        }
        byte[] value = kind == Kind.TEXT ? text.getBytes(UTF_8) : HexFormat.of().parseHex(text.replace("0x", ""));
        if (value.length * 8 > width()) {
            throw new InputException(name() + " holds at most " + width() / 8 + " bytes");
        }
        return value;
    }

    @Override
    <O> Member<O> copyInto(Layout<O> outer, int start) {
        return new BytesField<>(outer, name(), start + offset(), width(), kind);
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
        if (kind != Kind.TEXT) {
            return kind == Kind.GID ? Gid.of(value).toString() : HexFormat.of().formatHex(value);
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
