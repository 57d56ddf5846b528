package org.ibscope.fabric;

import org.ibscope.mad.Guid;
import org.jspecify.annotations.Nullable;

/** Names a port. Port 0 also stands for a node as a whole. */
public record PortId(Guid node, int port) implements Comparable<PortId> {
    @Override
    public int compareTo(PortId other) {
        int order = node.compareTo(other.node);
        return order != 0 ? order : Integer.compare(port, other.port);
    }

    /** A record's own two methods are slow under the quick compiler. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PortId that && port == that.port && node.equals(that.node);
    }

    @Override
    public int hashCode() {
        return 31 * node.hashCode() + port;
    }

    @Override
    public String toString() {
        return node + " port " + port;
    }
}
