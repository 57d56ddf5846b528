package org.ibscope.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.hardware.NvidiaModels;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.smp.NodeInfo;

/**
 * XDR's planes. An XDR switch is several chips, and each of its cables is a link of one lane on each chip. The scan sees
 * the chips and the links; people see one switch and one cable. This rests on the drivers' source, not on a real fabric.
 */
public final class Planes {

    private static final Pattern CHIP = Pattern.compile("(.*)/U([1-9])");

    private final Fabric fabric;
    /** By chip, all chips of its switch. Only for switches that have several. */
    private final Map<Node, List<Node>> chips = new HashMap<>();
    /** By the id of each plane, and by that of the whole. */
    private final Map<PortId, AdapterPort> adapterPorts = new HashMap<>();

    private record AdapterPort(PortId whole, List<Port> planes) {}

    private final Fabric merged;

    /** They are worked out once for a fabric. */
    public static Planes of(Fabric fabric) {
        Planes known = fabric.planes;
        if (known == null) {
            known = new Planes(fabric);
            fabric.planes = known;
        }
        return known;
    }

    private Planes(Fabric fabric) {
        this.fabric = fabric;
        fabric.nodes().stream()
                .filter(Planes::isChip)
                .sorted(Comparator.comparing(Node::description).thenComparing(Node::guid))
                .collect(Collectors.groupingBy(Planes::enclosure))
                .values()
                .stream()
                .flatMap(group -> areCabledAlike(group)
                        ? Stream.of(group)
                        : group.stream().collect(Collectors.groupingBy(Planes::switchName)).values().stream())
                .filter(group -> group.size() > 1 && areCabledAlike(group))
                .forEach(group -> group.forEach(chip -> chips.put(chip, List.copyOf(group))));
        fabric.nodes().stream()
                .filter(node -> !node.isSwitch() && node.portCount() > 1)
                .forEach(this::groupPorts);
        merged = any() ? PlaneMerger.merge(fabric, this) : fabric;
    }

    /** A director's chips share a system GUID too, but they are tiers of a tree, and no XDR. */
    private static boolean isChip(Node node) {
        return node.isSwitch()
                && (NvidiaModels.isQuantum3(node.info())
                        || node.ports().stream().anyMatch(Planes::runsXdr));
    }

    private static boolean runsXdr(Port port) {
        LinkRate rate = port.rate();
        return rate != null && rate.speed() == LinkSpeed.XDR;
    }

    /** Equal for the chips of one switch. The output of ibnetdiscover -p has no system GUIDs. */
    private static Object enclosure(Node chip) {
        long system = chip.info().get(NodeInfo.SYSTEM_GUID);
        Matcher name = CHIP.matcher(chip.description().strip());
        return system != 0 ? (Object) system : name.matches() ? name.group(1) : chip;
    }

    /** System GUIDs can repeat. The chips of one switch also lead to the same device at each port number. */
    private static boolean areCabledAlike(List<Node> group) {
        Map<Integer, Object> devices = new HashMap<>();
        for (Node chip : group) {
            for (Port port : chip.ports()) {
                Port peer = port.peer();
                if (peer != null && !peer.node().isBuiltIn() && !group.contains(peer.node())) {
                    Object device = peer.node().isSwitch() ? enclosure(peer.node()) : peer.node();
                    if (!devices.computeIfAbsent(port.number(), unused -> device)
                            .equals(device)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    private void groupPorts(Node adapter) {
        List<List<Port>> groups = new ArrayList<>();
        for (Port port : adapter.ports()) {
            groups.stream()
                    .filter(group -> group.stream().allMatch(other -> arePlanesOfOnePort(port, other)))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(port), () -> groups.add(new ArrayList<>(List.of(port))));
        }
        groups.stream().filter(group -> group.size() > 1).forEach(group -> {
            // An adapter's only port keeps its number while its first plane is down.
            AdapterPort port = new AdapterPort(
                    groups.size() == 1
                            ? new PortId(adapter.guid(), 1)
                            : group.get(0).id(),
                    List.copyOf(group));
            adapterPorts.put(port.whole, port);
            group.forEach(plane -> adapterPorts.put(plane.id(), port));
        });
    }

    /** Two ports of an ordinary adapter with one LID are a real duplicate, so a shared address alone is not enough. */
    private boolean arePlanesOfOnePort(Port one, Port other) {
        Port near = one.peer();
        Port far = other.peer();
        if (near == null || far == null || near.node().equals(far.node())) {
            return false;
        }
        boolean sharesAddress = (one.lid().isUnicast() && one.lid().equals(other.lid()))
                || one.guid().equals(other.guid());
        return chips(near.node()).contains(far.node())
                ? sharesAddress || near.number() == far.number()
                : sharesAddress && runsXdr(one) && runsXdr(other);
    }

    /** Whether any switch or adapter of the fabric has planes. */
    public boolean any() {
        return !chips.isEmpty() || !adapterPorts.isEmpty();
    }

    /**
     * The fabric as people see it. A switch has its first chip's GUID, an adapter's port number 1, and a
     * cable the rate of one plane. What lies within such a switch is left out. Without planes, this is the fabric itself.
     */
    public Fabric merged() {
        return merged;
    }

    /** The chips of the switch that a node is part of, in order. For any other node, that node alone. */
    public List<Node> chips(Node node) {
        return chips.getOrDefault(node, List.of(node));
    }

    /** The id that a port has in the {@link #merged} fabric. */
    public PortId whole(PortId id) {
        Node node = any() ? fabric.node(id.node()) : null;
        if (node == null) {
            return id;
        }
        AdapterPort port = adapterPorts.get(id);
        return port != null ? port.whole : new PortId(chips(node).get(0).guid(), id.port());
    }

    /** All known planes of a port, given one of them or the whole. For a port without planes, that port alone. */
    public List<Port> planes(PortId id) {
        Node node = fabric.node(id.node());
        if (node == null) {
            return List.of();
        }
        if (!any()) {
            Port only = node.port(id.port());
            return only == null ? List.of() : List.of(only);
        }
        AdapterPort port = adapterPorts.get(id);
        return port != null
                ? port.planes
                : chips(node).stream()
                        .map(chip -> chip.port(id.port()))
                        .filter(Objects::nonNull)
                        .toList();
    }

    /** Whether a port is a plane of an adapter's port, and not the first that is known. It repeats that one's address. */
    public boolean isLaterPlane(Port port) {
        AdapterPort whole = adapterPorts.get(port.id());
        return whole != null && !whole.planes.get(0).equals(port);
    }

    /** Which plane a port is, from 1. It is 0 for a port without planes. */
    public int number(Port port) {
        if (!chips.containsKey(port.node())) {
            return !adapterPorts.isEmpty() && adapterPorts.containsKey(port.id()) ? port.number() : 0;
        }
        // The name keeps a chip's number while another chip is unread.
        List<Node> all = chips(port.node());
        List<String> digits = all.stream()
                .map(chip -> CHIP.matcher(chip.description().strip()))
                .map(name -> name.matches() ? name.group(2) : "")
                .toList();
        int index = all.indexOf(port.node());
        return digits.contains("") || Set.copyOf(digits).size() < all.size()
                ? index + 1
                : Integer.parseInt(digits.get(index));
    }

    /** Whether a link is no cable: it joins two chips of one switch, or a switch and a node that is built into it. */
    public boolean isInternal(Link link) {
        Node near = link.a().node();
        Node far = link.b().node();
        return far.isBuiltIn()
                || (!near.equals(far) && chips.containsKey(near) && chips(near).contains(far));
    }

    /** A switch's description without the number of its chip. */
    static String switchName(Node chip) {
        Matcher name = CHIP.matcher(chip.description().strip());
        return name.matches() ? name.group(1) : chip.description();
    }
}
