package org.ibscope.mad.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The fields of one attribute. Declare it and its fields as the constants of a class, and use that class as {@code T}.
 * Offsets and widths are in bits, from the most significant bit of the first byte, as in the specification. The first
 * use of a layout closes it to further fields.
 */
public final class Layout<T> {
    private final String name;
    private final MadClass madClass;
    private final int id;
    private final int size;
    private final List<Member<T>> members = new ArrayList<>();
    private volatile boolean closed;

    private Layout(String name, MadClass madClass, int id, int size) {
        this.name = name;
        this.madClass = madClass;
        this.id = id;
        this.size = size;
    }

    /** An attribute of any class, {@code size} bytes long. */
    public static <T> Layout<T> of(String name, MadClass madClass, int id, int size) {
        return new Layout<>(name, madClass, id, size);
    }

    public static <T> Layout<T> smp(String name, int id) {
        return of(name, MadClass.SMP, id, 64);
    }

    public static <T> Layout<T> sa(String name, int id, int size) {
        return of(name, MadClass.SA, id, size);
    }

    public static <T> Layout<T> pm(String name, int id, int size) {
        return of(name, MadClass.PM, id, size);
    }

    /** Declares a number of up to 64 bits, shown in decimal. */
    public Field<T> field(String name, int offset, int width) {
        return field(name, offset, width, Format.DECIMAL);
    }

    public Field<T> field(String name, int offset, int width, Format format) {
        return add(new Field<>(this, name, offset, width, format));
    }

    /** Declares {@code count} fields that follow each other, named {@code prefix} and a number from 0 up. */
    public List<Field<T>> series(String prefix, int offset, int width, int count, Format format) {
        return IntStream.range(0, count)
                .mapToObj(i -> field(prefix + i, offset + i * width, width, format))
                .toList();
    }

    /**
     * Declares another attribute's first {@code width} bits as a part of this one. Its fields become this layout's too.
     *
     * @param maskBits the SA component mask bit of each of its fields in turn; -1, or the end of the list, for none
     */
    public <P> Part<T, P> embed(Layout<P> inner, int offset, int width, int... maskBits) {
        Map<Member<P>, Member<T>> copies = new HashMap<>();
        for (Member<P> member : inner.members()) {
            Member<T> copy = add(member.copyInto(this, offset));
            if (copies.size() < maskBits.length && maskBits[copies.size()] >= 0) {
                copy.setMask(maskBits[copies.size()]);
            }
            if (member.isSecret()) {
                copy.setSecret();
            }
            copies.put(member, copy);
        }
        return new Part<>(inner, offset / 8, width / 8, copies);
    }

    /** Declares {@code length} numbers that follow each other, shown in hex. */
    public ArrayField<T> array(String name, int offset, int width, int length) {
        return array(name, offset, width, length, width, Format.HEX);
    }

    /** Declares {@code length} numbers that begin {@code stride} bits apart. */
    public ArrayField<T> array(String name, int offset, int width, int length, int stride, Format format) {
        return add(new ArrayField<>(this, name, offset, width, length, stride, format));
    }

    /** Declares whole bytes, shown in hex. */
    public BytesField<T> bytes(String name, int offset, int width) {
        return add(new BytesField<>(this, name, offset, width, BytesField.Kind.HEX));
    }

    /** Declares UTF-8 text that ends at a NUL or fills its space. */
    public BytesField<T> text(String name, int offset, int width) {
        return add(new BytesField<>(this, name, offset, width, BytesField.Kind.TEXT));
    }

    /** Declares a GID. */
    public BytesField<T> gid(String name, int offset) {
        return add(new BytesField<>(this, name, offset, 128, BytesField.Kind.GID));
    }

    private <M extends Member<T>> M add(M member) {
        requireOpen();
        if (member.offset() < 0 || member.end() > size * 8) {
            throw new IllegalArgumentException(member.name() + " lies outside the " + size + " bytes of " + name);
        }
        members.add(member);
        return member;
    }

    void requireOpen() {
        if (closed) {
            throw new IllegalStateException(name + " is already in use");
        }
    }

    public String name() {
        return name;
    }

    public MadClass madClass() {
        return madClass;
    }

    /** The attribute id. */
    public int id() {
        return id;
    }

    /** The length in bytes. */
    public int size() {
        return size;
    }

    /** The fields, in the order of their declaration, which is the order in which they print. */
    public List<Member<T>> members() {
        close();
        return Collections.unmodifiableList(members);
    }

    /** Finds a field by its name, in any letter case. */
    public Optional<Member<T>> member(String fieldName) {
        return members().stream()
                .filter(member -> member.name().equalsIgnoreCase(fieldName))
                .findFirst();
    }

    /** The same attribute in another management class. */
    public Layout<T> inClass(MadClass other) {
        Layout<T> copy = of(name, other, id, size);
        copy.members.addAll(members());
        copy.close();
        return copy;
    }

    /** Copies the attribute that begins at {@code offset} bytes. */
    public Data<T> decode(byte[] bytes, int offset) {
        close();
        Objects.checkFromIndexSize(offset, size, bytes.length);
        return new Data<>(this, Arrays.copyOfRange(bytes, offset, offset + size));
    }

    /** Starts from all zeros. */
    public Data.Builder<T> builder() {
        close();
        return new Data.Builder<>(this, new byte[size]);
    }

    private void close() {
        if (!closed) {
            closed = true;
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
