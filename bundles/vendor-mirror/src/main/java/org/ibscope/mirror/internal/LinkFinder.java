package org.ibscope.mirror.internal;

import java.util.OptionalInt;
import org.ibscope.discovery.Discovery;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SlToVlTable;
import org.ibscope.mirror.Lossy;
import org.ibscope.mirror.LossyLink;
import org.ibscope.mirror.LossyLinks;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

@Component(service = LossyLinks.class)
public final class LinkFinder implements LossyLinks {
    /** A service level that maps to this lane is dropped. */
    private static final int MANAGEMENT_LANE = 15;

    private final Discovery discovery;

    @Activate
    public LinkFinder(@Reference Discovery discovery) {
        this.discovery = discovery;
    }

    @Override
    public LossyLink find(MadSession session, Lid theSwitch, int outPort, int serviceLevel) {
        Firmware.ofSwitch(session, theSwitch).requireLossy(theSwitch);
        Address address = Address.of(theSwitch);
        String where = "LID " + theSwitch + " port " + outPort;
        if (session.get(address, PortInfo.LAYOUT, outPort).get(PortInfo.STATE) != PortInfo.ACTIVE) {
            throw new IbException(where + " is not Active");
        }
        int lane = lane(session, theSwitch, outPort, serviceLevel);
        if (lane == MANAGEMENT_LANE) {
            throw new InputException(where + " drops SL " + serviceLevel);
        }
        return new LossyLink(end(session, theSwitch, outPort), peer(session, theSwitch, outPort), lane);
    }

    @Override
    public OptionalInt lossyLane(MadSession session, Lid theSwitch, int outPort, int serviceLevel) {
        if (Firmware.ofSwitch(session, theSwitch).tooOldForLossy()) {
            return OptionalInt.empty();
        }
        int lane = lane(session, theSwitch, outPort, serviceLevel);
        long lanes = end(session, theSwitch, outPort).state().get(Lossy.IGNORE_CREDIT);
        return (lanes >> lane & 1) != 0 ? OptionalInt.of(lane) : OptionalInt.empty();
    }

    static int lane(MadSession session, Lid theSwitch, int outPort, int serviceLevel) {
        return (int) session.get(Address.of(theSwitch), SlToVlTable.LAYOUT, SlToVlTable.modifier(1, outPort))
                .get(SlToVlTable.LANES, serviceLevel);
    }

    private LossyLink.End peer(MadSession session, Lid theSwitch, int outPort) {
        // Try a directed route that starts at the switch's LID. Not every device supports that.
        Address combined = Address.of(theSwitch, Route.LOCAL.then(outPort));
        Address address =
                session.call(Request.get(combined, NodeInfo.LAYOUT, 0).tries(1)).ok()
                        ? combined
                        : Address.of(discovery.routeTo(session, theSwitch).then(outPort));
        Data<NodeInfo> node = session.get(address, NodeInfo.LAYOUT, 0);
        int port = node.getInt(NodeInfo.LOCAL_PORT);
        Lid lid = new Lid(
                session.get(address, PortInfo.LAYOUT, node.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code() ? 0 : port)
                        .getInt(PortInfo.LID));
        if (!lid.isUnicast()) {
            throw new IbException("The peer of LID " + theSwitch + " port " + outPort + " has no LID");
        }
        try {
            Firmware.read(session, lid).requireLossy(lid);
            if (session.options().writes()) {
                session.describe(
                        Address.of(lid),
                        session.get(address, NodeDescription.LAYOUT, 0).text(NodeDescription.TEXT));
            }
            return end(session, lid, port);
        } catch (MadException e) {
            if (e.kind() == MadException.Kind.CANCELLED) {
                throw e;
            }
            throw new IbException(
                    "The peer of LID " + theSwitch + " port " + outPort + " does not support lossy links: "
                            + e.getMessage(),
                    e);
        }
    }

    private static LossyLink.End end(MadSession session, Lid lid, int port) {
        return new LossyLink.End(lid, port, session.get(Address.of(lid), Lossy.LAYOUT, port));
    }
}
