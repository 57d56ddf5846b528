package org.ibscope.health.internal.cabling;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;

/** Leaves are cabled to a spine's ports in a row. So a leaf that is gone leaves a gap in that row, beside its neighbours. */
final class SpineGaps {
    private SpineGaps() {}

    /** Whether most of a leaf's spines have a gap beside it, of about the size that some leaves like it would fill. */
    static boolean existBeside(Node leaf, int leaves) {
        Map<Node, List<Port>> bySpine = leaf.ports().stream()
                .map(Port::peer)
                .filter(far -> far != null && far.node().isSwitch())
                .collect(Collectors.groupingBy(Port::node));
        long withGap = bySpine.values().stream()
                .filter(ports -> ports.stream()
                        .flatMapToInt(port -> IntStream.of(gap(port, -1), gap(port, 1)))
                        .anyMatch(gap -> gap > 0 && gap <= 2 * leaves * ports.size()))
                .count();
        return withGap * 2 > bySpine.size();
    }

    /** How many ports are empty on one side of a port. The free ports at the end of the row are no gap. */
    private static int gap(Port port, int step) {
        Node spine = port.node();
        int at = port.number() + step;
        while (at > 0 && at <= spine.portCount() && Leaves.isEmpty(spine, at)) {
            at += step;
        }
        return at == 0 || leadsToSwitch(spine, at) ? Math.abs(at - port.number()) - 1 : 0;
    }

    /** Whether a higher port of the spine leads to a switch. */
    static boolean isInRow(Node spine, int port) {
        return IntStream.rangeClosed(port + 1, spine.portCount()).anyMatch(higher -> leadsToSwitch(spine, higher));
    }

    private static boolean leadsToSwitch(Node node, int number) {
        Port port = node.port(number);
        return port != null && port.peer() != null && Leaves.farNode(port).isSwitch();
    }
}
