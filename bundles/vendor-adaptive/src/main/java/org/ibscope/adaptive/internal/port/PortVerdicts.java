package org.ibscope.adaptive.internal.port;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Evidence;

/**
 * What ports said of themselves. One that is in neither part was not asked.
 *
 * @param unread those that were asked, and gave no answer
 */
public record PortVerdicts(Map<PortId, Verdict> answers, Set<PortId> unread) {
    public static final String COLLECTOR = "port health";
    public static final PortVerdicts NONE = new PortVerdicts(Map.of(), Set.of());

    /** One port's answer. A refusal is all zeros. */
    public record Verdict(int reason, int outOfOrderLevels) {
        public boolean isUnhealthy() {
            return reason > UnhealthyReason.HEALTHY;
        }
    }

    /** The ports that can be asked. An adapter answers only through a link. */
    public static List<Port> subjects(Fabric fabric) {
        return fabric.nodes().stream()
                .filter(node -> ExtendedPortInfo.isKnownTo(node.info()) && !node.isBuiltIn())
                .sorted(Comparator.comparing(Node::guid))
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.node().isSwitch() || port.peer() != null)
                .toList();
    }

    public boolean isUnhealthy(Port port) {
        Verdict verdict = answers.get(port.id());
        return verdict != null && verdict.isUnhealthy();
    }

    /** What there is to go by at a port that gave no answer. */
    public Evidence withoutAnswer(Port port, String check) {
        return unread.contains(port.id())
                ? Evidence.missing("no answer to ExtendedPortInfo", "Run again with a longer --timeout.")
                : Evidence.exempt("not asked, to save time; --only " + check + " asks them all");
    }
}
