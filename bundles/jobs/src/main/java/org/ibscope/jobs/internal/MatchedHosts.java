package org.ibscope.jobs.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.shape.HostKinds;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.fabric.shape.Spelling;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/**
 * A job's hosts in a fabric whose planes are merged.
 *
 * @param adapters each with its host's name as it was asked for
 * @param absent the names of a batch job's hosts that the fabric does not have
 */
public record MatchedHosts(JobHosts job, Map<Node, String> adapters, List<String> absent) {
    public static final String ABSENT_ADVICE =
            "Run ibstat on the host. If its adapter has another name there, --node-name-map can rename it.";

    static MatchedHosts find(JobHosts job, Fabric fabric) {
        Map<String, List<Node>> byHost = Planes.of(fabric).merged().nodes().stream()
                .filter(node -> HostName.of(node).isPresent())
                .collect(Collectors.groupingBy(node -> HostKinds.host(name(node))));
        Map<Node, String> adapters = new LinkedHashMap<>();
        List<String> absent = new ArrayList<>();
        for (String wanted : job.names()) {
            List<Node> alike = byHost.getOrDefault(HostKinds.host(new HostName(wanted, "")), List.of());
            // Two domains may each have a host of this name.
            List<Node> found = alike.stream()
                    .filter(node -> !wanted.contains(".")
                            || !name(node).host().contains(".")
                            || name(node).host().equalsIgnoreCase(wanted))
                    .toList();
            (found.isEmpty() ? alike : found).forEach(node -> adapters.putIfAbsent(node, wanted));
            if (alike.isEmpty()) {
                absent.add(wanted);
            }
        }
        if (!absent.isEmpty() && (job.id() == null || adapters.isEmpty())) {
            throw new InputException((absent.size() == 1
                            ? "no host with a link is named "
                            : absent.size() + " names match no host with a link: ")
                    + Text.quote(HostList.compress(absent))
                    + Spelling.nearest(absent.get(0), byHost.keySet())
                            .map(near -> "; the nearest" + (absent.size() == 1 ? "" : " to " + absent.get(0)) + " is "
                                    + near)
                            .orElse("; no adapter names its host, but --node-name-map can")
                    + (fabric.complete() ? "" : ". Part of the fabric could not be read"));
        }
        return new MatchedHosts(job, adapters, absent);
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
                        .filter(name -> HostKinds.host(new HostName(name, "")).equals(host))
                        .findFirst());
    }
}
