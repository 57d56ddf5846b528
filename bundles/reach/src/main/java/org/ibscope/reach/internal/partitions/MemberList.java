package org.ibscope.reach.internal.partitions;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.health.Partitions;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** The members of one subnet's partitions. */
final class MemberList {
    private static final String COLUMNS = "%-16s  %-7s  %5s  %s\n";

    private final Snapshot snapshot;
    private final Partitions partitions;
    private final AdapterList names;
    private final List<Port> members;
    private final List<Port> asked;
    private final boolean isWhole;

    /** The default partition comes first. */
    private final Map<Integer, Map<Membership, List<Port>>> byNumber =
            new TreeMap<>(Comparator.comparingInt(number -> number % Partitions.DEFAULT));

    /** It has only the partitions of some adapters, or all if none is given. */
    MemberList(Snapshot snapshot, Collection<Node> adapters) {
        this.snapshot = snapshot;
        partitions = snapshot.get(Partitions.class).orElse(new Partitions(Map.of()));
        members = partitions.members(snapshot.fabric());
        isWhole = adapters.isEmpty();
        List<Port> linked = Partitions.hostPorts(snapshot.fabric()).stream()
                .filter(port -> port.peer() != null)
                .toList();
        names = new AdapterList(linked.stream()
                .filter(port -> port.isActive() || partitions.byPort().containsKey(port.id()))
                .toList());
        asked = linked.stream().filter(port -> adapters.contains(port.node())).toList();
        Set<Integer> shown = Partitions.numbers(
                asked.stream().flatMap(port -> partitions.keys(port).stream()).toList());
        for (Port port : members) {
            for (int number : Partitions.numbers(partitions.keys(port))) {
                if (isWhole || shown.contains(number)) {
                    byNumber.computeIfAbsent(number, unused -> new EnumMap<>(Membership.class))
                            .computeIfAbsent(Membership.of(partitions.keys(port), number), unused -> new ArrayList<>())
                            .add(port);
                }
            }
        }
    }

    Fabric fabric() {
        return snapshot.fabric();
    }

    /** What is missing from the list. */
    List<Gap> gaps() {
        List<Gap> gaps = new ArrayList<>(snapshot.distinctGaps());
        Set<PortId> told = gaps.stream().flatMap(gap -> gap.ports().stream()).collect(Collectors.toSet());
        List<PortId> unread = asked.stream()
                .map(Port::id)
                .filter(port -> !partitions.byPort().containsKey(port) && !told.contains(port))
                .toList();
        if (members.isEmpty()) {
            gaps.add(new Gap(
                    List.of(),
                    "no partition tables were read",
                    "They need a scan of a fabric with a subnet manager, or a file from ibscope snapshot."));
        } else if (!unread.isEmpty()) {
            gaps.add(new Gap(unread, "it is not Active, so its partition table was not read", "Run ibscope check."));
        }
        return gaps;
    }

    void print(PrintWriter out) {
        Map<Set<Integer>, List<Port>> own = asked.stream()
                .filter(port -> partitions.byPort().containsKey(port.id()))
                .collect(Collectors.groupingBy(partitions::keys, LinkedHashMap::new, Collectors.toList()));
        own.forEach((keys, ports) -> out.print(Text.printable(names.of(ports) + ": " + places(keys)) + "\n"));
        if (!byNumber.isEmpty()) {
            out.print((own.isEmpty() ? "" : "\n") + COLUMNS.formatted("PARTITION", "MEMBER", "PORTS", "HOSTS"));
        }
        byNumber.forEach((number, kinds) -> kinds.forEach((kind, ports) -> out.print(COLUMNS.formatted(
                Partitions.name(number) + (number == Partitions.DEFAULT ? " (default)" : ""),
                kind,
                ports.size(),
                Text.printable(names.of(ports))))));
        List<Port> outside = outside();
        if (!outside.isEmpty()) {
            out.print(Text.printable("In no partition: " + names.of(outside)) + "\n");
        }
    }

    private List<Port> outside() {
        return members.stream()
                .filter(port -> isWhole && partitions.keys(port).isEmpty())
                .toList();
    }

    private static String places(Set<Integer> keys) {
        return keys.isEmpty()
                ? "in no partition"
                : Partitions.numbers(keys).stream()
                        .map(number -> Membership.of(keys, number) + " in " + Partitions.name(number))
                        .collect(Collectors.joining(", "));
    }

    /** {@code subnet} is empty for a file. */
    Stream<Json> json(String subnet) {
        return byNumber.entrySet().stream()
                .map(partition -> Json.object()
                        .put("subnet", subnet.isEmpty() ? null : subnet)
                        .put("key", Partitions.name(partition.getKey()))
                        .put("full", json(partition.getValue().getOrDefault(Membership.FULL, List.of())))
                        .put("limited", json(partition.getValue().getOrDefault(Membership.LIMITED, List.of()))));
    }

    private Json json(List<Port> ports) {
        return Json.object()
                .put("hosts", names.of(ports))
                .put("ports", ports.stream().map(port -> fabric().json(port.id())));
    }
}
