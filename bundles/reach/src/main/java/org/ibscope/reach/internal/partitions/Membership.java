package org.ibscope.reach.internal.partitions;

import java.util.Locale;
import java.util.Set;
import org.ibscope.health.Partitions;

/** A port's place in one partition. */
enum Membership {
    FULL,
    LIMITED,
    NONE;

    /** A port that has both keys of a partition is a full member. */
    static Membership of(Set<Integer> keys, int number) {
        return keys.contains(number | Partitions.FULL) ? FULL : keys.contains(number) ? LIMITED : NONE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
