package org.ibscope.phy.internal.read;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.mad.Guid;

/**
 * What was read of a fabric's cables.
 *
 * @param unsupported the devices that are known to have no registers. Any other that has no ends here was not read
 * @param frozen the ports whose BER counters, their clock too, have not moved for a minute or more
 * @param time when the reading ended
 */
public record Cables(Map<PortId, CableEnd> ends, Mode mode, Set<Guid> unsupported, Set<PortId> frozen, Instant time) {
    /** How often the counts were read. */
    public enum Mode {
        ONCE,
        /** Twice, so each end that has a link should have an earlier reading. */
        WINDOW,
        /** Once, with only what was counted since an earlier reading. */
        SINCE,
        /** By serve, whose windows grow until they allow a verdict. */
        WATCHED
    }

    public static final String COLLECTOR = PortLabels.COLLECTOR;

    /** A single reading. */
    public static Cables of(Map<PortId, CableEnd> ends, Set<Guid> unsupported) {
        return new Cables(ends, Mode.ONCE, unsupported, Set.of(), Instant.EPOCH);
    }

    public boolean isWatched() {
        return mode == Mode.WATCHED;
    }

    public Optional<CableEnd> at(Port port) {
        return Optional.ofNullable(ends.get(port.id()));
    }

    /** The ports of a node that can hold a cable. An adapter's planes have one LID, so the first stands for them all. */
    public static Stream<Port> sockets(Node node, Fabric fabric) {
        return node.ports().stream().filter(port -> isSocket(port, fabric));
    }

    public static boolean isSocket(Port port, Fabric fabric) {
        Planes planes = Planes.of(fabric);
        Link link = Link.of(port);
        return !port.node().isBuiltIn() && !planes.isLaterPlane(port) && (link == null || !planes.isInternal(link));
    }
}
