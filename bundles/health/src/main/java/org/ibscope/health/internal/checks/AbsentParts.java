package org.ibscope.health.internal.checks;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.FarEnd;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.mad.Guid;

/** The parts of a fabric that serve has seen and the latest scan has not: switches that hang together, with what is behind them. */
final class AbsentParts {
    /**
     * One such part.
     *
     * @param switches their names, those at the border first
     * @param behind the names of the other nodes behind them
     * @param border its cables to what the scan did see
     */
    record Part(List<String> switches, List<String> behind, List<CableHistory.Absent> border) {}

    private AbsentParts() {}

    static List<Part> of(CableHistory history, Fabric fabric) {
        Map<Guid, List<CableHistory.Absent>> cablesOf = new LinkedHashMap<>();
        history.absent()
                .forEach(cable -> cable.ends().stream()
                        .filter(end -> end.isSwitch() && fabric.node(end.id().node()) == null)
                        .forEach(end -> cablesOf.computeIfAbsent(end.id().node(), unused -> new ArrayList<>())
                                .add(cable)));
        List<Part> parts = new ArrayList<>();
        while (!cablesOf.isEmpty()) {
            Map<Guid, String> behind = new LinkedHashMap<>();
            Map<Guid, String> switches = new LinkedHashMap<>();
            Set<CableHistory.Absent> border = new LinkedHashSet<>();
            for (Deque<Guid> queue = new ArrayDeque<>(
                            List.of(cablesOf.keySet().iterator().next()));
                    !queue.isEmpty(); ) {
                for (CableHistory.Absent cable :
                        Objects.requireNonNullElse(cablesOf.remove(queue.remove()), List.<CableHistory.Absent>of())) {
                    for (CableHistory.End end : cable.ends()) {
                        Guid node = end.id().node();
                        if (fabric.node(node) != null) {
                            border.add(cable);
                        } else if (!end.isSwitch()) {
                            behind.put(node, end.name());
                        } else if (switches.put(node, end.name()) == null) {
                            queue.add(node);
                        }
                    }
                }
            }
            Set<Guid> atBorder = border.stream()
                    .flatMap(cable -> cable.ends().stream())
                    .map(end -> end.id().node())
                    .collect(Collectors.toSet());
            parts.add(new Part(
                    switches.entrySet().stream()
                            .sorted(Comparator.comparing(
                                            (Map.Entry<Guid, String> each) -> !atBorder.contains(each.getKey()))
                                    .thenComparing(Map.Entry::getValue))
                            .map(Map.Entry::getValue)
                            .toList(),
                    List.copyOf(behind.values()),
                    List.copyOf(border)));
        }
        return parts;
    }

    /** Sentences about the hosts whose adapters are behind some parts, each beginning with a full stop. */
    static String hostsBehind(List<Part> parts, Fabric fabric) {
        Set<String> inSight = fabric.nodes().stream()
                .flatMap(node -> HostName.of(node).stream())
                .map(HostName::host)
                .collect(Collectors.toSet());
        Map<Boolean, Set<String>> byHasOthers = parts.stream()
                .flatMap(part -> part.behind.stream())
                .flatMap(name -> HostName.parse(name).stream())
                .map(HostName::host)
                .collect(Collectors.partitioningBy(inSight::contains, Collectors.toSet()));
        return hosts(". Cut off: ", byHasOthers.getOrDefault(false, Set.of()))
                + hosts(". Left with their other adapters: ", byHasOthers.getOrDefault(true, Set.of()));
    }

    private static String hosts(String lead, Set<String> names) {
        return names.isEmpty()
                ? ""
                : lead + HostList.compress(names.stream().sorted(HostList.ORDER).toList());
    }

    /** A finding at both ends of some cables, which knows the names of the ends that are out of sight. */
    static Finding finding(Severity severity, Wording wording, String advice, List<CableHistory.Absent> cables) {
        Map<PortId, FarEnd> farEnds = new HashMap<>();
        cables.forEach(cable -> farEnds.putAll(cable.farEnds()));
        return new Finding(
                        severity,
                        wording,
                        advice,
                        cables.stream()
                                .flatMap(cable -> cable.ends().stream())
                                .map(CableHistory.End::id)
                                .toList())
                .expecting(farEnds);
    }
}
