package org.ibscope.cabling.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.NodeNameIndex;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** Which node each device of a plan is: by its GUID, else by its name, else by the place that it has. */
final class DeviceMatcher {
    private final Fabric fabric;
    private final Map<Object, Set<Node>> nodes = new HashMap<>();
    private final Set<Node> claimed = new HashSet<>();
    /** The keys of devices whose port numbers settle nothing. */
    private final Set<Object> loose = new HashSet<>();

    private final Map<Guid, Port> byPortGuid = new HashMap<>();
    private final Map<Guid, Node> calledByPort = new HashMap<>();
    private final List<Difference.Replaced> replaced = new ArrayList<>();

    DeviceMatcher(CablingPlan plan, Fabric fabric) {
        this.fabric = fabric;
        fabric.nodes().forEach(node -> node.endPorts().forEach(port -> byPortGuid.put(port.guid(), port)));
        // A file without node GUIDs, such as iblinkinfo's, calls an adapter by one of its ports.
        plan.fabrics()
                .forEach(saved -> saved.nodes()
                        .forEach(node -> node.endPorts().stream()
                                .filter(port -> port.guid().value() != 0)
                                .flatMap(port -> Stream.ofNullable(fabric.node(port.guid())))
                                .forEach(same -> calledByPort.put(node.guid(), same))));
        Map<Object, PlannedDevice> devices = new LinkedHashMap<>();
        plan.devices().distinct().forEach(device -> devices.putIfAbsent(device.key(), device));
        devices.values().forEach(this::byGuid);
        NodeNameIndex names = new NodeNameIndex(fabric);
        // Those with a GUID go first, since they may take only a node that nothing else has.
        devices.values().stream()
                .filter(device -> device.guid() != null && of(device).isEmpty())
                .forEach(device -> byNewGuid(device, names));
        devices.values().stream().filter(device -> device.guid() == null).forEach(device -> byName(device, names));
        byPlace(plan);
    }

    /** None if it is absent, and several for the name of a host with several adapters. */
    Set<Node> of(PlannedDevice device) {
        return nodes.getOrDefault(device.key(), Set.of());
    }

    boolean isPlanned(Node node) {
        return claimed.contains(node);
    }

    List<Difference.Replaced> replaced() {
        return replaced;
    }

    /** Null unless the plan's words alone settle the port. */
    @Nullable
    PortId port(PlannedCable.End end) {
        PlannedDevice device = end.device();
        if (of(device).size() != 1 || loose.contains(device.key())) {
            return null;
        }
        Node node = of(device).iterator().next();
        Port owner = device.guid() == null || node.guid().equals(device.guid()) ? null : byPortGuid.get(device.guid());
        int number = owner != null && !node.isSwitch()
                ? owner.number()
                : end.port() == 0 && node.portCount() == 1 ? 1 : end.port();
        return number == 0 ? null : new PortId(node.guid(), number);
    }

    private void claim(PlannedDevice device, Set<Node> found) {
        nodes.put(device.key(), found);
        claimed.addAll(found);
    }

    private void byGuid(PlannedDevice device) {
        Guid guid = device.guid();
        if (guid != null) {
            Optional.ofNullable(fabric.node(guid))
                    .or(() -> Optional.ofNullable(byPortGuid.get(guid)).map(Port::node))
                    .or(() -> Optional.ofNullable(calledByPort.get(guid)))
                    .ifPresent(node -> claim(device, Set.of(node)));
        }
    }

    private void byNewGuid(PlannedDevice device, NodeNameIndex names) {
        Set<Node> found = HostName.isNameless(device.name()) ? Set.of() : names.find(device.name());
        if (found.size() == 1) {
            found.stream()
                    .filter(node -> !isPlanned(node) && isLike(device, node))
                    .forEach(node -> replace(device, node));
        }
    }

    private void byName(PlannedDevice device, NodeNameIndex names) {
        Set<Node> found = names.find(device.name());
        if (found.size() > 1 && found.stream().anyMatch(Node::isSwitch)) {
            throw new InputException("the plan names " + Text.quote(device.name()) + ", but " + found.size()
                    + " nodes have that name: give GUIDs, or tell them apart with --node-name-map");
        }
        claim(device, found);
        if (!found.isEmpty() && names.isWholeHost(device.name())) {
            loose.add(device.key());
        }
    }

    private void replace(PlannedDevice device, Node node) {
        claim(device, Set.of(node));

        replaced.add(new Difference.Replaced(device, node));
        if (!node.isSwitch()) {
            loose.add(device.key());
        }
    }

    /** A device that is found lets its neighbours be looked for again. */
    private void byPlace(CablingPlan plan) {
        Map<Object, List<PlannedCable>> cables = new LinkedHashMap<>();
        plan.cables().stream()
                .flatMap(PlannedCable::bothWays)
                .filter(cable -> of(cable.a().device()).isEmpty())
                .forEach(cable -> cables.computeIfAbsent(cable.a().device().key(), unused -> new ArrayList<>())
                        .add(cable));
        Queue<Object> queue = new ArrayDeque<>(cables.keySet());
        for (Object key = queue.poll(); key != null; key = queue.poll()) {
            List<PlannedCable> own = cables.getOrDefault(key, List.of());
            if (!own.isEmpty() && of(own.get(0).a().device()).isEmpty()) {
                standIn(own).ifPresent(node -> {
                    replace(own.get(0).a().device(), node);
                    own.forEach(cable -> queue.add(cable.b().device().key()));
                });
            }
        }
    }

    /** The unplanned node to which most of a device's cables lead. */
    private Optional<Node> standIn(List<PlannedCable> own) {
        PlannedDevice device = own.get(0).a().device();
        List<Node> found = own.stream()
                .flatMap(cable -> Optional.ofNullable(port(cable.b())).map(fabric::port).map(Port::peer).stream())
                .map(Port::node)
                .toList();
        return Tally.commonest(found)
                .filter(node -> Collections.frequency(found, node) * 2 > found.size())
                .filter(node -> !isPlanned(node) && isLike(device, node))
                .filter(node -> node.isSwitch() ? device.isSwitch() || found.size() > 1 : mayBe(device, node));
    }

    private static boolean isLike(PlannedDevice device, Node node) {
        return device.type() == null || device.type() == node.type();
    }

    /** An adapter that says it is another host's is no replacement. A new model may change the second word. */
    private static boolean mayBe(PlannedDevice device, Node adapter) {
        return HostName.isNameless(adapter.description())
                || HostName.isNameless(device.name())
                || (device.guid() != null
                        && device.host().equals(PlannedDevice.of(adapter).host()));
    }
}
