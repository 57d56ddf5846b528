package org.ibscope.mad;

import java.util.EnumSet;
import java.util.Set;

/** The lanes of a link, narrowest first. */
public enum LinkWidth {
    X1(1, 1),
    X2(2, 16),
    X4(4, 2),
    X8(8, 4),
    X12(12, 8);

    private final int lanes;
    private final int code;

    LinkWidth(int lanes, int code) {
        this.lanes = lanes;
        this.code = code;
    }

    /** The widths in one of PortInfo's masks. */
    public static Set<LinkWidth> in(long mask) {
        Set<LinkWidth> widths = EnumSet.allOf(LinkWidth.class);
        widths.removeIf(width -> (mask & width.code) == 0);
        return widths;
    }

    public int lanes() {
        return lanes;
    }

    /** Its bit in PortInfo's width fields. */
    public int code() {
        return code;
    }

    @Override
    public String toString() {
        return lanes + "x";
    }
}
