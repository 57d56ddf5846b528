package org.ibscope.porttools.internal.state;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Set;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.IbException;

/**
 * The cables that requests take to a node.
 *
 * @param route a directed route along them
 * @param ends both ends of each
 */
record RequestPath(Route route, Set<End> ends) {
    record End(long guid, int port) {}

    /** Walks a directed route, or follows the switches' tables to a LID. */
    static RequestPath to(MadSession session, PortView target) {
        Data<NodeInfo> node = session.get(Address.of(Route.LOCAL), NodeInfo.LAYOUT, 0);
        Route route = target.address().route();
        if (route == null) {
            route = node.get(NodeInfo.GUID) == target.node().get(NodeInfo.GUID)
                    ? Route.LOCAL
                    : LinearForwardingTable.route(
                            session, requireNonNull(target.address().lid()));
        }
        Set<End> ends = new HashSet<>();
        for (Route at = Route.LOCAL; at.hops() < route.hops(); ) {
            int out = route.port(at.hops() + 1);
            ends.add(new End(node.get(NodeInfo.GUID), out));
            at = at.then(out);
            node = session.get(Address.of(at), NodeInfo.LAYOUT, 0);
            ends.add(new End(node.get(NodeInfo.GUID), node.getInt(NodeInfo.LOCAL_PORT)));
        }
        if (target.address().route() == null
                && node.get(NodeInfo.GUID) != target.node().get(NodeInfo.GUID)) {
            throw new IbException("the route to LID " + target.address().lid() + " ends at " + Address.of(route));
        }
        return new RequestPath(route, ends);
    }
}
