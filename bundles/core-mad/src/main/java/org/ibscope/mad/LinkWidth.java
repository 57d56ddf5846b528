package org.ibscope.mad;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The lanes of a link, narrowest first. */
public enum LinkWidth {
    X1(1, 1),
    X2(2, 16),
    X4(4, 2),
    X8(8, 4),
    X12(12, 8);

    private static final LinkWidth[] ALL = values();

    private final int lanes;
    private final int code;

    LinkWidth(int lanes, int code) {
        this.lanes = lanes;
        this.code = code;
    }

    /** The widths in one of PortInfo's masks. */
    public static Set<LinkWidth> in(long mask) {
        Set<LinkWidth> widths = EnumSet.noneOf(LinkWidth.class);
        for (LinkWidth width : ALL) {
            if ((mask & width.code) != 0) {
                widths.add(width);
            }
        }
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

    /** Reads 4x or 4. {@code what} names the option in the error. */
    public static LinkWidth parse(String what, String text) {
        return Stream.of(values())
                .filter(width -> width.toString().equalsIgnoreCase(text)
                        || String.valueOf(width.lanes()).equals(text))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        what + " takes one of " + Text.all(List.of(values())) + ", not " + Text.quote(text)));
    }
}
