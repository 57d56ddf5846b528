package org.ibscope.fabric;

import org.ibscope.mad.Guid;

/** Names a port. Port 0 also stands for a node as a whole. */
public record PortId(Guid node, int port) implements Comparable<PortId> {
    @Override
    public int compareTo(PortId other) {
        int order = node.compareTo(other.node);
        return order != 0 ? order : Integer.compare(port, other.port);
    }

    @Override
    public String toString() {
        return node + " port " + port;
    }
}
