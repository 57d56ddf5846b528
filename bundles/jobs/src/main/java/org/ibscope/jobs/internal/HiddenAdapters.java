package org.ibscope.jobs.internal;

import static java.util.Objects.requireNonNull;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.mad.Guid;

/** Finds the silent links behind which a job's hosts, or some of their adapters, may be. */
final class HiddenAdapters {
    private HiddenAdapters() {}

    /** The ports that lead to them, with their planes merged. */
    static Set<PortId> find(MatchedHosts hosts, Fabric fabric, Tiers tiers) {
        if (fabric.complete()) {
            return Set.of();
        }
        Planes planes = Planes.of(fabric);
        Map<String, List<Node>> byHost = MatchedHosts.byHost(planes.merged());
        Map<String, IntSummaryStatistics> usual = byHost.entrySet().stream()
                .collect(Collectors.groupingBy(
                        host -> family(host.getKey()),
                        Collectors.summarizingInt(host -> host.getValue().size())));
        // Where all hosts of a kind have equally many adapters, all may have lost one.
        boolean mayLackLeaf = hosts.job().names().stream()
                .map(MatchedHosts::key)
                .filter(byHost::containsKey)
                .anyMatch(host -> {
                    int own = requireNonNull(byHost.get(host)).size();
                    IntSummaryStatistics peers = requireNonNull(usual.get(family(host)));
                    return own < peers.getMax() || (own > 1 && own == peers.getMin());
                });
        boolean mayBeAnywhere = hosts.absent().stream().anyMatch(absent -> !absent.isLocated());
        Set<Guid> ownLeaves =
                hosts.adapters().size() == Set.copyOf(hosts.adapters().values()).size() && !mayLackLeaf
                        ? Set.of()
                        : hosts.ports().stream()
                                .map(port -> requireNonNull(port.peer()).node().guid())
                                .collect(Collectors.toSet());
        return fabric.gaps().stream()
                .filter(gap -> mayBeAnywhere || gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                .flatMap(gap -> gap.ports().stream())
                .map(planes::whole)
                .filter(port -> mayBeAnywhere
                        || ownLeaves.contains(port.node())
                        || (mayLackLeaf
                                && Optional.ofNullable(planes.merged().node(port.node()))
                                        .filter(node -> tiers.tier(node) > 0)
                                        .isPresent()))
                .collect(Collectors.toSet());
    }

    private static String family(String host) {
        return HostKinds.family(new HostName(host, ""));
    }
}
