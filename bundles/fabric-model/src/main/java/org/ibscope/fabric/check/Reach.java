package org.ibscope.fabric.check;

import org.ibscope.mad.Address;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.smp.NodeInfo;

/** How well packets get to a node. It tells an agent that is silent from a way that loses the questions. */
public enum Reach {
    CLEAR,
    LOSSY,
    NONE;

    /** A way bad enough to lose several tries in a row all but never lets this many through. */
    private static final int CLEAR_AFTER = 24;

    private static final int NONE_AFTER = 6;

    /** Asks for NodeInfo, which every node answers by itself, one try at a time. */
    public static Reach of(MadSession session, Address address) {
        Request<NodeInfo> control = Request.get(address, NodeInfo.LAYOUT, 0).tries(1);
        for (int answered = 0; answered < CLEAR_AFTER; answered++) {
            if (!session.call(control).ok()) {
                return answered > 0
                                || session.call(control.tries(NONE_AFTER - 1)).ok()
                        ? LOSSY
                        : NONE;
            }
        }
        return CLEAR;
    }
}
