package org.ibscope.porttools.internal.state;

import java.util.ArrayList;
import java.util.List;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Reply;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Finds what would be cut off if a change took a cable down for good. It only reads. */
final class CutOffFinder {
    private final MadSession session;
    private final PortView port;
    private final List<String> warnings = new ArrayList<>();
    private boolean onTheWay;

    private CutOffFinder(MadSession session, PortView port) {
        this.session = session;
        this.port = port;
    }

    static CutOffFinder of(MadSession session, PortView port, PortChange change) {
        CutOffFinder hazards = new CutOffFinder(session, port);
        if (port.isUp() && port.physicalNumber() != 0 && (change.disables() || change.setsRates())) {
            hazards.find(change);
        }
        return hazards;
    }

    /** None if the change is safe. */
    List<String> warnings() {
        return warnings;
    }

    /** Whether requests or their answers are known to use the cable. */
    boolean isOnTheWay() {
        return onTheWay || port.isEntry();
    }

    private void find(PortChange change) {
        String subject = "port " + port.physicalNumber() + " of the node at " + port.address();
        String inUse = subject
                + " has the cable that this command talks through, so it may not be possible to undo this from here";
        try {
            if (change.disables() && port.isEntry()) {
                warnings.add(inUse);
            }
            RequestPath way = RequestPath.to(session, port);
            PortView peer = peer(way.route());
            if (!change.disables() && (peer == null || canTrain(change, peer))) {
                return;
            }
            onTheWay = carriesRequests(way);
            if (onTheWay && !warnings.contains(inUse)) {
                warnings.add(inUse);
            }
            if (peer != null) {
                PortView near = new PortView(Address.of(way.route()), port.node(), port.number(), port.link());
                lastCable(subject, near, peer);
                lastCable(subject, peer, near);
            }
            if (!change.disables() && !warnings.isEmpty()) {
                warnings.add(
                        0,
                        "the two ends would have no width or no speed in common, so the link will not come up again once it drops");
            }
        } catch (IbException e) {
            if (e instanceof MadException failure && failure.kind() == MadException.Kind.CANCELLED) {
                throw e;
            }
            // Most changes of rate are harmless, and a silent neighbour is a common reason to make one.
            if (change.disables()) {
                warnings.add("cannot tell what depends on " + subject + ": " + e.getMessage());
            }
        }
    }

    private boolean canTrain(PortChange change, PortView peer) {
        PortView after = port.with(change.withRates(port.info()));
        return after.bestWidth(peer).isPresent() && after.bestSpeed(peer).isPresent();
    }

    /** Answers to a LID go back by the switch's own table, which may name another port. */
    private boolean carriesRequests(RequestPath way) {
        return port.isEntry()
                || way.ends().contains(new RequestPath.End(port.node().get(NodeInfo.GUID), port.physicalNumber()))
                || (port.address().route() == null
                        && PortView.isSwitch(port.node())
                        && LinearForwardingTable.port(
                                        session,
                                        port.address(),
                                        session.localPort().lid())
                                == port.number());
    }

    /** The cable's other end, or null if it lies behind an adapter, which does not forward. */
    private @Nullable PortView peer(Route route) {
        if (port.isEntry() && route.hops() > 0) {
            return end(Address.of(route.parent()), route.port(route.hops()));
        }
        return PortView.isSwitch(port.node()) || port.isEntry()
                ? end(PortView.beyond(Address.of(route), port.physicalNumber()), -1)
                : null;
    }

    /** A port of a node: with -1, the one that the request comes in by. */
    private PortView end(Address address, int number) {
        Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
        return PortView.read(session, address, node, number < 0 ? node.getInt(NodeInfo.LOCAL_PORT) : number, false);
    }

    /** Between switches, cables to hosts do not count: they give no way into the switch from the rest of the fabric. */
    private void lastCable(String subject, PortView end, PortView other) {
        long guid = end.node().get(NodeInfo.GUID);
        if (!PortView.isSwitch(end.node()) || guid == other.node().get(NodeInfo.GUID)) {
            return;
        }
        boolean trunk = PortView.isSwitch(other.node());
        // Ports to other switches tend to have the high numbers.
        for (int number = end.node().getInt(NodeInfo.NUM_PORTS); number > 0; number--) {
            if (number != end.number()
                    && session.get(end.address(), PortInfo.LAYOUT, number).get(PortInfo.PHYSICAL_STATE)
                            == PortInfo.LINK_UP) {
                Reply<NodeInfo> neighbour =
                        session.call(Request.get(PortView.beyond(end.address(), number), NodeInfo.LAYOUT, 0));
                if (neighbour.ok()
                        && neighbour.data().get(NodeInfo.GUID) != guid
                        && (!trunk || PortView.isSwitch(neighbour.data()))) {
                    return;
                }
            }
        }
        warnings.add(subject + " has the last cable of the switch "
                + Text.quote(
                        session.get(end.address(), NodeDescription.LAYOUT, 0).text(NodeDescription.TEXT)) + " ("
                + new Guid(guid) + ")" + (trunk ? " to any other switch" : ""));
    }
}
