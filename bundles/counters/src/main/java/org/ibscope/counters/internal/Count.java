package org.ibscope.counters.internal;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.pma.Change;

/**
 * One value in ibqueryerrors' output.
 *
 * @param scaled whether it is also shown with a unit
 */
record Count(Field<?> field, long value, boolean scaled) {
    private static final String PREFIXES = "KMGTPE";

    static <T> Count of(Data<T> data, Field<T> field, boolean scaled) {
        return new Count(field, data.get(field), scaled);
    }

    void appendTo(StringBuilder line) {
        line.append(" [").append(field.name()).append(" == ");
        if (value >= 0) {
            line.append(value);
        } else {
            line.append(Long.toUnsignedString(value));
        }
        if (scaled) {
            appendWithUnit(line.append(" ("));
            line.append(')');
        }
        line.append(']');
    }

    /** As the original has it: in powers of 1,024, in single precision, and rounded half to even as C's printf does. */
    private void appendWithUnit(StringBuilder line) {
        boolean isData = field.name().endsWith("Data");
        int power = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(value)) / 10;
        // Halved to fit a signed number, with the lost bit kept for the rounding.
        float unsigned = value >= 0 ? (float) value : 2 * (float) ((value >>> 1) | (value & 1));
        float amount = unsigned * (isData ? Change.WORD_BYTES : 1);
        // The unit follows the count of words, and steps up only once the bytes exceed 1,024 of it.
        if (isData && Math.scalb(amount, -10 * power) > 1024) {
            power++;
        }
        // A float times 1,000 is exact in a double.
        int thousandths = (int) Math.rint(Math.scalb(amount, -10 * power) * 1000.0);
        line.append(thousandths / 1000)
                .append('.')
                .append(thousandths / 100 % 10)
                .append(thousandths / 10 % 10)
                .append(thousandths % 10);
        if (power > 0) {
            line.append(PREFIXES.charAt(power - 1));
        }
        if (isData) {
            line.append('B');
        }
    }
}
