package org.ibscope.routing.internal.analysis;

import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.hardware.NvidiaModels;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.NodeType;

/** What the linear forwarding tables cannot tell about a fabric. */
public final class AnalysisLimits {

    private AnalysisLimits() {}

    /** Some topology files have no device ids. No other switch runs HDR or faster. */
    static boolean isQuantum(Node node) {
        return node.isSwitch() && (NvidiaModels.isQuantum(node.info()) || runsHdrOrFaster(node));
    }

    /** Adaptive routing became the default with HDR. */
    public static boolean runsHdrOrFaster(Fabric fabric) {
        return fabric.nodes(NodeType.SWITCH).stream().anyMatch(AnalysisLimits::runsHdrOrFaster);
    }

    private static boolean runsHdrOrFaster(Node node) {
        return node.ports().stream()
                .filter(port -> port.peer() != null)
                .map(Port::rate)
                .map(rate -> rate == null ? null : rate.speed())
                .anyMatch(speed -> speed != null && speed.compareTo(LinkSpeed.HDR) >= 0);
    }
}
