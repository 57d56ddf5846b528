package org.ibscope.phy.internal.read;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.phy.internal.registers.LaneMap;
import org.ibscope.phy.internal.registers.LinkStatus;
import org.ibscope.phy.internal.registers.PanelLabel;
import org.ibscope.phy.internal.registers.PortNumber;

/** How a switch's ports lie on its chip, its modules and its front panel. */
final class Panel {
    /** How many switches of one board must agree before the others are taken to be the same. */
    private static final int SAMPLE = 8;

    /** A switch in split mode has these many ports, and each may be split otherwise. */
    private static final Set<Integer> SPLIT_MODE = Set.of(80, 81, 128, 129);

    /** A switch of which the fabric has no more ports than the planes of one cable is there for that cable alone. */
    private static final int ONE_CABLE = 4;

    /** The first model with twin cages. Later ones have higher ids, and planes. */
    private static final int QUANTUM_2 = 0xd2f2;

    /** All by the InfiniBand number. */
    private final Map<Integer, Integer> localPorts = new HashMap<>();

    private final Map<Integer, LaneMap> lanes = new HashMap<>();
    private final SortedMap<Integer, PanelLabel> places = new TreeMap<>();
    private final Map<Integer, String> labels = new HashMap<>();

    /** A panel takes about 250 reads, and switches with the same board have the same one. */
    static Map<Node, Panel> of(Collection<Node> switches, RegisterReader reader) {
        Collection<List<Node>> alike = switches.stream()
                .filter(node -> !isPart(node))
                .collect(Collectors.groupingBy(node -> SPLIT_MODE.contains(node.portCount())
                        ? node.guid()
                        : List.of(reader.chip(node).orElseThrow().board(), node.portCount())))
                .values();
        Map<Node, Panel> panels = new HashMap<>();
        switches.stream().filter(Panel::isPart).forEach(node -> panels.put(node, ofPart(node, reader)));
        alike.forEach(group -> sample(group).forEach(node -> panels.put(node, read(node, reader))));
        reader.send();
        for (List<Node> group : alike) {
            List<Panel> seen =
                    sample(group).map(node -> requireNonNull(panels.get(node))).toList();
            boolean agree = seen.stream().allMatch(seen.get(0)::isLike);
            group.forEach(node -> panels.computeIfAbsent(node, unused -> agree ? seen.get(0) : read(node, reader)));
        }
        reader.send();
        Set.copyOf(panels.values()).forEach(Panel::label);
        return panels;
    }

    private static Stream<Node> sample(List<Node> group) {
        return IntStream.range(0, SAMPLE)
                .map(i -> i * group.size() / SAMPLE)
                .distinct()
                .mapToObj(group::get);
    }

    private static boolean isPart(Node node) {
        return node.ports().size() <= ONE_CABLE && node.ports().size() < node.portCount();
    }

    /** The model tells the lanes of a port that is not split. The chip's own numbers are sought only if it refuses the others. */
    private static Panel ofPart(Node node, RegisterReader reader) {
        Panel panel = new Panel();
        int model = node.info().getInt(NodeInfo.DEVICE_ID);
        boolean hasTwinCages = model == QUANTUM_2;
        if (model > QUANTUM_2 || node.portCount() > (hasTwinCages ? 65 : 41)) {
            panel.seek(node, reader);
        } else {
            node.ports()
                    .forEach(port -> panel.lanes.put(
                            port.number(), LaneMap.of(hasTwinCages && port.number() % 2 == 0 ? 4 : 0, 4)));
            Port first = node.ports().get(0);
            reader.ask(
                    first,
                    LinkStatus.REGISTER,
                    LinkStatus.REGISTER.atPort(first.number()),
                    any -> {},
                    status -> panel.seek(node, reader));
        }
        return panel;
    }

    private static Panel read(Node node, RegisterReader reader) {
        Panel panel = new Panel();
        panel.seek(node, reader);
        return panel;
    }

    private void seek(Node node, RegisterReader reader) {
        Port agent = Chips.agent(node).orElseThrow();

        IntStream.rangeClosed(1, PortNumber.LAST_LOCAL_PORT)
                .forEach(local ->
                        reader.ask(agent, PortNumber.REGISTER, PortNumber.REGISTER.atLocalPort(local), answer -> {
                            int port = answer.getInt(PortNumber.IB_PORT);
                            if (port >= 1 && port <= node.portCount() && (!isPart(node) || node.port(port) != null)) {
                                readPort(agent, port, local, reader);
                            }
                        }));
    }

    /** A number of the chip's that has no lanes now may name a port too, so only one with lanes counts. */
    private void readPort(Port agent, int port, int local, RegisterReader reader) {
        localPorts.putIfAbsent(port, local);
        reader.ask(agent, LaneMap.REGISTER, LaneMap.REGISTER.atLocalPort(local), answer -> {
            if (new LaneMap(answer).width() > 0) {
                localPorts.put(port, local);
                lanes.put(port, new LaneMap(answer));
                reader.ask(
                        agent,
                        PanelLabel.REGISTER,
                        PanelLabel.REGISTER.atLocalPort(local),
                        place -> places.put(port, new PanelLabel(place)));
            }
        });
    }

    private boolean isLike(Panel other) {
        return localPorts.equals(other.localPorts) && lanes.equals(other.lanes) && places.equals(other.places);
    }

    /** Where ports share a cage and the firmware names no halves, they are counted in order. */
    private void label() {
        places.values().removeIf(place -> place.cage() == 0);
        places.forEach((port, place) -> {
            List<Integer> sharing = places.entrySet().stream()
                    .filter(each -> each.getValue().cage() == place.cage())
                    .map(Map.Entry::getKey)
                    .toList();
            labels.put(
                    port, place + (place.namesPart() || sharing.size() == 1 ? "" : "/" + (sharing.indexOf(port) + 1)));
        });
    }

    Optional<Integer> localPort(int port) {
        return Optional.ofNullable(localPorts.get(port));
    }

    Optional<LaneMap> lanes(int port) {
        return Optional.ofNullable(lanes.get(port));
    }

    /** Empty text if the switch does not tell. */
    String label(int port) {
        return labels.getOrDefault(port, "");
    }
}
