package org.ibscope.mellanox.internal;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Measurement;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Quantity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.ibscope.mad.layout.Data;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads firmware versions. Other makers' devices ignore the question, so silence is no gap. */
@Component
public final class FirmwareCollector implements Collector {
    static final String NAME = "firmware";
    static final Quantity FIRMWARE = Quantity.text("firmware", "The firmware release that a device runs.")
            .withLabels("device", "board");

    /** Each whole answer, which a snapshot's file keeps. */
    private record Firmware(Map<Guid, Data<GeneralInfo>> byNode) {}

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Quantity> quantities() {
        return List.of(FIRMWARE);
    }

    @Override
    public Set<String> serves() {
        return Set.of(FirmwareCheck.ID);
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
        LidOwners lids = new LidOwners(snapshot.fabric());
        Map<Guid, Data<GeneralInfo>> answers = new HashMap<>();
        PortReader reader = context.reader(snapshot.fabric());
        snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream()
                        .filter(port -> port.isActive()
                                && port.lid().isUnicast()
                                && !lids.shared().containsKey(port.lid().value()))
                        .limit(1))
                .forEach(port -> reader.askIfSupported(
                        port,
                        GeneralInfo.LAYOUT,
                        0,
                        info -> answers.put(port.node().guid(), info)));
        reader.finish();
        return answers.isEmpty() ? snapshot : add(snapshot, answers);
    }

    private static Snapshot add(Snapshot snapshot, Map<Guid, Data<GeneralInfo>> answers) {
        return snapshot.with(Firmware.class, new Firmware(Map.copyOf(answers)))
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
            return Json.object().put("generalInfo", nodes);
        });
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        return add(snapshot, decode(saved));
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
