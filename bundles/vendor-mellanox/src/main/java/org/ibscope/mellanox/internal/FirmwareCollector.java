package org.ibscope.mellanox.internal;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads firmware versions. Other makers' devices ignore the question, so silence is no gap. */
@Component
public final class FirmwareCollector implements Collector {
    static final String NAME = "firmware";
    static final Quantity FIRMWARE = Quantity.text("firmware", "The firmware release that a device runs.")
            .withLabels("device", "board");

    /**
     * What a snapshot's file keeps.
     *
     * @param byNode each whole answer
     * @param unsupported the nodes that refused, or whose whole model ignores the question
     */
    private record Firmware(Map<Guid, Data<GeneralInfo>> byNode, Set<Guid> unsupported) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Quantity> quantities() {
        return List.of(FIRMWARE);
    }

    @Override
    public boolean sendsSmps() {
        return false;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        Map<Guid, Data<GeneralInfo>> answers = new HashMap<>();
        PortReader reader = context.reader(snapshot.fabric());
        Set<Integer> sharedLids = new LidOwners(snapshot.fabric()).shared().keySet();
        snapshot.fabric()
                .nodes()
                .forEach(node -> agent(node, sharedLids)
                        .ifPresent(port -> reader.askIfSupported(
                                port, GeneralInfo.LAYOUT, 0, info -> answers.put(node.guid(), info))));
        reader.finish();
        Set<Guid> unsupported = snapshot.fabric().nodes().stream()
                .filter(node -> reader.lacks(node, GeneralInfo.LAYOUT))
                .map(Node::guid)
                .collect(Collectors.toSet());
        return answers.isEmpty() ? snapshot : add(snapshot, answers, unsupported);
    }

    /** The port whose LID reaches a node, and no other. */
    static Optional<Port> agent(Node node, Set<Integer> sharedLids) {
        return node.endPorts().stream()
                .filter(port -> (node.isSwitch() || port.isActive())
                        && port.lid().isUnicast()
                        && !sharedLids.contains(port.lid().value()))
                .findFirst();
    }

    /** The nodes that are known to tell no firmware. Where a file does not name them, they are those of a model that never told it. */
    static Set<Guid> unsupported(Snapshot snapshot) {
        return snapshot.get(Firmware.class)
                .map(Firmware::unsupported)
                .orElseGet(() -> ofSilentModels(
                        snapshot.fabric(), answered(snapshot.measurements().of(FIRMWARE))));
    }

    static Set<Guid> answered(List<Measurement> firmware) {
        return firmware.stream().map(value -> value.port().node()).collect(Collectors.toSet());
    }

    static Set<Guid> ofSilentModels(Fabric fabric, Set<Guid> answered) {
        return fabric.nodes().stream()
                .collect(Collectors.groupingBy(
                        node -> List.of(
                                node.info().get(NodeInfo.VENDOR_ID), node.info().get(NodeInfo.DEVICE_ID)),
                        Collectors.mapping(Node::guid, Collectors.toList())))
                .values()
                .stream()
                .filter(model -> model.stream().noneMatch(answered::contains))
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }

    private static Snapshot add(Snapshot snapshot, Map<Guid, Data<GeneralInfo>> answers, Set<Guid> unsupported) {
        return snapshot.with(Firmware.class, new Firmware(Map.copyOf(answers), unsupported))
                .withMeasurements(answers.entrySet().stream()
                        .map(answer -> measurement(answer.getKey(), answer.getValue()))
                        .toList());
    }

    static Measurement measurement(Guid node, Data<GeneralInfo> info) {
        return FIRMWARE.at(
                new PortId(node, 0),
                GeneralInfo.release(GeneralInfo.firmware(info)),
                "0x" + HexFormat.of().toHexDigits((short) info.getInt(GeneralInfo.DEVICE)),
                info.text(GeneralInfo.BOARD));
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Firmware.class).map(firmware -> {
            Json nodes = Json.object();
            new TreeMap<>(firmware.byNode)
                    .forEach((guid, info) ->
                            nodes.put(guid.toString(), HexFormat.of().formatHex(info.bytes())));
            return Json.object()
                    .put("generalInfo", nodes)
                    .put("unsupported", firmware.unsupported.stream().sorted());
        });
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        Map<Guid, Data<GeneralInfo>> answers = decode(saved);
        return add(
                snapshot,
                answers,
                saved.get("unsupported")
                        .optional()
                        .map(guids -> guids.items()
                                .map(guid -> guid.text(Guid::parse))
                                .collect(Collectors.toSet()))
                        .orElseGet(() -> ofSilentModels(snapshot.fabric(), answers.keySet())));
    }

    static Map<Guid, Data<GeneralInfo>> decode(JsonInput saved) {
        JsonInput nodes = saved.get("generalInfo");
        Map<Guid, Data<GeneralInfo>> answers = new HashMap<>();
        nodes.names()
                .forEach(guid -> answers.put(
                        nodes.here(() -> Guid.parse(guid)), Saved.data(nodes.get(guid), GeneralInfo.LAYOUT)));
        return answers;
    }
}
