package org.ibscope.health;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which of many partition tables can talk to which, without trying each pair. A table is known by its place in the list. */
public final class PartitionIndex {
    private final List<Set<Integer>> tables;
    private final Map<Integer, BitSet> holders = new HashMap<>();

    public PartitionIndex(List<Set<Integer>> tables) {
        this.tables = List.copyOf(tables);
        for (int i = 0; i < tables.size(); i++) {
            for (int key : tables.get(i)) {
                holders.computeIfAbsent(key, unused -> new BitSet()).set(i);
            }
        }
    }

    /** The tables that have a {@link Partitions#usable} partition with this one. It is among them unless all its keys are limited. */
    public BitSet peers(int table) {
        BitSet peers = new BitSet();
        for (int key : tables.get(table)) {
            peers.or(holding(key | Partitions.FULL));
            if (Partitions.isFull(key)) {
                peers.or(holding(key & Partitions.DEFAULT));
            }
        }
        return peers;
    }

    /** The tables that have exactly this key. */
    public BitSet holding(int key) {
        return (BitSet) holders.getOrDefault(key, new BitSet()).clone();
    }
}
