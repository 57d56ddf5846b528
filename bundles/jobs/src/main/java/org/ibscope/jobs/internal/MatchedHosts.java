package org.ibscope.jobs.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostKinds;

/**
 * A job's hosts in a fabric whose planes are merged.
 *
 * @param adapters each with its host's name as it was asked for
 * @param absent the hosts that have no link in the fabric
 */
public record MatchedHosts(JobHosts job, Map<Node, String> adapters, List<AbsentHosts> absent) {
    /**
     * @param memory is asked only if a host is not found
     * @throws InputException if a name that the user typed looks wrong, or if no adapter has a host's name
     */
    static MatchedHosts find(JobHosts job, Snapshot snapshot, Supplier<List<RememberedCable>> memory) {
        Fabric scanned = snapshot.fabric();
        Fabric fabric = Planes.of(scanned).merged();
        Map<String, List<Node>> byHost = byHost(fabric);
        Map<Node, String> adapters = new LinkedHashMap<>();
        List<String> missing = new ArrayList<>();
        for (String wanted : job.names()) {
            List<Node> alike = byHost.getOrDefault(key(wanted), List.of());
            // Two domains may each have a host of this name.
            List<Node> exact = alike.stream()
                    .filter(node -> !wanted.contains(".")
                            || !name(node).host().contains(".")
                            || name(node).host().equalsIgnoreCase(wanted))
                    .toList();
            List<Node> found = exact.isEmpty() ? alike : exact;
            found.forEach(node -> adapters.putIfAbsent(node, wanted));
            if (found.stream().noneMatch(node -> mayHaveCable(node, scanned))) {
                missing.add(wanted);
            }
        }
        if (missing.isEmpty()) {
            return new MatchedHosts(job, adapters, List.of());
        }
        RememberedPlaces remembered = new RememberedPlaces(memory.get(), scanned);
        missing.forEach(host -> remembered.nameless(host).forEach(node -> adapters.putIfAbsent(node, host)));
        missing.removeIf(host -> !remembered.nameless(host).isEmpty());
        boolean mayBeElsewhere = snapshot.get(OtherSubnets.class)
                .filter(others -> others.leaveOut(scanned))
                .isPresent();
        if (job.id() == null || byHost.isEmpty()) {
            TypingErrors.refuse(
                    missing.stream()
                            .filter(host -> remembered.cables(host).isEmpty())
                            .toList(),
                    byHost.keySet(),
                    !adapters.isEmpty() || !scanned.complete(),
                    mayBeElsewhere);
        }
        return new MatchedHosts(job, adapters, AbsentHosts.byCause(missing, remembered, scanned, mayBeElsewhere));
    }

    static Map<String, List<Node>> byHost(Fabric fabric) {
        return fabric.nodes().stream()
                .filter(node -> HostName.of(node).isPresent())
                .collect(Collectors.groupingBy(node -> HostKinds.host(name(node))));
    }

    /** Equal for the spellings of one host's name. */
    static String key(String host) {
        return HostKinds.host(new HostName(host, ""));
    }

    /** An adapter is in sight without its cable if it is this host's own, or if the subnet manager lists it. A gap then says why. */
    private static boolean mayHaveCable(Node adapter, Fabric scanned) {
        return adapter.ports().stream().anyMatch(port -> port.peer() != null)
                || scanned.gaps().stream()
                        .anyMatch(gap -> gap.ports().isEmpty()
                                || gap.ports().stream()
                                        .anyMatch(port -> port.node().equals(adapter.guid())));
    }

    private static HostName name(Node adapter) {
        return HostName.of(adapter).orElseThrow();
    }

    public List<Port> ports() {
        return adapters.keySet().stream()
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() != null)
                .toList();
    }

    /** The name of the job's host that an adapter of this description would belong to. */
    public Optional<String> hostOf(String description) {
        return HostName.parse(description)
                .map(HostKinds::host)
                .flatMap(host -> job.names().stream()
                        .filter(name -> key(name).equals(host))
                        .findFirst());
    }
}
