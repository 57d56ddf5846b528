package org.ibscope.sim.internal;

import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** One request's way from the local port to an agent, through the faults of each node that it passes. */
final class Trip {
    /** Where a redirecting agent sends its callers. */
    private static final int REDIRECT_QP = 0x4d;

    private final SimFabric fabric;
    private int delayMillis;

    Trip(SimFabric fabric) {
        this.fabric = fabric;
    }

    int delayMillis() {
        return delayMillis;
    }

    /** The answer, or null if the request was lost or nobody answers it. */
    byte @Nullable [] run(Destination destination, byte[] mad) {
        boolean directed = MadHeader.CLASS.read(mad) == MadHeader.DIRECTED_CLASS;
        SimPort at =
                directed && destination.lid() == MadHeader.PERMISSIVE_LID ? fabric.local : byLid(destination.lid());
        if (directed
                && destination.lid() != MadHeader.PERMISSIVE_LID
                && MadHeader.DR_SLID.read(mad) != fabric.lidOf(fabric.local)) {
            return null; // The answer would go back to somebody else.
        }
        for (int hop = 1; directed && at != null && hop <= MadHeader.DR_HOP_COUNT.read(mad); hop++) {
            at = directedHop(at, (int) MadHeader.DR_PATH.read(mad, hop), hop);
        }
        return at == null || at.node.dead ? null : ask(new Query(at, mad), destination);
    }

    private @Nullable SimPort byLid(int lid) {
        SimPort target = fabric.owner(lid);
        return target == null ? null : fabric.follow(target, lid, this::cross);
    }

    private @Nullable SimPort directedHop(SimPort at, int out, int hop) {
        // An adapter does not forward, and sends only by the port that was opened.
        boolean allowed = at.node.isSwitch()
                ? out > 0 && out < at.node.ports.length
                : hop == 1 && at.equals(fabric.local) && out == at.number;
        return allowed ? cross(at.node.ports[out]) : null;
    }

    private @Nullable SimPort cross(@Nullable SimPort out) {
        SimPort in = out == null ? null : out.peer();
        if (in == null
                || in.node.dead
                || (in.node.lossPercent > 0 && fabric.random.nextInt(100) < in.node.lossPercent)) {
            return null;
        }
        delayMillis += in.node.delayMillis;
        return in;
    }

    private byte @Nullable [] ask(Query query, Destination destination) {
        SimNode node = query.node();
        boolean smp = MadHeader.isSmp(query.mad());
        if (smp
                ? node.mKey != 0 && MadHeader.M_KEY.read(query.mad()) != node.mKey
                : destination.qKey() != Destination.GENERAL_Q_KEY) {
            return null;
        }
        if (node.busyAnswers > 0) {
            node.busyAnswers--;
            return query.refuse(MadHeader.BUSY);
        }
        if (smp) {
            return node.vendor.takes(query) ? node.vendor.answerSmp(query) : SubnetAgent.answer(fabric, query);
        }
        long classId = MadHeader.CLASS.read(query.mad());
        if (classId == VendorAgent.CLASS) {
            return node.vendor.answer(query);
        }
        if (classId == MadClass.PM.id()) {
            boolean redirects = node.redirect == SimNode.Redirect.FOREVER
                    || (node.redirect == SimNode.Redirect.ONCE && destination.queuePair() != REDIRECT_QP);
            return redirects ? redirect(query) : PerformanceAgent.answer(fabric, query);
        }
        return classId == MadClass.SA.id() && query.arrival().endPort().equals(fabric.local)
                ? Administrator.answer(fabric, query)
                : null;
    }

    private byte[] redirect(Query query) {
        return query.answer(
                MadHeader.REDIRECT,
                ClassPortInfo.LAYOUT
                        .builder()
                        .set(ClassPortInfo.REDIRECT_LID, fabric.lidOf(query.arrival()))
                        .set(ClassPortInfo.REDIRECT_QP, REDIRECT_QP)
                        .set(ClassPortInfo.REDIRECT_P_KEY, 0xffff)
                        .set(ClassPortInfo.REDIRECT_Q_KEY, Integer.toUnsignedLong(Destination.GENERAL_Q_KEY))
                        .build());
    }
}
