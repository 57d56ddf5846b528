package org.ibscope.adaptive.internal;

import java.nio.ShortBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Gives equal tables one array. A large fabric has half a million groups, and few that differ. */
final class SharedArrays {
    private final Map<BitSet, int[]> portSets = new HashMap<>();
    private final Map<ShortBuffer, short[]> groupsOfLids = new HashMap<>();

    /** The caller must not change the mask afterwards. */
    int[] ports(BitSet mask) {
        return portSets.computeIfAbsent(mask, unused -> mask.stream().toArray());
    }

    short[] groupOfLid(short[] groups) {
        return groupsOfLids.computeIfAbsent(ShortBuffer.wrap(groups), unused -> groups);
    }
}
