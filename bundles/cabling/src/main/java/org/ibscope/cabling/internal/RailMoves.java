package org.ibscope.cabling.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.cabling.plan.Tally;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PlannedPort;

/** Finds a port for each adapter that is on the wrong rail. */
final class RailMoves {
    private RailMoves() {}

    /** Has no action for a cable that is as the plan says, since the plan's check would then ask to move it back. */
    static Map<Rails.Stray, Finding.Action> of(Rails rails, KnownCauses causes) {
        Map<Rails.Stray, Finding.Action> actions = new HashMap<>();
        List<Rails.Stray> atSwitch = new ArrayList<>();
        Set<PortId> vacated = new LinkedHashSet<>();
        rails.strays().stream()
                .filter(stray -> causes.differsFromPlan(stray.seat()))
                .forEach(stray -> vacated.add(stray.seat().port().id()));
        rails.strays().stream()
                .filter(stray -> !causes.differsFromPlan(stray.seat())
                        && !causes.isAsPlanned(stray.seat().port().id()))
                .collect(Collectors.groupingBy(Rails.Stray::host, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(own -> withinHost(own).ifPresentOrElse(actions::putAll, () -> atSwitch.addAll(own)));

        Map<Rails.Stray, Node> leaves = new LinkedHashMap<>();
        for (Rails.Stray stray : atSwitch) {
            rails.leafFor(stray)
                    .ifPresentOrElse(leaf -> leaves.put(stray, leaf), () -> actions.put(stray, anywhere(stray)));
        }
        leaves.keySet().forEach(stray -> vacated.add(stray.seat().port().id()));

        // A host has the same port on each leaf, so each gets its own before any takes what is left.
        Set<PortId> taken = new HashSet<>();
        leaves.forEach((stray, leaf) -> Tally.majority(rails.soundSeats(stray.host()).stream()
                        .map(seat -> new PortId(leaf.guid(), seat.port().number()))
                        .toList())
                .filter(port -> port.port() <= leaf.portCount() && !causes.isMissingByPlan(port))
                .filter(port -> vacated.contains(port) || (Leaves.isEmpty(leaf, port.port()) && !causes.explains(port)))
                .filter(taken::add)
                .ifPresent(port -> actions.put(stray, move(stray.seat().port(), leaf, port.port()))));
        leaves.forEach((stray, leaf) -> actions.computeIfAbsent(
                stray,
                unused -> move(
                        stray.seat().port(),
                        leaf,
                        vacated.stream()
                                .filter(port -> port.node().equals(leaf.guid())
                                        && !causes.differsFromPlan(port)
                                        && taken.add(port))
                                .findFirst()
                                .map(PortId::port)
                                .orElse(0))));
        return actions;
    }

    /** Empty unless the host has the right cables, and only has them in each other's adapters. */
    private static Optional<Map<Rails.Stray, Finding.Action>> withinHost(List<Rails.Stray> own) {
        Map<Rails.Stray, Finding.Action> moves = new HashMap<>();
        List<Rails.Stray> left = new ArrayList<>(own);
        for (Rails.Stray stray : own) {
            left.stream()
                    .filter(other -> stray.rails().contains(other.adapter()))
                    .findFirst()
                    .ifPresent(other -> {
                        left.remove(other);
                        Port to = other.seat().adapter();
                        moves.put(stray, move(stray.seat().adapter(), to.node(), to.number()));
                    });
        }
        return left.isEmpty() ? Optional.of(moves) : Optional.empty();
    }

    private static Finding.Action move(Port from, Node node, int port) {
        return Finding.Action.move(from.id(), PlannedPort.of(node, port));
    }

    private static Finding.Action anywhere(Rails.Stray stray) {
        return new Finding.Action(
                stray.seat().port().id(),
                "Move the plug in " + stray.seat().port() + " to a free port of a leaf that serves " + stray.adapter()
                        + " of the other hosts.");
    }
}
