package org.ibscope.discovery;

import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** Asks its own questions of nodes while the scan that finds them still runs. It is called on the scan's thread. */
@ConsumerType
@FunctionalInterface
public interface ScanListener {
    /**
     * A port that can have a LID, as first read. The scan's result has the last word: the LID may be invalid or shared.
     *
     * @param switchInfo null unless the port is a switch's port 0
     */
    record Sighting(Data<NodeInfo> node, @Nullable Data<SwitchInfo> switchInfo, int port, Lid lid, int lmc) {}

    /** Told once of each such port. The batch is the scan's own, which it drains before it ends. */
    void met(Sighting sighting, Batch batch);

    /**
     * Whether the caller will name a node that is no switch. The outline of a large fabric asks when it comes to the node,
     * and again when all answers are in. If it is still not needed then, and the scan has no gap, its description stays empty.
     */
    default boolean needsName(Guid node) {
        return true;
    }
}
