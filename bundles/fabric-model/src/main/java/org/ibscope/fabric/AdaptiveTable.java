package org.ibscope.fabric;

import org.jspecify.annotations.Nullable;

/** One switch's adaptive tables: for each LID a static port and perhaps a group, and for each group its ports. Immutable. */
public final class AdaptiveTable implements Forwarding.Table {
    /** In place of a group: the LID has only its static port. */
    public static final short STATIC = -1;

    /** In place of a group: the LID's entry was not read. */
    public static final short UNREAD = -2;

    private static final int NO_PORT = 255;
    private static final int[][] SINGLE = new int[NO_PORT + 1][];

    static {
        for (int port = 0; port <= NO_PORT; port++) {
            SINGLE[port] = port == NO_PORT ? new int[0] : new int[] {port};
        }
    }

    private final byte[] staticPorts;
    private final short[] groupOfLid;
    private final int[] @Nullable [] groups;

    /**
     * Takes the arrays over.
     *
     * @param staticPorts by LID; 255 for none
     * @param groupOfLid by LID
     * @param groups by group, its ports in rising order; null for one that was not read. Switches may share these
     */
    public AdaptiveTable(byte[] staticPorts, short[] groupOfLid, int[] @Nullable [] groups) {
        this.staticPorts = staticPorts;
        this.groupOfLid = groupOfLid;
        this.groups = groups;
    }

    /** The highest LID that it has an entry for. */
    public int top() {
        return groupOfLid.length - 1;
    }

    /** The group's number, {@link #STATIC} or {@link #UNREAD}. */
    public int group(int lid) {
        return lid > top() ? STATIC : groupOfLid[lid];
    }

    /** The number of the highest group, plus one. */
    public int groupCount() {
        return groups.length;
    }

    /** A group's ports, which the caller must not change. Null if it was not read. */
    public int @Nullable [] members(int group) {
        return group < groups.length ? groups[group] : null;
    }

    /** Where a packet goes that is not routed adaptively, in the form of {@link #ports}. */
    public int @Nullable [] staticPort(int lid) {
        return lid > top() ? SINGLE[NO_PORT] : groupOfLid[lid] == UNREAD ? null : SINGLE[staticPorts[lid] & 0xff];
    }

    @Override
    public int @Nullable [] ports(int lid, @Nullable Port owner) {
        int group = group(lid);
        return group < 0 ? staticPort(lid) : members(group);
    }
}
