package org.ibscope.mad.layout;

import java.util.HexFormat;
import org.osgi.annotation.versioning.ConsumerType;

/** How a number is shown. */
@ConsumerType
@FunctionalInterface
public interface Format {
    Format DECIMAL = (value, width) -> Long.toUnsignedString(value);

    /** {@code 0x} and two digits for each 8 bits of the field, rounded up. */
    Format HEX = (value, width) -> "0x" + HexFormat.of().toHexDigits(value, (width + 7) / 8 * 2);

    String text(long value, int width);

    /**
     * Names the values from 0 up. An empty name, like a value past the last, is shown through {@code unknown}, in which
     * {@code %d} stands for the value.
     */
    static Format names(String unknown, String... names) {
        return (value, width) -> value >= 0 && value < names.length && !names[(int) value].isEmpty()
                ? names[(int) value]
                : unknown.replace("%d", Long.toUnsignedString(value));
    }
}
