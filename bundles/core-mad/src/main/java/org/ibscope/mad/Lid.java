package org.ibscope.mad;

import java.util.Objects;
import org.ibscope.util.Numbers;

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

    /** Whether a port can be reached at it. */
    public boolean isUnicast() {
        return value > 0 && value <= MAX_UNICAST;
    }

    @Override
    public String toString() {
        return Integer.toString(value);
    }
}
