package org.ibscope.fabric;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.jspecify.annotations.Nullable;

/** The shortest directed routes through a scanned fabric, which work whatever its forwarding tables say. */
public final class DirectedRoutes {
    private final Map<PortId, Route> routes = new HashMap<>();

    /** They are worked out once for a fabric. */
    public static DirectedRoutes of(Fabric fabric) {
        DirectedRoutes known = fabric.routes;
        if (known == null) {
            known = new DirectedRoutes(fabric);
            fabric.routes = known;
        }
        return known;
    }

    private DirectedRoutes(Fabric fabric) {
        Port origin = fabric.origin();
        if (origin == null) {
            return;
        }
        routes.put(target(origin), Route.LOCAL);
        Deque<Port> exits =
                new ArrayDeque<>(origin.node().isSwitch() ? origin.node().ports() : List.of(origin));
        while (!exits.isEmpty()) {
            Port exit = exits.remove();
            Port peer = exit.peer();
            Route route = requireNonNull(to(exit));
            if (peer != null && route.hops() < Route.MAX_HOPS && !routes.containsKey(target(peer))) {
                routes.put(target(peer), route.then(exit.number()));
                if (peer.node().isSwitch()) {
                    exits.addAll(peer.node().ports());
                }
            }
        }
    }

    /** The route to a port's switch, or into an adapter's port. Null if there is none, or the fabric has no origin. */
    public @Nullable Route to(Port port) {
        return routes.get(target(port));
    }

    /** A batch for reads by these routes. Its {@code drain} throws an IbException if a cable that they share has gone. */
    public static Batch batch(MadSession session) {
        return new WatchedBatch(session);
    }

    private static PortId target(Port port) {
        return port.node().isSwitch() ? new PortId(port.node().guid(), 0) : port.id();
    }
}
