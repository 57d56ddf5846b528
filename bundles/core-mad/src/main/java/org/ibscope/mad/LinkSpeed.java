package org.ibscope.mad;

import java.util.EnumSet;
import java.util.Set;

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
        Set<LinkSpeed> speeds = EnumSet.allOf(LinkSpeed.class);
        speeds.removeIf(speed -> speed.group != group || (mask & speed.code) == 0);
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
}
