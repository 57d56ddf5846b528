package org.ibscope.mellanox.internal;

import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Reads firmware versions. The question is optional, and other makers' devices ignore it. So a few nodes of each model
 * are asked first, briefly, and only a model that answers is asked in full.
 */
@Component
public final class FirmwareCollector implements Collector {
    private static final int SAMPLE = 4, TIMEOUT_MILLIS = 200;

    /** Each answer, by node. */
    record Firmware(Map<Guid, Data<GeneralInfo>> byNode) {}

    private final MadService mad;
    private final int timeoutMillis;

    @Activate
    public FirmwareCollector(@Reference MadService mad, BundleContext context) {
        this.mad = mad;
        String configured = context.getProperty("ibscope.timeout");
        timeoutMillis = configured == null ? TIMEOUT_MILLIS : Integer.parseInt(configured);
    }

    @Override
    public String name() {
        return "firmware";
    }

    @Override
    public Set<String> serves() {
        return Set.of(FirmwareCheck.ID);
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        LidOwners lids = new LidOwners(snapshot.fabric());
        Collection<List<Port>> models = snapshot.fabric().nodes().stream()
                .flatMap(node -> node.ports().stream()
                        .filter(port -> port.isActive()
                                && port.lid().isUnicast()
                                && !lids.shared().containsKey(port.lid().value()))
                        .limit(1))
                .collect(Collectors.groupingBy(port -> List.of(
                        port.node().info().get(NodeInfo.VENDOR_ID),
                        port.node().info().get(NodeInfo.DEVICE_ID))))
                .values();
        Map<Guid, Data<GeneralInfo>> answers = new HashMap<>();
        SessionOptions options = context.session().options();
        try (MadSession session =
                mad.open(options.timeoutMillis() > 0 ? options : options.withTimeoutMillis(timeoutMillis))) {
            ask(
                    session,
                    models.stream()
                            .flatMap(ports -> IntStream.range(0, SAMPLE)
                                    .map(i -> i * ports.size() / SAMPLE)
                                    .distinct()
                                    .mapToObj(ports::get)),
                    1,
                    answers);
            Predicate<Port> answered = port -> answers.containsKey(port.node().guid());
            ask(
                    session,
                    models.stream()
                            .filter(ports -> ports.stream().anyMatch(answered))
                            .flatMap(List::stream)
                            .filter(answered.negate()),
                    2,
                    answers);
        }
        return answers.isEmpty() ? snapshot : snapshot.with(Firmware.class, new Firmware(Map.copyOf(answers)));
    }

    private static void ask(MadSession session, Stream<Port> ports, int tries, Map<Guid, Data<GeneralInfo>> answers) {
        try (Batch batch = session.batch()) {
            ports.forEach(port -> batch.submit(
                    Request.get(Address.of(port.lid()), GeneralInfo.LAYOUT, 0).tries(tries), reply -> {
                        if (reply.ok()) {
                            answers.put(port.node().guid(), reply.data());
                        }
                    }));
            batch.drain();
        }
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
        JsonInput nodes = saved.get("generalInfo");
        Map<Guid, Data<GeneralInfo>> answers = new HashMap<>();
        nodes.names()
                .forEach(guid -> answers.put(
                        nodes.here(() -> Guid.parse(guid)), Saved.data(nodes.get(guid), GeneralInfo.LAYOUT)));
        return snapshot.with(Firmware.class, new Firmware(answers));
    }
}
