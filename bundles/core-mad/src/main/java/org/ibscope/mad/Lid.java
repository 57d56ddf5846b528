package org.ibscope.mad;

import java.util.Objects;
import org.ibscope.util.Numbers;
import org.jspecify.annotations.Nullable;

/** A local identifier: a port's address within its subnet. */
public record Lid(int value) {
    public static final int MAX_UNICAST = 0xbfff;

    /** What a port has before a subnet manager gives it one. */
    public static final Lid NONE = new Lid(0);

    public Lid {
        Objects.checkIndex(value, 0x10000);
    }

    /** Reads a unicast LID. */
    public static Lid parse(String text) {
        return new Lid(Numbers.parseInt("LID", text, 1, MAX_UNICAST));
    }

    /** Whether a word that stands where a LID may is a name. A number or a route with a mistake in it is none. */
    public static boolean isName(String text) {
        return !text.matches("(?i)[\\d\\s,.+-]*|[\\s+-]*0x.*");
    }

    /** Whether a port can be reached at it. */
    public boolean isUnicast() {
        return value > 0 && value <= MAX_UNICAST;
    }

    // Written out, since a record's own are slow until the optimizing compiler has run.
    @Override
    public int hashCode() {
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Lid that && value == that.value;
    }

    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
