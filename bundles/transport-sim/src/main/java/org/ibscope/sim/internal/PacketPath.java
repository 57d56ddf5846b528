package org.ibscope.sim.internal;

import java.util.HashMap;
import java.util.Map;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.MadClass;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.Destination;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** One request's way from the local port to an agent, through the faults of each node that it passes. */
final class PacketPath {
    /** Where a redirecting agent sends its callers. */
    private static final int REDIRECT_QP = 0x4d;

    private final SimFabric fabric;
    private final SimPort from;
    /** Each port that the request entered, with its count of link drops. If a count rises, the answer is lost. */
    private final Map<SimPort, Integer> crossed = new HashMap<>();

    private int delayMillis;
    private @Nullable SimListener listener;

    PacketPath(SimFabric fabric, SimPort from) {
        this.fabric = fabric;
        this.from = from;
    }

    int delayMillis() {
        return delayMillis;
    }

    /** The server, such as ibping's, that the request has reached. It answers later, from its own thread. */
    @Nullable
    SimListener listener() {
        return listener;
    }

    /** The answer, or null if the request was lost or nobody answers it. */
    byte @Nullable [] run(Destination destination, byte[] mad) {
        boolean directed = MadHeader.CLASS.read(mad) == MadHeader.DIRECTED_CLASS;
        SimPort at = directed && destination.lid() == MadHeader.PERMISSIVE_LID ? from : byLid(destination.lid());
        if (directed
                && destination.lid() != MadHeader.PERMISSIVE_LID
                && MadHeader.DR_SLID.read(mad) != fabric.lidOf(from)) {
            return null; // The answer would go back to somebody else.
        }
        for (int hop = 1; directed && at != null && hop <= MadHeader.DR_HOP_COUNT.read(mad); hop++) {
            at = directedHop(at, (int) MadHeader.DR_PATH.read(mad, hop), hop);
        }
        byte[] answer = at == null || at.node.dead ? null : ask(new SimRequest(at, mad), destination);
        // A Set that drops a link on its own path loses its answer.
        return crossed.entrySet().stream().allMatch(port -> port.getKey().drops == port.getValue()) ? answer : null;
    }

    private @Nullable SimPort byLid(int lid) {
        SimPort target = fabric.subnetOf(from).owner(lid);
        return target == null ? null : fabric.follow(from, target, lid, this::cross);
    }

    private @Nullable SimPort directedHop(SimPort at, int out, int hop) {
        // An adapter does not forward, and sends only by the port that was opened.
        boolean allowed = at.node.isSwitch()
                ? out > 0 && out < at.node.ports.length
                : hop == 1 && at.equals(from) && out == at.number;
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
        crossed.put(in, in.drops);
        return in;
    }

    private byte @Nullable [] ask(SimRequest query, Destination destination) {
        SimNode node = query.node();
        boolean smp = MadHeader.isSmp(query.mad());
        SimPort port = query.arrival().endPort();
        boolean wrongKey = smp && port.mKey != 0 && MadHeader.M_KEY.read(query.mad()) != port.mKey;
        if (smp
                ? wrongKey && (query.method() != MadHeader.GET || port.protection() > 1)
                : destination.qKey() != Destination.GENERAL_Q_KEY || !sharesPartition(query, destination)) {
            return null;
        }
        if (node.busyAnswers > 0) {
            node.busyAnswers--;
            return query.refuse(MadHeader.BUSY);
        }
        if (smp) {
            byte[] answer = AgentDispatcher.answer(fabric, query, () -> SubnetAgent.answer(fabric, query));
            return answer != null && wrongKey && port.protection() == 1 && query.isFor(PortInfo.LAYOUT)
                    ? withoutKey(new SimRequest(query.arrival(), answer))
                    : answer;
        }
        if (query.arrival().endPort().equals(fabric.local)) {
            listener = fabric.listeners.stream()
                    .filter(server -> server.takes(query.mad()))
                    .findAny()
                    .orElse(null);
        }
        return listener == null ? generalService(query, destination) : null;
    }

    /** Two limited members cannot talk. The subnet administrator answers as a full member, though it runs on the host. */
    private boolean sharesPartition(SimRequest query, Destination destination) {
        SimNode host = from.node;
        return destination.pKeyIndex() == host.pKeyIndex
                && (!host.limited || !query.node().limited || MadHeader.CLASS.read(query.mad()) == MadClass.SA.id());
    }

    private static byte[] withoutKey(SimRequest answered) {
        return answered.answer(
                MadHeader.status(answered.mad()),
                answered.payload(PortInfo.LAYOUT).toBuilder()
                        .set(PortInfo.M_KEY, 0)
                        .build());
    }

    private byte @Nullable [] generalService(SimRequest query, Destination destination) {
        long classId = MadHeader.CLASS.read(query.mad());
        long key = query.arrival().endPort().vendorKey;
        if (classId == MadHeader.KEYED_VENDOR_CLASS && key != 0 && MadHeader.VENDOR_KEY.read(query.mad()) != key) {
            return null;
        }
        SimNode.Redirect mode = query.node().redirect;
        if (classId == MadClass.PM.id()
                && (mode == SimNode.Redirect.FOREVER
                        || (mode == SimNode.Redirect.ONCE && destination.queuePair() != REDIRECT_QP))) {
            return redirect(query);
        }
        return AgentDispatcher.answer(fabric, query, () -> standardService(query));
    }

    private byte @Nullable [] standardService(SimRequest query) {
        if (HostAgent.takes(query)) {
            return HostAgent.answer(query);
        }
        long classId = MadHeader.CLASS.read(query.mad());
        if (classId == MadClass.CC.id()) {
            return query.node().congestion.answer(fabric, query);
        }
        if (classId == MadClass.PM.id()) {
            return PerformanceAgent.answer(fabric, query);
        }
        return classId == MadClass.SA.id() && query.arrival().endPort().equals(fabric.manager(query.arrival()))
                ? Administrator.answer(fabric, query)
                : AgentDispatcher.refuseIfClassExists(fabric, query);
    }

    private byte[] redirect(SimRequest query) {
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
