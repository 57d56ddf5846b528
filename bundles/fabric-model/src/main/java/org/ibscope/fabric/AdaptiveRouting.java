package org.ibscope.fabric;

import java.util.Map;
import org.ibscope.mad.Guid;
import org.jspecify.annotations.Nullable;

/**
 * What a vendor's collector has read of adaptive routing. A snapshot has it under this class.
 *
 * @param switches by GUID. One that is not here cannot route adaptively, as far as any bundle knows
 */
public record AdaptiveRouting(Map<Guid, OfSwitch> switches) {
    /** The collector that reads each switch's state, at little cost. */
    public static final String STATE_COLLECTOR = "adaptive routing";

    /** The collector that adds the whole tables, if --routes reads the live ones. */
    public static final String TABLE_COLLECTOR = "adaptive tables";

    /** Whether a switch routes adaptively. */
    public enum State {
        ON,
        OFF,
        /** It may, and did not say. */
        UNREAD
    }

    /**
     * One switch's part.
     *
     * @param serviceLevels a mask of those that it routes adaptively
     * @param table null unless it was read and understood
     * @param problem why its state or its table is unread; empty if neither is, or the table was not asked for
     */
    public record OfSwitch(
            State state, int serviceLevels, @Nullable AdaptiveTable table, String problem) {}

    /** Whether any switch routes adaptively, or may. */
    public boolean isInUse() {
        return switches.values().stream().anyMatch(each -> each.state != State.OFF);
    }

    /** Whether the same switches are in the same states, for the same service levels, whatever their tables. */
    public boolean hasStatesOf(AdaptiveRouting other) {
        return switches.size() == other.switches.size()
                && switches.entrySet().stream().allMatch(each -> {
                    OfSwitch own = each.getValue(), theirs = other.switches.get(each.getKey());
                    return theirs != null && own.state == theirs.state && own.serviceLevels == theirs.serviceLevels;
                });
    }

    /**
     * The adaptive form of {@link Forwarding}.
     *
     * @param fixed for the switches that do not route adaptively
     * @param unread for those that do or may, and whose table is not here
     */
    public Forwarding forwarding(Forwarding fixed, Forwarding unread) {
        return theSwitch -> {
            OfSwitch own = switches.get(theSwitch.guid());
            if (own == null || own.state == State.OFF) {
                return fixed.of(theSwitch);
            }
            return own.table != null ? own.table : unread.of(theSwitch);
        };
    }
}
