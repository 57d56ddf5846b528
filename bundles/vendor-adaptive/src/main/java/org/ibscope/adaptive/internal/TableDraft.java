package org.ibscope.adaptive.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.jspecify.annotations.Nullable;

/** One switch's tables while their blocks come in, before {@link SelfTest} has judged them. */
final class TableDraft {
    private static final int NO_PORT = LinearForwardingTable.NO_PORT;

    private final int groupTop;
    private final int subGroups;
    private final SharedArrays shared;
    private final byte[] ports;
    private final short[] groupOfLid;
    private final BitSet inOtherTable = new BitSet();
    private final Map<Integer, Data<ArLft>> firstLftBlocks = new HashMap<>();

    /** By entry of the group table. Equal ones are the same array. */
    private final int[] @Nullable [] entries;

    /** @param top the highest LID of interest that the switch forwards */
    TableDraft(Data<ArInfo> info, int top, SharedArrays shared) {
        this.shared = shared;
        groupTop = info.getInt(ArInfo.GROUP_TOP);
        subGroups = ArInfo.subGroups(info);
        ports = new byte[top + 1];
        groupOfLid = new short[top + 1];
        entries = new int[(blockAboveTop() + 1) * ArGroupTable.ENTRIES][];
    }

    int top() {
        return ports.length - 1;
    }

    /** The first block of the group table that has no part of a valid group. */
    int blockAboveTop() {
        return ((groupTop + 1) * subGroups + 1) / ArGroupTable.ENTRIES;
    }

    void add(int number, Data<ArLft> block) {
        if (number < 2) {
            firstLftBlocks.put(number, block);
        }
        for (int i = 0, lid = number * ArLft.LIDS; i < ArLft.LIDS && lid <= top(); i++, lid++) {
            long port = block.get(ArLft.PORTS, i);
            ports[lid] = (byte) port;
            // What is for the switch itself has no choice of ports, whatever its state says.
            if (port == 0 || block.get(ArLft.STATES, i) == ArLft.STATIC) {
                groupOfLid[lid] = AdaptiveTable.STATIC;
            } else {
                groupOfLid[lid] = (short) Math.min(block.get(ArLft.GROUPS, i), Short.MAX_VALUE);
                inOtherTable.set(lid, block.get(ArLft.TABLES, i) != 0);
            }
        }
    }

    void addGroups(int number, Data<ArGroupTable> block) {
        for (int i = 0; i < ArGroupTable.ENTRIES; i++) {
            entries[number * ArGroupTable.ENTRIES + i] = shared.ports(ArGroupTable.ports(block, i));
        }
    }

    /** For a LID whose block was read. */
    int port(int lid) {
        return ports[lid] & 0xff;
    }

    boolean repeatsFirstLftBlock() {
        return firstLftBlocks.containsKey(1) && firstLftBlocks.get(1).equals(firstLftBlocks.get(0));
    }

    /** False if it was not read. */
    boolean repeatsFirstGroupBlock(int number) {
        int first = number * ArGroupTable.ENTRIES;
        return entries[first] != null
                && Arrays.equals(entries[first], entries[0])
                && Arrays.equals(entries[first + 1], entries[1]);
    }

    /** The block in which a group begins. */
    int blockOf(int group) {
        return group * subGroups / ArGroupTable.ENTRIES;
    }

    private IntStream adaptive(BitSet lids) {
        return lids.stream().filter(lid -> lid <= top() && groupOfLid[lid] >= 0);
    }

    /** Why the groups of these LIDs cannot be asked for. */
    Optional<String> groupProblem(BitSet lids) {
        return adaptive(lids)
                .filter(lid -> groupOfLid[lid] > groupTop || inOtherTable.get(lid))
                .mapToObj(lid -> inOtherTable.get(lid)
                        ? "LID " + lid + " uses a second table of groups"
                        : "LID " + lid + " has a group above the highest, " + groupTop)
                .findFirst();
    }

    BitSet groupsOf(BitSet lids) {
        BitSet groups = new BitSet();
        adaptive(lids).forEach(lid -> groups.set(groupOfLid[lid]));
        return groups;
    }

    BitSet groupBlocks(BitSet groups) {
        BitSet blocks = new BitSet();
        groups.stream()
                .forEach(group -> blocks.set(blockOf(group), ((group + 1) * subGroups - 1) / ArGroupTable.ENTRIES + 1));
        return blocks;
    }

    /**
     * The last use of this draft's LIDs.
     *
     * @param isWhole whether no port has any other LID. If so those have no route, and otherwise they are unread
     */
    AdaptiveTable table(BitSet lids, BitSet groups, boolean isWhole) {
        for (int lid = lids.nextClearBit(0); lid <= top(); lid = lids.nextClearBit(lid + 1)) {
            ports[lid] = (byte) NO_PORT;
            groupOfLid[lid] = isWhole ? AdaptiveTable.STATIC : AdaptiveTable.UNREAD;
        }
        int[] @Nullable [] members = new int[groups.length()][];
        groups.stream().forEach(group -> members[group] = members(group));
        return new AdaptiveTable(ports, shared.groupOfLid(groupOfLid), members);
    }

    /** A packet may take a port of any sub-group. */
    private int[] members(int group) {
        BitSet all = new BitSet();
        for (int entry = group * subGroups; entry < (group + 1) * subGroups; entry++) {
            for (int port : requireNonNull(entries[entry])) {
                all.set(port);
            }
        }
        return shared.ports(all);
    }
}
