package org.ibscope.routing.internal.tables;

import java.util.BitSet;
import java.util.Collections;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.sa.MftRecord;
import org.ibscope.mad.smp.MulticastForwardingTable;
import org.ibscope.mad.smp.SwitchInfo;

/** A switch's out ports for each multicast LID that has any. Only its reader changes it. */
public final class MulticastTable {
    private final SortedMap<Integer, BitSet> groups = new TreeMap<>();
    private final BitSet unknown = new BitSet();

    /** The highest MLID that a switch may hold an entry for. A switch whose top is 0 does not keep one. */
    public static int top(Data<SwitchInfo> info, boolean wholeCapacity) {
        int last = Math.min(0xfffe, MftRecord.FIRST_MLID + info.getInt(SwitchInfo.MULTICAST_FDB_CAP) - 1);
        int top = info.getInt(SwitchInfo.MULTICAST_FDB_TOP);
        return wholeCapacity || top < MftRecord.FIRST_MLID - 1 ? last : Math.min(last, top);
    }

    public Set<Integer> mlids() {
        return Collections.unmodifiableSet(groups.keySet());
    }

    public IntStream ports(int mlid) {
        BitSet ports = groups.get(mlid);
        return ports == null ? IntStream.empty() : ports.stream();
    }

    public boolean forwards(int mlid, int port) {
        BitSet ports = groups.get(mlid);
        return ports != null && ports.get(port);
    }

    public boolean knows(int mlid) {
        return !unknown.get(mlid - MftRecord.FIRST_MLID);
    }

    public void add(int mlid, int port) {
        groups.computeIfAbsent(mlid, unused -> new BitSet()).set(port);
    }

    /** Adds the ports in the 16-bit mask of one position. */
    public void add(int mlid, int position, long mask) {
        BitSet.valueOf(new long[] {mask}).stream()
                .forEach(bit -> add(mlid, position * MulticastForwardingTable.PORT_MASKS.width() + bit));
    }

    /** The MLIDs in this range were not read. Both ends count. */
    public void doubt(int first, int last) {
        if (first <= last) {
            unknown.set(first - MftRecord.FIRST_MLID, last + 1 - MftRecord.FIRST_MLID);
        }
    }
}
