package org.ibscope.porttools.internal.state;

import org.ibscope.mad.MadException;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/** Sends the Sets of a change. */
final class PortWriter {
    private PortWriter() {}

    static Data<MlnxExtPortInfo> fdr10(MadSession session, PortView port, long enabled) {
        Data<MlnxExtPortInfo> now = port.link().mellanox();
        Data<MlnxExtPortInfo> set = (now == null ? MlnxExtPortInfo.LAYOUT.builder() : now.toBuilder())
                .set(MlnxExtPortInfo.STATE_CHANGE_ENABLE, MlnxExtPortInfo.FDR10)
                .set(MlnxExtPortInfo.SPEED_ENABLED, enabled)
                .build();
        return session.write(
                Request.set(port.address(), set, port.number()),
                after -> after.get(MlnxExtPortInfo.SPEED_ENABLED) == enabled);
    }

    /** @param onTheWay whether the Set or its answer uses the port's own cable */
    static Data<PortInfo> portInfo(MadSession session, PortView port, PortChange change, boolean onTheWay) {
        int modifier = port.number()
                | (port.hasExtendedSpeeds() || port.hasExtendedSpeeds2() ? PortInfo.KNOWS_EXTENDED_SPEEDS : 0);
        Request<PortInfo> set = Request.set(port.address(), change.request(port.info()), modifier);
        // No read can tell whether a link has bounced, and a second Set would bounce it again.
        boolean once = change.bounces() && port.info().get(PortInfo.PHYSICAL_STATE) != PortInfo.DISABLED;
        try {
            return once ? session.call(set).data() : session.write(set, after -> change.shows(port.info(), after));
        } catch (MadException e) {
            if (e.kind() != MadException.Kind.NO_ANSWER) {
                throw e;
            }
            String loss = loss(port, change, onTheWay);
            if (loss != null) {
                throw new IbException(
                        "The Set was sent to " + port.address()
                                + ", and no answer came. That is normal if the Set took effect, since " + loss,
                        e);
            }
            throw once
                    ? new IbException(
                            e.getMessage() + ": it may or may not have taken effect, and was not sent again", e)
                    : e;
        }
    }

    /** Why a Set that works would leave its node silent, or null if it would not. */
    private static @Nullable String loss(PortView port, PortChange change, boolean onTheWay) {
        if (onTheWay && (change.disables() || change.bounces())) {
            return "it drops the link that its answer needs";
        }
        if (port.address().lid() != null && change.values().containsKey(PortInfo.LID)) {
            return "the port then has another LID";
        }
        return change.values().containsKey(PortInfo.M_KEY) ? "the port then wants the new M_Key" : null;
    }
}
