package org.ibscope.sim.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.ibscope.fabric.sim.SimulatedAnswer;
import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.transport.MadHeader;
import org.jspecify.annotations.Nullable;

/** Puts a request to the agents that bundles have registered, and turns their answers into one MAD. */
final class AgentDispatcher {
    private AgentDispatcher() {}

    /** The answer, or null for silence. {@code otherwise} answers if every agent passes. */
    static byte @Nullable [] answer(SimFabric fabric, SimRequest query, Supplier<byte @Nullable []> otherwise) {
        SimulatedAnswer first = SimulatedAnswer.PASS;
        List<Data<?>> addedBits = new ArrayList<>();
        int offset = 0;
        for (RegisteredAgent agent : fabric.agents.all()) {
            Layout<?> layout = agent.layoutFor(query);
            if (layout != null) {
                if (query.isRefusedSet()) {
                    return query.refuse(MadHeader.BAD_VALUE);
                }
                offset = layout.madClass().dataOffset();
                SimulatedAnswer answer = agent.answer(new AgentRequest(fabric, query, layout.madClass()));
                if (answer instanceof SimulatedAnswer.AddedBits added) {
                    addedBits.add(added.bits());
                } else if (first instanceof SimulatedAnswer.Pass) {
                    first = answer;
                }
            }
        }
        byte[] reply = first instanceof SimulatedAnswer.Pass ? otherwise.get() : encode(query, first, offset);
        if (reply != null && MadHeader.status(reply) == 0) {
            for (Data<?> data : addedBits) {
                byte[] bits = data.bytes();
                for (int i = 0; i < bits.length && offset + i < reply.length; i++) {
                    reply[offset + i] |= bits[i];
                }
            }
        }
        return reply;
    }

    private static byte @Nullable [] encode(SimRequest query, SimulatedAnswer answer, int offset) {
        if (answer instanceof SimulatedAnswer.Reply good) {
            byte[] data = good.data().bytes();
            // It may be longer than one MAD, as when the kernel has joined segments.
            byte[] reply = Arrays.copyOf(query.refuse(0), Math.max(MadHeader.SIZE, offset + data.length));
            System.arraycopy(data, 0, reply, offset, data.length);
            return reply;
        }
        return answer instanceof SimulatedAnswer.Refusal refusal ? query.refuse(refusal.status()) : null;
    }

    /** What the agents alone answer to a Get. */
    static byte @Nullable [] get(SimFabric fabric, SimPort arrival, Layout<?> layout, int modifier) {
        byte[] mad = new byte[MadHeader.SIZE];
        MadHeader.CLASS.write(mad, layout.madClass().id());
        MadHeader.VENDOR_OUI.write(mad, layout.madClass().oui());
        return get(fabric, arrival, mad, layout.id(), modifier);
    }

    /** For an attribute that nobody has. Every general service has ClassPortInfo, so that tells if the class is there. */
    static byte @Nullable [] refuseIfClassExists(SimFabric fabric, SimRequest query) {
        return get(fabric, query.arrival(), query.mad().clone(), ClassPortInfo.LAYOUT.id(), 0) == null
                ? null
                : query.refuse(MadHeader.BAD_ATTRIBUTE);
    }

    private static byte @Nullable [] get(SimFabric fabric, SimPort arrival, byte[] mad, int attribute, int modifier) {
        MadHeader.METHOD.write(mad, MadHeader.GET);
        MadHeader.ATTRIBUTE.write(mad, attribute);
        MadHeader.MODIFIER.write(mad, Integer.toUnsignedLong(modifier));
        return answer(fabric, new SimRequest(arrival, mad), () -> null);
    }
}
