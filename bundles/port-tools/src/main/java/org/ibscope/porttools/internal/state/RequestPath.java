package org.ibscope.porttools.internal.state;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.Set;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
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
        Route given = target.address().route();
        Lid lid = target.address().lid();
        Set<End> ends = new HashSet<>();
        Address at = Address.of(Route.LOCAL);
        Data<NodeInfo> node = session.get(at, NodeInfo.LAYOUT, 0);
        for (int hop = 1;
                given != null
                        ? hop <= given.hops()
                        : node.get(NodeInfo.GUID) != target.node().get(NodeInfo.GUID);
                hop++) {
            int out = given != null ? given.port(hop) : next(session, at, node, requireNonNull(lid));
            ends.add(new End(node.get(NodeInfo.GUID), out));
            at = PortView.beyond(at, out);
            node = session.get(at, NodeInfo.LAYOUT, 0);
            ends.add(new End(node.get(NodeInfo.GUID), node.getInt(NodeInfo.LOCAL_PORT)));
        }
        return new RequestPath(requireNonNull(at.route()), ends);
    }

    private static int next(MadSession session, Address at, Data<NodeInfo> node, Lid lid) {
        int out = PortView.isSwitch(node)
                ? LinearForwardingTable.port(session, at, lid)
                : Route.LOCAL.equals(at.route()) ? node.getInt(NodeInfo.LOCAL_PORT) : 0;
        if (out == 0 || out == LinearForwardingTable.NO_PORT) {
            throw new IbException("the route to LID " + lid + " ends at " + at);
        }
        return out;
    }
}
