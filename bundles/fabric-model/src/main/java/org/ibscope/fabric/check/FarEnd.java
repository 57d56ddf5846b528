package org.ibscope.fabric.check;

import org.ibscope.fabric.Node;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/**
 * Where a port's cable should lead.
 *
 * @param node null if that node is not in the fabric
 * @param port 0 if it is not known
 */
public record FarEnd(String description, @Nullable Guid node, int port) {
    public static FarEnd of(Node node, int port) {
        return new FarEnd(node.description(), node.guid(), port);
    }

    Json json() {
        return Json.object()
                .put("guid", node)
                .put("port", port == 0 ? null : port)
                .put("description", description);
    }
}
