package org.ibscope.sa.internal.command;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Member;

/** One record as saquery prints it: a title, then lines with dots between each name and its value. */
final class RecordText<T> {
    private final StringBuilder text = new StringBuilder();
    private final Data<T> record;
    private final int column;

    /** @param column how far from the start of a name its value begins */
    RecordText(String title, Data<T> record, int column) {
        this.record = record;
        this.column = column;
        text.append(title).append(":\n");
    }

    RecordText<T> line(String line) {
        text.append("\t\t").append(line).append('\n');
        return this;
    }

    RecordText<T> heading(String line) {
        text.append('\t').append(line).append('\n');
        return this;
    }

    RecordText<T> put(String name, Object value) {
        return line(name + ".".repeat(column - name.length()) + value);
    }

    /** As the field itself prints. */
    RecordText<T> text(String name, Member<T> field) {
        return put(name, record.text(field));
    }

    RecordText<T> key(String name, String value, boolean shown) {
        return put(name, shown ? value : "<not displayed>");
    }

    /** In upper-case hex. Several fields that follow each other make one number, as the word that holds them. */
    @SafeVarargs
    final RecordText<T> hex(String name, Field<T>... fields) {
        return put(name, "0x" + Long.toHexString(join(fields)).toUpperCase(Locale.ROOT));
    }

    @SafeVarargs
    final RecordText<T> lowerHex(String name, Field<T>... fields) {
        return put(name, "0x" + Long.toHexString(join(fields)));
    }

    @SafeVarargs
    final RecordText<T> paddedHex(String name, int digits, Field<T>... fields) {
        return put(name, "0x" + HexFormat.of().withUpperCase().toHexDigits(join(fields), digits));
    }

    /** Some bytes that are reserved, or that the original shows whole. */
    static long bytes(Data<?> record, int start, int count) {
        return new BigInteger(1, record.bytes(), start, count).longValue();
    }

    @SafeVarargs
    private long join(Field<T>... fields) {
        int end = fields[fields.length - 1].offset() + fields[fields.length - 1].width();
        long value = 0;
        for (Field<T> field : fields) {
            value |= record.get(field) << (end - field.offset() - field.width());
        }
        return value;
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
