package org.ibscope.routing.internal.analysis;

import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.hardware.NvidiaModels;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.NodeType;

/** What the linear forwarding tables cannot tell about a fabric. */
public final class AnalysisLimits {

    private AnalysisLimits() {}

    /** Why the tables cannot give the paths between hosts whose planes are merged. */
    public static Optional<String> obstacle(Fabric fabric) {
        return Planes.of(fabric).any()
                ? Optional.of("the fabric has XDR planes, and ibscope cannot follow routes through those")
                : Optional.empty();
    }

    /** What to tell the user where switches are likely to route adaptively. */
    public static Optional<String> adaptiveRouting(Fabric fabric) {
        return fabric.nodes().stream().anyMatch(AnalysisLimits::isQuantum)
                ? Optional.of(
                        "Adaptive routing was not analysed. Quantum switches use it by default, and their static tables then show only one of the paths that a packet may take.")
                : Optional.empty();
    }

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
