package org.ibscope.health.internal.checks;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortReader;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads the partition tables at both ends of each host's cable. With a window, and in serve, it also counts P_Key violations. */
@Component
public final class PartitionCollector implements Collector {
    private static final int BLOCK = PKeyTable.KEYS.length();

    private static final String QUICK = "first partition blocks";

    /** The subnet manager changes the tables without a sign on any link. A reading takes three SMPs for each host port. */
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    /** Asks for no more than the check needs to be sure of its findings. The tables of sound ports may then lack keys. */
    public static Snapshot quickly(Snapshot prepared) {
        return prepared.withSettings(prepared.settings().withParsed(QUICK, true));
    }

    @Override
    public String name() {
        return Partitions.COLLECTOR;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public List<Setting> options() {
        return List.of(WINDOW);
    }

    @Override
    public Optional<Duration> interval() {
        return Optional.of(INTERVAL);
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        Snapshot result = readTables(snapshot, context);
        Snapshot previous = context.previous().orElse(null);
        if (previous == null) {
            return result;
        }
        Map<PortId, Integer> earlier =
                previous.get(PKeyViolations.class).map(PKeyViolations::totals).orElse(Map.of());
        // A new scan has just read the counters.
        return earlier.isEmpty() || !previous.fabric().equals(snapshot.fabric())
                ? result.with(
                        PKeyViolations.class, PKeyViolations.between(earlier, PKeyViolations.scanned(hosts(snapshot))))
                : readViolations(result, earlier, context);
    }

    @Override
    public Snapshot collectAgain(Snapshot snapshot, Context context) {
        return readViolations(snapshot, PKeyViolations.scanned(hosts(snapshot)), context);
    }

    private static List<Port> hosts(Snapshot snapshot) {
        return snapshot.fabric().nodes().stream()
                .filter(node -> !node.isSwitch() && !node.isBuiltIn())
                .flatMap(node -> node.ports().stream())
                .filter(Port::isActive)
                .toList();
    }

    private static Snapshot readViolations(Snapshot snapshot, Map<PortId, Integer> earlier, Context context) {
        Map<PortId, Integer> totals = new HashMap<>();
        PortReader reader = context.reader(snapshot.fabric());
        // A port whose table could not be read has its gap already.
        snapshot.get(Partitions.class).stream()
                .flatMap(tables -> tables.members(snapshot.fabric()).stream())
                .forEach(port -> reader.ask(
                        port,
                        PortInfo.LAYOUT,
                        port.number(),
                        info -> totals.put(port.id(), info.getInt(PortInfo.P_KEY_VIOLATIONS))));
        List<Gap> gaps = reader.finish("the count of P_Key violations");
        return snapshot.with(PKeyViolations.class, PKeyViolations.between(earlier, totals))
                .withGaps(gaps);
    }

    private static Snapshot readTables(Snapshot snapshot, Context context) {
        List<Port> hosts = hosts(snapshot);
        Map<PortId, Set<Integer>> keys = new HashMap<>();
        Set<Port> crowded = new HashSet<>();
        PortReader reader = context.reader(snapshot.fabric());
        ObjIntConsumer<Port> read = (port, block) -> reader.ask(
                port,
                PKeyTable.LAYOUT,
                PKeyTable.modifier(port.node().isSwitch() ? port.number() : 0, block),
                table -> {
                    Set<Integer> own = keys.computeIfAbsent(port.id(), unused -> new TreeSet<>());
                    IntStream.range(0, BLOCK)
                            .map(i -> (int) table.get(PKeyTable.KEYS, i))
                            .filter(key -> (key & Partitions.DEFAULT) != 0)
                            .forEach(own::add);
                    if (table.get(PKeyTable.KEYS, BLOCK - 1) != 0) {
                        crowded.add(port);
                    }
                });
        hosts.stream().flatMap(PartitionCollector::ends).forEach(port -> read.accept(port, 0));
        reader.finish();
        // A key keeps its place when others go, so a later block may hold keys though the first has room.
        Partitions soFar = new Partitions(keys);
        boolean isQuick = snapshot.settings().parsed(QUICK, Boolean.class).isPresent();
        Set<Port> whole = new HashSet<>();
        Stream<Port> doubtful = hosts.stream()
                .filter(host -> ends(host).anyMatch(crowded::contains)
                        || PartitionsCheck.isSuspect(host, soFar)
                        || !(isQuick || isConfirmedBySwitch(host, soFar)));
        // Keys that come to light may show that other hosts lack them.
        int before;
        do {
            before = whole.size();
            Stream.concat(doubtful, LeftOutPorts.find(snapshot.fabric(), soFar).keySet().stream())
                    .filter(whole::add)
                    .flatMap(PartitionCollector::ends)
                    .forEach(port -> IntStream.range(1, (capacity(port) + BLOCK - 1) / BLOCK)
                            .forEach(block -> read.accept(port, block)));
            reader.finish();
            doubtful = Stream.empty();
        } while (whole.size() > before);
        Map<Port, String> failures = reader.finish();
        failures.keySet().forEach(port -> keys.remove(port.id()));
        Snapshot result = keys.isEmpty() ? snapshot : snapshot.with(Partitions.class, new Partitions(Map.copyOf(keys)));
        return failures.isEmpty()
                ? result
                : result.with(new Gap(
                        failures.keySet().stream().map(Port::id).sorted().toList(),
                        "the partition table could not be read ("
                                + failures.values().iterator().next() + ")",
                        "Run again with a longer --timeout, then try smpquery pkeys on one of them.",
                        snapshot.fabric().complete() ? Gap.Cause.UNREAD : Gap.Cause.OTHER_FAULT));
    }

    /** Whether a host that agrees with its switch port can use no other key: that port enforces, and its first block is all it has. */
    private static boolean isConfirmedBySwitch(Port host, Partitions soFar) {
        Port edge = host.peer();
        return edge != null
                && edge.node().isSwitch()
                && soFar.byPort().containsKey(edge.id())
                && capacity(edge) <= BLOCK
                && PartitionsCheck.enforces(edge);
    }

    /** The host's port, and the switch's if it can hold keys. */
    static Stream<Port> ends(Port host) {
        Port peer = host.peer();
        return peer != null && peer.node().isSwitch() && capacity(peer) > 0 ? Stream.of(host, peer) : Stream.of(host);
    }

    private static int capacity(Port port) {
        Data<SwitchInfo> info = port.node().switchInfo();
        return !port.node().isSwitch()
                ? port.node().info().getInt(NodeInfo.PARTITION_CAP)
                : info == null ? 0 : info.getInt(SwitchInfo.PARTITION_ENFORCE_CAP);
    }

    @Override
    public Optional<Json> save(Snapshot snapshot) {
        return snapshot.get(Partitions.class)
                .map(partitions -> Json.object()
                        .put(
                                "ports",
                                partitions.byPort().entrySet().stream()
                                        .sorted(Map.Entry.comparingByKey())
                                        .map(port -> Saved.port(port.getKey()).put("partitions", port.getValue())))
                        .put(
                                "violations",
                                snapshot.get(PKeyViolations.class).stream()
                                        .flatMap(violations -> violations.growth().entrySet().stream())
                                        .sorted(Map.Entry.comparingByKey())
                                        .map(port -> Saved.port(port.getKey()).put("growth", port.getValue()))));
    }

    @Override
    public Snapshot restore(Snapshot snapshot, JsonInput saved) {
        Map<PortId, Set<Integer>> keys = new HashMap<>();
        saved.get("ports")
                .items()
                .forEach(port -> keys.put(
                        Saved.portId(port),
                        port.get("partitions")
                                .items()
                                .map(key -> key.number(0xffff))
                                .collect(Collectors.toCollection(TreeSet::new))));
        Map<PortId, Integer> growth = new HashMap<>();
        saved.get("violations").optional().stream()
                .flatMap(JsonInput::items)
                .forEach(port ->
                        growth.put(Saved.portId(port), port.get("growth").number(0xffff)));
        return snapshot.with(Partitions.class, new Partitions(keys))
                .with(PKeyViolations.class, new PKeyViolations(Map.of(), growth));
    }
}
