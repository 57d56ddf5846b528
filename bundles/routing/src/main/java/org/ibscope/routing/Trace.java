package org.ibscope.routing;

import java.util.List;
import org.ibscope.fabric.Port;

/**
 * Where the switches lead a packet. Of the ways that adaptive routing adds, it is one only if that one fails.
 *
 * @param exits the port by which it leaves each switch, as far as it gets
 * @param problem why it gets no further; empty if it arrives
 */
public record Trace(End end, List<Port> exits, String problem) {
    public enum End {
        ARRIVES,
        LOST,
        /** A table or a cable on its way could not be read. */
        UNREAD,
        /** There are no tables. */
        NOT_FOLLOWED
    }
}
