package org.ibscope.mad.smp;

import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.util.IbException;

/** A switch's out ports for 64 LIDs; the modifier is the LID divided by 64. */
public final class LinearForwardingTable {
    /** The entry of a LID that has no route. */
    public static final int NO_PORT = 255;

    public static final Layout<LinearForwardingTable> LAYOUT = Layout.smp("LinearForwardingTable", 0x19);
    public static final ArrayField<LinearForwardingTable> PORTS = LAYOUT.array("Port", 0, 8, 64, 8, Format.DECIMAL);

    private LinearForwardingTable() {}

    /**
     * Asks a switch by which port it forwards to a LID: 0 for itself, or {@link #NO_PORT}.
     *
     * @throws MadException if it does not answer
     */
    public static int port(MadSession session, Address theSwitch, Lid lid) {
        // Entries above the top may be stale, and the switch does not use them.
        return lid.value() > session.get(theSwitch, SwitchInfo.LAYOUT, 0).get(SwitchInfo.LINEAR_FDB_TOP)
                ? NO_PORT
                : (int) session.get(theSwitch, LAYOUT, lid.value() / PORTS.length())
                        .get(PORTS, lid.value() % PORTS.length());
    }

    /**
     * The directed route along which the switches forward from the local port to a LID. It needs no scan.
     *
     * @throws IbException if they have none
     */
    public static Route route(MadSession session, Lid lid) {
        if (session.localPort().lid().equals(lid)) {
            return Route.LOCAL;
        }
        // On a split adapter, SMPs leave by a port whose number is not the general half's.
        Data<NodeInfo> here = session.get(Address.of(Route.LOCAL), NodeInfo.LAYOUT, 0);
        Route route = here.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()
                ? Route.LOCAL
                : Route.LOCAL.then(here.getInt(NodeInfo.LOCAL_PORT));
        while (session.get(Address.of(route), NodeInfo.LAYOUT, 0).get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()) {
            int port = port(session, Address.of(route), lid);
            if (port == 0) {
                break;
            }
            if (port == NO_PORT || route.hops() == Route.MAX_HOPS) {
                throw new IbException("The switch at " + route + " has no working route to LID " + lid);
            }
            route = route.then(port);
        }
        return route;
    }
}
