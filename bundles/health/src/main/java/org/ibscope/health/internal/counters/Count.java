package org.ibscope.health.internal.counters;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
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

    @Override
    public String toString() {
        return " [" + field.name() + " == " + Long.toUnsignedString(value) + (scaled ? " (" + withUnit() + ")" : "")
                + "]";
    }

    /** As the original has it: in powers of 1,024, in single precision, and rounded half to even as C's printf does. */
    private String withUnit() {
        boolean isData = field.name().endsWith("Data");
        int power = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(value)) / 10;
        float amount = new BigInteger(Long.toUnsignedString(value)).floatValue() * (isData ? Change.WORD_BYTES : 1);
        // The unit follows the count of words, and steps up only once the bytes exceed 1,024 of it.
        if (isData && Math.scalb(amount, -10 * power) > 1024) {
            power++;
        }
        String digits = new BigDecimal(Math.scalb(amount, -10 * power))
                .setScale(3, RoundingMode.HALF_EVEN)
                .toPlainString();
        return digits + (power == 0 ? "" : PREFIXES.charAt(power - 1)) + (isData ? "B" : "");
    }
}
