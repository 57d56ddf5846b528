package org.ibscope.discovery.internal.scan;

import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.util.IbException;

/** Finds a directed route to a LID by reading the switches' forwarding tables along the way. */
final class RouteFinder {
    private RouteFinder() {}

    static Route find(MadSession session, Lid lid) {
        LocalPort local = session.localPort();
        if (local.lid().equals(lid)) {
            return Route.LOCAL;
        }
        // On a split adapter, SMPs leave by a port whose number is not the general half's.
        Data<NodeInfo> here = session.get(Address.of(Route.LOCAL), NodeInfo.LAYOUT, 0);
        Route route = here.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()
                ? Route.LOCAL
                : Route.LOCAL.then(here.getInt(NodeInfo.LOCAL_PORT));
        while (session.get(Address.of(route), NodeInfo.LAYOUT, 0).get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()) {
            int port = LinearForwardingTable.port(session, Address.of(route), lid);
            if (port == 0) {
                break;
            }
            if (port == LinearForwardingTable.NO_PORT || route.hops() == Route.MAX_HOPS) {
                throw new IbException("The switch at " + route + " has no working route to LID " + lid);
            }
            route = route.then(port);
        }
        return route;
    }
}
