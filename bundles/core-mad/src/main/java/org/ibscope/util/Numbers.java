package org.ibscope.util;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as the C tools do: decimal, hex after {@code 0x}, octal after {@code 0}. */
public final class Numbers {
    private static final Pattern NUMBER = Pattern.compile("0[xX]([0-9a-fA-F]+)|(0[0-7]*)|([1-9][0-9]*)");

    private Numbers() {}

    /** Reads an unsigned 64-bit number. {@code what} names it in the error. */
    public static long parse(String what, String text) {
        Matcher number = NUMBER.matcher(text.strip());
        if (!number.matches()) {
            throw new InputException(what + " " + Text.quote(text) + " is not a number (decimal, 0x hex or 0 octal)");
        }
        try {
            return number.group(1) != null
                    ? Long.parseUnsignedLong(number.group(1), 16)
                    : Long.parseUnsignedLong(number.group(), number.group(2) != null ? 8 : 10);
        } catch (NumberFormatException e) {
            throw new InputException(what + " " + Text.quote(text) + " does not fit in 64 bits", e);
        }
    }

    /** Reads a number from {@code min} to {@code max}, neither of them negative. */
    public static long parse(String what, String text, long min, long max) {
        long value = parse(what, text);
        if (value < min || value > max) {
            throw new InputException(what + " " + Text.quote(text) + " is not between " + min + " and " + max);
        }
        return value;
    }

    /** Reads a positive time in seconds, such as 2 or 0.25, of up to a day. */
    public static Duration parseSeconds(String what, String text) {
        double seconds = text.matches("\\d{1,9}(\\.\\d*)?|\\.\\d+") ? Double.parseDouble(text) : 0;
        if (seconds < 1e-9 || seconds > 86_400) {
            throw new InputException(
                    what + " " + Text.quote(text) + " is not a positive number of seconds, up to a day");
        }
        return Duration.ofNanos(Math.round(seconds * 1e9));
    }

    /** As {@link #parse(String, String, long, long)}, for a range that fits an int. */
    public static int parseInt(String what, String text, int min, int max) {
        return (int) parse(what, text, min, max);
    }
}
