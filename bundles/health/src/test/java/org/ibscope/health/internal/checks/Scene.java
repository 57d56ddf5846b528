package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.smp.PortInfo;

/** A scanned fabric whose PortInfo a test may change. Switches' names begin with s. */
final class Scene {
    private final Map<String, Map<Integer, Data.Builder<PortInfo>>> nodes = new LinkedHashMap<>();
    private final List<List<PortId>> cables = new ArrayList<>();

    /** Takes cables such as {@code s1:2-h1:1}. GUIDs and LIDs count up from 1 in the order of mention. */
    Scene(String text) {
        Stream.of(text.split(" "))
                .forEach(cable ->
                        cables.add(Stream.of(cable.split("-")).map(this::id).toList()));
    }

    PortId id(String port) {
        String name = port.substring(0, port.indexOf(':'));
        int number = Integer.parseInt(port.substring(name.length() + 1));
        Map<Integer, Data.Builder<PortInfo>> ports = nodes.computeIfAbsent(name, unused -> new HashMap<>());
        int guid = List.copyOf(nodes.keySet()).indexOf(name) + 1;
        (name.startsWith("s") ? IntStream.of(0, number) : IntStream.of(number))
                .forEach(each -> ports.putIfAbsent(
                        each,
                        PortInfo.LAYOUT
                                .builder()
                                .set(PortInfo.LID, guid * 4L)
                                .set(PortInfo.STATE, PortInfo.ACTIVE)
                                .set(PortInfo.PHYSICAL_STATE, PortInfo.LINK_UP)
                                .set(PortInfo.NEIGHBOR_MTU, 5)
                                .set(PortInfo.OPERATIONAL_VLS, 4)));
        return new PortId(new Guid(guid), number);
    }

    Scene set(String port, Field<PortInfo> field, long value) {
        int number = id(port).port();
        nodes.get(port.substring(0, port.indexOf(':'))).get(number).set(field, value);
        return this;
    }

    Snapshot snapshot() {
        FabricBuilder fabric = new FabricBuilder();
        List<String> names = List.copyOf(nodes.keySet());
        nodes.forEach((name, ports) -> {
            FabricBuilder.NodeBuilder node = fabric.node(
                            new Guid(names.indexOf(name) + 1), name.startsWith("s") ? NodeType.SWITCH : NodeType.CA, 8)
                    .description(name.replace("'", ""));
            ports.forEach((number, info) -> node.port(number).info(info.build()));
        });
        cables.forEach(ends -> fabric.connect(ends.get(0), ends.get(1)));
        return Snapshot.of(fabric.build());
    }

    /** What a check would come to, but for the gaps that the runner adds. */
    static Status status(Check check, Snapshot snapshot) {
        return check.reasonToSkip(snapshot).isPresent()
                ? Status.SKIPPED
                : Status.of(
                        check.run(snapshot).stream().anyMatch(finding -> finding.severity() != Severity.INFO),
                        check.coverage(snapshot),
                        false);
    }

    /** Each finding as its severity and message, or the reason to skip. */
    static List<String> judge(Check check, Snapshot snapshot) {
        return check.reasonToSkip(snapshot)
                .map(reason -> List.of("skipped: " + reason))
                .orElseGet(() -> check.run(snapshot).stream()
                        .map(finding -> finding.severity() + " " + finding.message())
                        .toList());
    }
}
