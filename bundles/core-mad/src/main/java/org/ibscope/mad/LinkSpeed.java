package org.ibscope.mad;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The speed of one lane, slowest first. */
public enum LinkSpeed {
    SDR(Group.BASE, 1, 2.5),
    DDR(Group.BASE, 2, 5),
    QDR(Group.BASE, 4, 10),
    FDR10(Group.MELLANOX, 1, 10),
    FDR(Group.EXTENDED, 1, 14),
    EDR(Group.EXTENDED, 2, 25),
    HDR(Group.EXTENDED, 4, 50),
    NDR(Group.EXTENDED, 8, 100),
    XDR(Group.EXTENDED2, 1, 200);

    /** The sets of fields that hold speeds. An active speed in a later one overrides the earlier ones. */
    public enum Group {
        BASE,
        MELLANOX,
        EXTENDED,
        EXTENDED2
    }

    private static final LinkSpeed[] ALL = values();

    private final Group group;
    private final int code;
    private final double gbps;

    LinkSpeed(Group group, int code, double gbps) {
        this.group = group;
        this.code = code;
        this.gbps = gbps;
    }

    /** The speeds in a mask from one group's fields. */
    public static Set<LinkSpeed> in(Group group, long mask) {
        Set<LinkSpeed> speeds = EnumSet.noneOf(LinkSpeed.class);
        for (LinkSpeed speed : ALL) {
            if (speed.group == group && (mask & speed.code) != 0) {
                speeds.add(speed);
            }
        }
        return speeds;
    }

    public Group group() {
        return group;
    }

    /** Its bit in its group's fields. */
    public int code() {
        return code;
    }

    /** The gigabits a second that one lane signals at, coding included. */
    public double signalGbps() {
        return switch (this) {
            case SDR, DDR, QDR -> gbps;
            case FDR10, EDR -> gbps * 66 / 64;
            case FDR -> 14.0625;
            case HDR, NDR, XDR -> gbps * 17 / 16;
        };
    }

    /** The gigabits a second that one lane leaves for packets. */
    public double dataGbps() {
        return group == Group.BASE ? gbps * 8 / 10 : this == FDR ? signalGbps() * 64 / 66 : gbps;
    }

    /** The nominal gigabits a second of one lane. */
    public double gbps() {
        return gbps;
    }

    /** Reads a name, or as ibdiagnet's --ls has it, the gigabits a second of one lane. {@code what} names the option in the error. */
    public static LinkSpeed parse(String what, String text) {
        return Stream.of(values())
                .filter(speed -> speed.name().equalsIgnoreCase(text)
                        || String.valueOf(speed.gbps())
                                .replaceFirst("\\.0$", "")
                                .equals(text))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        what + " takes one of " + Text.all(List.of(values())) + ", not " + Text.quote(text)));
    }
}
