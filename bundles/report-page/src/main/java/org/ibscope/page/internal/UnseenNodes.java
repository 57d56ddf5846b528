package org.ibscope.page.internal;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.graph.LikePorts;
import org.ibscope.fabric.graph.SilentSwitches;
import org.ibscope.fabric.site.UnseenCables;
import org.ibscope.fabric.site.UnseenCables.Cable;
import org.ibscope.fabric.site.UnseenCables.End;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.NodeType;
import org.jspecify.annotations.Nullable;

/**
 * The nodes that the map shows though they were not read: those that serve remembers, those of a plan, and the switches that
 * silent links seem to lead to. Where these sources speak of the same port, the earlier one counts.
 */
final class UnseenNodes {
    /** {@code id} is the GUID where that is known. */
    record Unseen(String id, String name, boolean isSwitch) {}

    private final Fabric fabric;
    private final Map<String, Unseen> nodes = new LinkedHashMap<>();
    private final List<Cable> cables = new ArrayList<>();
    private final Set<String> takenPorts = new HashSet<>();

    UnseenNodes(Snapshot snapshot) {
        fabric = snapshot.fabric();
        snapshot.get(CableHistory.class)
                .ifPresent(history -> add(history.absent().stream()
                        .map(cable -> new Cable(end(cable.a()), end(cable.b())))
                        .toList()));
        snapshot.get(UnseenCables.class).ifPresent(planned -> add(planned.cables()));
        addSilentSwitches();
    }

    Collection<Unseen> nodes() {
        return nodes.values();
    }

    /** Each has an unseen node at one end or both. */
    List<Cable> cables() {
        return cables;
    }

    static String id(End end) {
        return end.guid() == null ? "unseen:" + end.name() : end.guid().toString();
    }

    private static End end(CableHistory.End end) {
        return new End(end.id().node(), end.name(), end.isSwitch(), end.id().port());
    }

    private static End end(Port port) {
        return new End(port.node().guid(), port.node().shortName(), port.node().isSwitch(), port.number());
    }

    private @Nullable Node seen(End end) {
        return end.guid() == null ? null : fabric.node(end.guid());
    }

    private boolean isFree(End end) {
        Node node = seen(end);
        Port port = node == null ? null : node.port(end.port());
        return (port == null || port.peer() == null) && !takenPorts.contains(id(end) + "/" + end.port());
    }

    private void add(List<Cable> offered) {
        // A node that an earlier source has under another id is left out, with all that hangs on it.
        Set<String> known = offered.stream()
                .flatMap(UnseenNodes::bothWays)
                .filter(cable ->
                        takenPorts.contains(id(cable.a()) + "/" + cable.a().port()))
                .map(cable -> id(cable.b()))
                .filter(id -> !nodes.containsKey(id))
                .collect(Collectors.toSet());
        for (Cable cable : offered) {
            List<End> ends = List.of(cable.a(), cable.b());
            List<End> unseen = ends.stream().filter(end -> seen(end) == null).toList();
            if (!unseen.isEmpty()
                    && ends.stream().allMatch(this::isFree)
                    && unseen.stream().noneMatch(end -> known.contains(id(end)))) {
                cables.add(cable);
                unseen.forEach(end -> nodes.putIfAbsent(id(end), new Unseen(id(end), end.name(), end.isSwitch())));
                ends.stream().filter(end -> end.port() > 0).forEach(end -> takenPorts.add(id(end) + "/" + end.port()));
            }
        }
    }

    private void addSilentSwitches() {
        List<Port> silent = fabric.gaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                .flatMap(gap -> gap.ports().stream())
                .map(fabric::port)
                .filter(port -> port != null && isFree(end(port)))
                .toList();
        List<SilentSwitches.Group> groups = silent.isEmpty() ? List.of() : SilentSwitches.groups(fabric, silent);
        for (int i = 0; i < groups.size(); i++) {
            SilentSwitches.Group group = groups.get(i);
            String name = (group.switches() == 1 ? "Unknown switch" : "About " + group.switches() + " switches")
                    + (groups.size() == 1 ? "" : " (" + (i + 1) + ")");
            add(group.ports().stream()
                    .map(port -> new Cable(end(port), new End(null, name, true, 0)))
                    .toList());
        }
    }

    private static Stream<Cable> bothWays(Cable cable) {
        return Stream.of(cable, new Cable(cable.b(), cable.a()));
    }

    /** The tier of each unseen switch, by its id. Ports like those that lead to it tell best, and its own cables next. */
    Map<String, Integer> tiers(Tiers seenTiers) {
        Map<String, Integer> tiers = new HashMap<>();
        Map<String, List<End>> neighbours = cables.stream()
                .flatMap(UnseenNodes::bothWays)
                .filter(cable -> cable.a().isSwitch() && seen(cable.a()) == null)
                .collect(Collectors.groupingBy(
                        cable -> id(cable.a()), Collectors.mapping(Cable::b, Collectors.toList())));
        if (neighbours.isEmpty()) {
            return tiers;
        }
        LikePorts likePorts = new LikePorts(fabric, seenTiers);
        neighbours.forEach((id, ends) -> ends.stream()
                .flatMap(end -> Optional.ofNullable(seen(end))
                        .filter(Node::isSwitch)
                        .flatMap(node -> likePorts.farTier(node, end.port(), port -> !isFree(end(port))))
                        .stream())
                .collect(Collectors.groupingBy(tier -> tier, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .or(() -> Optional.of(0).filter(leaf -> ends.stream().anyMatch(end -> !end.isSwitch())))
                .ifPresent(tier -> tiers.put(id, tier)));
        fabric.nodes(NodeType.SWITCH).forEach(node -> tiers.put(node.guid().toString(), seenTiers.tier(node)));
        for (int below = 0; below <= Collections.max(tiers.isEmpty() ? List.of(0) : tiers.values()); below++) {
            Integer tier = below;
            neighbours.forEach((id, ends) -> {
                if (ends.stream().anyMatch(end -> tier.equals(tiers.get(id(end))))) {
                    tiers.putIfAbsent(id, tier + 1);
                }
            });
        }
        return tiers;
    }
}
