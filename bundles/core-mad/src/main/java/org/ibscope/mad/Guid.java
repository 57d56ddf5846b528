package org.ibscope.mad;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;

/** The 64-bit identity of a node or a port. */
public record Guid(long value) implements Comparable<Guid> {
    private static final Pattern BARE_HEX =
            Pattern.compile("(\\p{XDigit}{4}:){3}\\p{XDigit}{4}|(?=.*[a-fA-F])\\p{XDigit}{15,16}");

    /** Reads a number, or hex digits without {@code 0x} where they can be nothing else, or sysfs's form with colons. */
    public static Guid parse(String text) {
        if (isAsPrinted(text)) {
            return new Guid(HexFormat.fromHexDigitsToLong(text, 2, text.length()));
        }
        return new Guid(
                BARE_HEX.matcher(text).matches()
                        ? Long.parseUnsignedLong(text.replace(":", ""), 16)
                        : Numbers.parse("GUID", text));
    }

    /** A snapshot has millions in this form, which needs no pattern. */
    private static boolean isAsPrinted(String text) {
        boolean fits = text.length() == 18 && text.startsWith("0x");
        for (int at = 2; fits && at < text.length(); at++) {
            fits = HexFormat.isHexDigit(text.charAt(at));
        }
        return fits;
    }

    /** The 16 digits, without {@code 0x}. */
    public String digits() {
        return HexFormat.of().toHexDigits(value);
    }

    @Override
    public int compareTo(Guid other) {
        return Long.compareUnsigned(value, other.value);
    }

    /** GUIDs come in runs, whose plain hashes would collide with those of their ports. */
    @Override
    public int hashCode() {
        return (int) ((value * 0x9e3779b97f4a7c15L) >>> 32);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Guid that && value == that.value;
    }

    @Override
    public String toString() {
        return "0x" + digits();
    }
}
