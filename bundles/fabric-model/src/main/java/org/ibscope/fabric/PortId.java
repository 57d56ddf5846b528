package org.ibscope.fabric;

import org.ibscope.mad.Guid;

/** Names a port. Port 0 also stands for a node as a whole. */
public record PortId(Guid node, int port) {
    @Override
    public String toString() {
        return node + " port " + port;
    }
}
