package org.ibscope.phy.internal.read;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;

/**
 * What was read of a fabric's cables.
 *
 * @param isWatched whether serve read it, whose windows grow until they allow a verdict
 */
public record Cables(Map<PortId, CableEnd> ends, boolean isWatched) {
    public static final String COLLECTOR = "cables";

    public Optional<CableEnd> at(Port port) {
        return Optional.ofNullable(ends.get(port.id()));
    }

    /** The ports of a node that can hold a cable. An adapter's planes have one LID, so the first stands for them all. */
    public static Stream<Port> sockets(Node node, Fabric fabric) {
        Planes planes = Planes.of(fabric);
        return node.ports().stream().filter(port -> {
            Link link = Link.of(port);
            return !node.isBuiltIn() && !planes.isLaterPlane(port) && (link == null || !planes.isInternal(link));
        });
    }
}
