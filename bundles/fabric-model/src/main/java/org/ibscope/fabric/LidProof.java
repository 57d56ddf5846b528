package org.ibscope.fabric;

import java.util.function.Consumer;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Request;
import org.ibscope.mad.smp.NodeInfo;

/** Asks who answers to a LID. A subnet manager may have given it to another port since the scan. */
public final class LidProof {
    /** What the answer shows. */
    public enum Result {
        SAME,
        MOVED,
        SILENT
    }

    private LidProof() {}

    /** Queues the question for a port's LID. Any plane of an XDR port may answer for it. */
    public static void ask(Batch batch, Fabric fabric, Port port, Consumer<Result> then) {
        batch.submit(
                Request.get(Address.of(port.lid()), NodeInfo.LAYOUT, 0).tries(2),
                reply -> then.accept(
                        !reply.ok()
                                ? Result.SILENT
                                : reply.data().get(NodeInfo.GUID)
                                                        == port.node().guid().value()
                                                && (port.node().isSwitch()
                                                        || reply.data().get(NodeInfo.PORT_GUID)
                                                                == port.guid().value()
                                                        || Planes.of(fabric).number(port) > 0)
                                        ? Result.SAME
                                        : Result.MOVED));
    }
}
