package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkWidth;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Text;

/** Finds XDR cables that run on fewer planes than most, which is how such a cable loses lanes. */
final class LostPlanes {
    private LostPlanes() {}

    static List<Port> working(PortId port, Planes planes) {
        return planes.planes(port).stream()
                .filter(plane -> plane.peer() != null)
                .toList();
    }

    static List<Finding> in(Fabric fabric) {
        Planes planes = Planes.of(fabric);
        if (!planes.any()) {
            return List.of();
        }
        List<Finding> findings = new ArrayList<>(lostChips(fabric, planes));
        Set<PortId> unread =
                fabric.gaps().stream().flatMap(gap -> gap.ports().stream()).collect(Collectors.toSet());
        for (Link cable : planes.merged().links()) {
            int planesUp = working(cable.a().id(), planes).size();
            int possible = cable.ends().stream()
                    .mapToInt(end -> possible(end, cable, fabric, planes))
                    .min()
                    .orElseThrow();
            List<PortId> down = planes
                    .chips(requireNonNull(fabric.node(cable.a().node().guid())))
                    .stream()
                    .map(chip -> new PortId(chip.guid(), cable.a().number()))
                    .filter(id ->
                            Optional.ofNullable(fabric.port(id)).map(Port::peer).isEmpty())
                    .toList();
            boolean isExplained =
                    down.stream().anyMatch(id -> unread.contains(id) || unread.contains(new PortId(id.node(), 0)))
                            || cable.ends().stream()
                                    .flatMap(end -> planes.planes(end.id()).stream())
                                    .anyMatch(Port::isDisabled);
            if (planesUp < possible && !isExplained) {
                findings.add(new Finding(
                                Severity.WARNING,
                                new Wording(
                                        cable,
                                        "runs on " + planesUp + " of " + possible + " planes. There is no link at "
                                                + Text.all(down.stream()
                                                        .map(fabric::name)
                                                        .toList())),
                                "Each plane is one lane of the cable. Reseat both connectors; if a plane stays down, replace the cable.",
                                Stream.concat(cable.ends().stream().map(Port::id), down.stream())
                                        .distinct()
                                        .toList())
                        .withActions(List.of(new Finding.Action(
                                cable.a().id(), "Reseat {} at both ends, and replace it if a plane stays down."))));
            }
        }
        return findings;
    }

    /** An adapter's planes may be shared out among two ports, and one that runs no XDR has none. */
    private static int possible(Port end, Link cable, Fabric fabric, Planes planes) {
        Node node = requireNonNull(fabric.node(end.node().guid()));
        LinkRate rate = cable.rate();
        if (node.isSwitch()) {
            return planes.chips(node).size();
        }
        return rate == null || rate.width() != LinkWidth.X1
                ? 1
                : node.portCount() / end.node().ports().size();
    }

    private static List<Finding> lostChips(Fabric fabric, Planes planes) {
        // A chip that does not answer is reported as that.
        if (!fabric.complete()) {
            return List.of();
        }
        Collection<List<List<Node>>> byModel = fabric.nodes(NodeType.SWITCH).stream()
                .map(planes::chips)
                .filter(chips -> chips.size() > 1)
                .distinct()
                .collect(Collectors.groupingBy(chips -> chips.get(0).portCount(), TreeMap::new, Collectors.toList()))
                .values();
        return byModel.stream()
                .flatMap(switches -> {
                    int most = switches.stream().mapToInt(List::size).max().orElseThrow();
                    List<List<Node>> fewer = switches.stream()
                            .filter(chips -> chips.size() < most)
                            .toList();
                    return fewer.size() * 2 >= switches.size()
                            ? Stream.empty()
                            : fewer.stream()
                                    .map(chips -> new Finding(
                                            Severity.WARNING,
                                            planes.merged()
                                                            .name(new PortId(
                                                                    chips.get(0).guid(), 0)) + ": only " + chips.size()
                                                    + " of its " + most
                                                    + " chips are in the fabric, so each of its cables lacks a plane",
                                            "Look at the switch's log for a chip that has failed, and restart the switch.",
                                            List.of(new PortId(chips.get(0).guid(), 0))));
                })
                .toList();
    }
}
