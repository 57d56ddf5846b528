package org.ibscope.discovery.internal.chassis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.smp.NodeInfo;
import org.jspecify.annotations.Nullable;

/** A fabric's nodes, grouped by the chassis that they share. */
public final class Enclosures {
    /** Some makers put the slot in a system GUID's fifth byte. */
    static final long WITHOUT_SLOT = 0xffffffff00ffffffL;

    private static final Set<Long> SLOT_IN_GUID = Set.of(0x5adL, 0x66aL);
    private static final int MELLANOX = 0x2c9, INFINISCALE_4 = 0xbd36, LINE_PORTS = 18;
    private static final Pattern MELLANOX_NAME =
            Pattern.compile("MF0;[^:]*:([^/]*)/([LS])(\\d{1,2})(?::[^/]*)?/U(\\d{1,2}).*");

    private final List<Chassis> all = new ArrayList<>();
    private final Map<Node, Chassis> chassisOf = new HashMap<>();
    private final Map<Node, Slot> slots = new HashMap<>();

    /**
     * One enclosure, with its spine and line chips in the order of their slots.
     *
     * @param number from 1
     * @param others the nodes whose slot is not known
     */
    public record Chassis(int number, long guid, List<Node> spines, List<Node> lines, List<Node> others) {
        /** The name of its control processor, if it has one. */
        public Optional<String> hostname() {
            return others.stream()
                    .filter(node -> Xsigo.made(guid) && Xsigo.isController(node.guid()))
                    .map(Node::description)
                    .findFirst();
        }
    }

    public Enclosures(Fabric fabric) {
        Map<Long, List<Node>> bySystem = new LinkedHashMap<>();
        for (Node node : fabric.nodes()) {
            Slot slot = Voltaire.made(node) ? Voltaire.slot(node) : mellanoxSlot(node);
            if (slot != null) {
                slots.put(node, slot);
            }
            if (!Voltaire.made(node) && node.info().get(NodeInfo.SYSTEM_GUID) != 0) {
                bySystem.computeIfAbsent(chassisGuid(node), unused -> new ArrayList<>())
                        .add(node);
            }
        }
        for (Node node : fabric.nodes()) {
            if (Voltaire.made(node) && has(node, Slot.Role.SPINE) && !chassisOf.containsKey(node)) {
                List<Node> chips = behindBackplane(node);
                // Voltaire's own manager names a director after its first spine chip.
                add(inSlots(chips, true).get(0).guid().value() - 1, chips);
            }
        }
        bySystem.forEach((guid, nodes) -> {
            if (nodes.size() > 1) {
                add(guid, nodes);
            }
        });
    }

    private static long chassisGuid(Node node) {
        long system = node.info().get(NodeInfo.SYSTEM_GUID);
        if (SLOT_IN_GUID.contains(node.info().get(NodeInfo.VENDOR_ID))) {
            return system & WITHOUT_SLOT;
        }
        return Xsigo.made(system) ? Xsigo.chassisGuid(node) : system;
    }

    /** ibnetdiscover reads the slot from the description of these chips only, though later ones are named alike. */
    private static @Nullable Slot mellanoxSlot(Node node) {
        if (node.info().get(NodeInfo.VENDOR_ID) != MELLANOX || node.info().get(NodeInfo.DEVICE_ID) != INFINISCALE_4) {
            return null;
        }
        Matcher name = MELLANOX_NAME.matcher(node.description());
        return name.matches()
                ? new Slot(
                        name.group(1),
                        name.group(2).equals("L") ? Slot.Role.LINE : Slot.Role.SPINE,
                        Integer.parseInt(name.group(3)),
                        Integer.parseInt(name.group(4)))
                : null;
    }

    private static List<Node> behindBackplane(Node spine) {
        Set<Node> found = new LinkedHashSet<>(List.of(spine));
        for (Deque<Node> queue = new ArrayDeque<>(found); !queue.isEmpty(); ) {
            Voltaire.backplanePeers(queue.remove()).stream()
                    .map(Port::node)
                    .filter(found::add)
                    .forEach(queue::add);
        }
        return List.copyOf(found);
    }

    private void add(long guid, List<Node> nodes) {
        List<Node> others = new ArrayList<>(nodes);
        others.removeIf(slots::containsKey);
        Collections.reverse(others);
        Chassis chassis = new Chassis(all.size() + 1, guid, inSlots(nodes, true), inSlots(nodes, false), others);
        all.add(chassis);
        nodes.forEach(node -> chassisOf.put(node, chassis));
    }

    private List<Node> inSlots(List<Node> nodes, boolean spines) {
        return nodes.stream()
                .filter(node -> slots.containsKey(node) && has(node, Slot.Role.SPINE) == spines)
                .sorted(Comparator.comparing(slots::get, Slot.ORDER))
                .toList();
    }

    private boolean has(Node node, Slot.Role role) {
        Slot slot = slots.get(node);
        return slot != null && slot.role() == role;
    }

    public List<Chassis> all() {
        return all;
    }

    /** Null for a node that stands alone. */
    public @Nullable Chassis of(Node node) {
        return chassisOf.get(node);
    }

    /** "ISR9288 Line 3 Chip 1", or empty. */
    public String place(Node node) {
        return chassisOf.containsKey(node) ? Objects.toString(slots.get(node), "") : "";
    }

    /** The number on the front panel, or 0 if none is known. */
    public int externalPort(Port port) {
        Slot slot = slots.get(port.node());
        if (slot == null) {
            return 0;
        }
        if (Voltaire.made(port.node())) {
            return Voltaire.externalPort(port, slot);
        }
        return slot.role() == Slot.Role.LINE && port.number() <= LINE_PORTS ? port.number() : 0;
    }
}
