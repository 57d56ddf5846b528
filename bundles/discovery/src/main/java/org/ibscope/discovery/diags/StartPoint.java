package org.ibscope.discovery.diags;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.Route;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.jspecify.annotations.Nullable;

/** The node that a tool's {@code -D ROUTE} or {@code -G GUID} narrows its scan to. Both are null for the whole fabric. With both, the route says where to scan and the GUID picks the node. */
public record StartPoint(@Nullable Route route, @Nullable Guid port) {
    /** A scan's result, with the GUID of the port that was named, if one was. */
    public record Found(Fabric fabric, @Nullable Guid port) {
        /**
         * The node that has that port, or all nodes if none was named.
         *
         * @param required whether it is an error that there is no such node; the original tools only say so
         */
        public Stream<Node> nodes(Invocation call, boolean required) {
            List<Node> nodes = fabric.nodes().stream()
                    .filter(node -> port == null
                            || node.ports().stream()
                                    .anyMatch(each -> each.guid().equals(port)))
                    .toList();
            if (nodes.isEmpty()) {
                String message = "found no port with the GUID " + port;
                if (required) {
                    throw new InputException(message);
                }
                call.warn(message);
            }
            return nodes.stream();
        }
    }

    public static StartPoint parse(@Nullable String route, @Nullable String guid) {
        return new StartPoint(route == null ? null : Route.parse(route), guid == null ? null : Guid.parse(guid));
    }

    /**
     * The fabric without a scan, if the user allows that.
     *
     * @param isPartial whether the result must be only what is near this point
     */
    public Optional<Found> known(
            KnownFabrics known, MadSession session, Invocation call, NodeNames names, boolean isPartial) {
        if (route == null && !isPartial) {
            return known.fabric(session, call, names).map(fabric -> new Found(fabric, port));
        }
        if (KnownFabrics.isFromSa(call) && !session.options().writes()) {
            throw new InputException("a partial scan needs SMPs, so it does not go with --source sa");
        }
        return Optional.empty();
    }

    /**
     * Scans around it. If the way to a GUID cannot be found, that is said, and the whole fabric is scanned.
     *
     * @param hops how far to go; 0 is 1 around a node, and no limit otherwise
     */
    public Found scan(
            Invocation call, MadSession session, Discovery discovery, MadService mad, int hops, boolean probes) {
        Route start = route;
        try {
            if (start == null && port != null) {
                start = discovery.routeTo(
                        session,
                        requireNonNull(mad.resolver().resolve(session, port).lid()));
            }
        } catch (IbException e) {
            call.warn(e.getMessage() + " (scanning the whole fabric instead)");
        }
        if (start == null) {
            return new Found(
                    hops == 0
                            ? discovery.scan(session, probes, call::progress)
                            : discovery.scanAround(session, Route.LOCAL, hops, probes),
                    port);
        }
        Guid named = port != null
                ? port
                : new Guid(session.get(Address.of(start), NodeInfo.LAYOUT, 0).get(NodeInfo.PORT_GUID));
        return new Found(discovery.scanAround(session, start, Math.max(1, hops), probes), named);
    }
}
