package org.ibscope.fabric.check;

import java.util.Optional;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.jspecify.annotations.Nullable;

/**
 * Where a plug belongs, by a plan or by a pattern.
 *
 * @param node null if the device is not in the fabric
 * @param port 0 if any free port will do, or if only its label is known
 * @param label the front panel's, as a plan gives it; or empty. The same for the rack and the cable's ID
 */
public record PlannedPort(String device, @Nullable Guid node, int port, String label, String rack, String cableId) {
    public static PlannedPort of(FarEnd end) {
        return new PlannedPort(end.description(), end.node(), end.port(), "", "", "");
    }

    public static PlannedPort of(Node node, int port) {
        return of(FarEnd.of(node, port));
    }

    /** Empty unless it is one port of the fabric. */
    public Optional<PortId> id() {
        return node == null || port == 0 ? Optional.empty() : Optional.of(new PortId(node, port));
    }
}
