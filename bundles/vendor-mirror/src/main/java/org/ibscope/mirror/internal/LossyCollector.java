package org.ibscope.mirror.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.transport.MadHeader;
import org.ibscope.mirror.Lossy;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.MirrorSwitch;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads which lanes are lossy on the switches that can mirror, and by which port each mirror's copies leave. */
@Component
public final class LossyCollector implements Collector {
    static final String NAME = "lossy lanes";

    /** Another collector's name, and its quantity's id. It tells which switches may be asked. */
    static final String FIRMWARE = "firmware";

    /**
     * What was read.
     *
     * @param lanes for each port that has lossy lanes, a bit for each
     * @param lossless the ports that have none, or whose firmware cannot make one
     * @param mirrorExits the ports by which copies leave
     */
    record LossyLanes(Map<PortId, Integer> lanes, Set<PortId> lossless, Set<PortId> mirrorExits) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Set<String> after() {
        return Set.of(FIRMWARE);
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(Duration.ofMinutes(5));
    }

    /** Those that said that they are the device which can mirror. */
    static List<Node> mirroringSwitches(Snapshot snapshot) {
        return snapshot.measurements().of(FIRMWARE).stream()
                .filter(value -> value.labels().contains(Firmware.MIRRORING_LABEL))
                .flatMap(value ->
                        Stream.ofNullable(snapshot.fabric().node(value.port().node())))
                .filter(Node::isSwitch)
                .toList();
    }

    static Stream<Port> mirroringPorts(Node node) {
        return node.ports().stream().filter(port -> port.number() <= MirrorPorts.MAX_PORT);
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        List<Node> switches = mirroringSwitches(snapshot);

        if (switches.isEmpty()) {
            return snapshot;
        }
        Map<PortId, Integer> lanes = new TreeMap<>();
        Set<PortId> lossless = new TreeSet<>();
        Set<PortId> exits = new TreeSet<>();
        PortReader reader = context.reader(snapshot.fabric());
        for (Port port :
                switches.stream().flatMap(LossyCollector::mirroringPorts).toList()) {
            // Firmware before 7.4.0 refuses.
            reader.ask(
                    port,
                    Lossy.LAYOUT.builder().build(),
                    port.number(),
                    state -> {
                        int mask = state.getInt(Lossy.IGNORE_BUFFER) | state.getInt(Lossy.IGNORE_CREDIT);
                        if (mask != 0) {
                            lanes.put(port.id(), mask);
                        } else {
                            lossless.add(port.id());
                        }
                    },
                    status -> {
                        boolean isRefusal = (status & MadHeader.BUSY) == 0;
                        if (isRefusal) {
                            lossless.add(port.id());
                        }
                        return isRefusal;
                    });
        }
        List<Gap> gaps = new ArrayList<>(reader.finish("whether its lanes are lossy"));
        for (Node node : switches) {
            if (node.ports().stream().anyMatch(port -> lanes.containsKey(port.id()))) {
                MirrorSwitch device = new MirrorPlanner(
                        context.session(), node.endPorts().get(0).lid(), node.portCount());
                try {
                    device.destination().ifPresent(sink -> exits.add(new PortId(node.guid(), device.outPort(sink))));
                } catch (InputException e) {
                    context.note(node + " has a mirror that leads nowhere: " + e.getMessage());
                }
            }
        }
        return snapshot.with(LossyLanes.class, new LossyLanes(lanes, lossless, exits))
                .withGaps(gaps);
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(LossyLanes.class)
                .map(read -> Json.object()
                        .put(
                                "ports",
                                read.lanes.entrySet().stream()
                                        .map(each -> Saved.port(each.getKey()).put("lanes", each.getValue())))
                        .put("lossless", read.lossless.stream().map(Saved::port))
                        .put("mirrorExits", read.mirrorExits.stream().map(Saved::port)));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        Map<PortId, Integer> lanes = new TreeMap<>();
        saved.get("ports")
                .items()
                .forEach(port -> lanes.put(Saved.portId(port), port.get("lanes").number(0xffff)));
        // A file that does not list them has a gap for each port that was not read.
        Set<PortId> lossless = saved.get("lossless")
                .optional()
                .map(ports -> ports.items().map(Saved::portId))
                .orElseGet(() -> snapshot.fabric().nodes(NodeType.SWITCH).stream()
                        .flatMap(LossyCollector::mirroringPorts)
                        .map(Port::id))
                .collect(Collectors.toCollection(TreeSet::new));
        return snapshot.with(
                LossyLanes.class,
                new LossyLanes(
                        lanes,
                        lossless,
                        saved.get("mirrorExits").items().map(Saved::portId).collect(Collectors.toSet())));
    }
}
