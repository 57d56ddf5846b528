package org.ibscope.fabric;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.ibscope.mad.Guid;

/** Builds the fabric of {@link Planes#merged}. */
final class PlaneMerger {
    private PlaneMerger() {}

    static Fabric merge(Fabric fabric, Planes planes) {
        Map<Guid, Node> merged = new LinkedHashMap<>();
        for (Node node : fabric.nodes()) {
            if (planes.chips(node).get(0).equals(node) && !isWithinChips(node, planes)) {
                merged.put(node.guid(), mergedNode(node, planes));
            }
        }
        Port origin = fabric.origin();
        Fabric result = new Fabric(
                merged,
                origin == null ? null : planes.whole(origin.id()),
                fabric.gaps().stream()
                        .map(gap -> new Gap(
                                gap.ports().stream()
                                        .map(planes::whole)
                                        .distinct()
                                        .toList(),
                                gap.problem(),
                                gap.advice(),
                                gap.cause()))
                        .toList());
        for (Link link : fabric.links()) {
            Port a = result.port(planes.whole(link.a().id()));
            Port b = result.port(planes.whole(link.b().id()));
            boolean joinsChips = link.b().node().isSwitch() && planes.isInternal(link);
            if (a != null && b != null && a.peer() == null && b.peer() == null && !joinsChips) {
                a.join(b);
            }
        }
        return result;
    }

    private static boolean isWithinChips(Node node, Planes planes) {
        return node.isBuiltIn()
                && node.ports().stream()
                        .map(Port::peer)
                        .anyMatch(peer ->
                                peer != null && planes.chips(peer.node()).size() > 1);
    }

    private static Node mergedNode(Node first, Planes planes) {
        String description = planes.chips(first).size() > 1 ? Planes.switchName(first) : first.description();
        Node whole = new Node(first.info(), description, first.switchInfo());
        for (int number = 0; number <= first.portCount(); number++) {
            PortId id = new PortId(first.guid(), number);
            // A plane that works speaks for the port. All ports of a switch have one address.
            Optional<Port> best = planes.planes(id).stream()
                    .min(Comparator.comparing((Port plane) -> plane.peer() == null)
                            .thenComparing(plane -> !plane.hasLink()));
            if (best.isPresent() && planes.whole(id).equals(id)) {
                whole.ports[number] = best.get()
                        .copy(whole, number, first.isSwitch() ? first.endPorts().get(0) : best.get());
            }
        }
        return whole;
    }
}
