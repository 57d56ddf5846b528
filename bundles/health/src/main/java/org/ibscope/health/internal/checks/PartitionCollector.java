package org.ibscope.health.internal.checks;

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
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Partitions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.osgi.service.component.annotations.Component;

/** Reads the partition tables at both ends of each host's cable. */
@Component
public final class PartitionCollector implements Collector {
    private static final int BLOCK = PKeyTable.KEYS.length();

    @Override
    public String name() {
        return Partitions.COLLECTOR;
    }

    @Override
    public boolean isIndependent() {
        return true;
    }

    @Override
    public Snapshot collect(Snapshot snapshot, Context context) {
        List<Port> hosts = snapshot.fabric().nodes().stream()
                .filter(node -> !node.isSwitch() && !node.isBuiltIn())
                .flatMap(node -> node.ports().stream())
                .filter(Port::isActive)
                .toList();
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
        // Tables fill from the start, so the first block tells all unless it is full or shows something amiss.
        Partitions first = new Partitions(keys);
        hosts.stream()
                .filter(host -> ends(host).anyMatch(crowded::contains) || PartitionsCheck.isSuspect(host, first))
                .flatMap(PartitionCollector::ends)
                .forEach(port -> IntStream.range(1, (capacity(port) + BLOCK - 1) / BLOCK)
                        .forEach(block -> read.accept(port, block)));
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
                                        .map(port -> Saved.port(port.getKey()).put("partitions", port.getValue()))));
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
        return snapshot.with(Partitions.class, new Partitions(keys));
    }
}
