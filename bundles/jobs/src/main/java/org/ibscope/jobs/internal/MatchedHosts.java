package org.ibscope.jobs.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.mad.Guid;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/**
 * A job's hosts in a fabric whose planes are merged.
 *
 * @param adapters each with its host's name as it was asked for
 * @param absent the hosts that have no link in the fabric
 */
public record MatchedHosts(JobHosts job, Map<Node, String> adapters, List<AbsentHosts> absent) {
    /** The number of unicast LIDs. */
    private static final int MOST_IN_SUBNET = 0xbfff;

    /**
     * @param memory is asked only if a host is not found
     * @throws InputException if a name that the user typed looks wrong, or if no adapter has a host's name
     */
    static MatchedHosts find(JobHosts asked, Snapshot snapshot, Supplier<List<RememberedCable>> memory) {
        Fabric scanned = snapshot.fabric();
        Fabric fabric = Planes.of(scanned).merged();
        Map<String, List<Node>> byHost = byHost(fabric);
        Map<Node, String> adapters = new LinkedHashMap<>();
        List<String> missing = new ArrayList<>();
        List<String> names = new ArrayList<>();
        PortIndex index = asked.names().stream().anyMatch(MatchedHosts::isAddress) ? new PortIndex(scanned) : null;
        List<RememberedCable> cables = null;
        for (String text : asked.names()) {
            List<Node> found = index != null && isAddress(text) ? addressed(text, index, scanned) : List.of();
            String wanted = found.stream()
                    .findFirst()
                    .flatMap(HostName::of)
                    .map(MatchedHosts::spelled)
                    .orElse(text);
            if (index != null && found.isEmpty() && isAddress(text)) {
                cables = cables == null ? memory.get() : cables;
                wanted = rememberedName(text, cables, index).orElse(text);
            }
            AskedName name = AskedName.of(wanted);
            if (found.isEmpty()) {
                found = named(name, byHost.getOrDefault(name.key(), List.of()));
            }
            names.add(wanted);
            found.forEach(node -> adapters.putIfAbsent(node, name.host()));
            if (found.stream().noneMatch(node -> mayHaveCable(node, scanned))) {
                missing.add(wanted);
            }
            if (missing.size() > MOST_IN_SUBNET) {
                throw new InputException("more names match no host than a subnet can hold, from "
                        + Text.quote(missing.get(0)) + " on. Check the list's ranges");
            }
        }
        JobHosts job = new JobHosts(names.stream().distinct().toList(), asked.id(), asked.time(), asked.doubt());
        if (missing.isEmpty()) {
            return new MatchedHosts(job, adapters, List.of());
        }
        RememberedPlaces remembered = new RememberedPlaces(cables == null ? memory.get() : cables, scanned);
        missing.forEach(host -> remembered
                .nameless(host)
                .forEach(node -> adapters.putIfAbsent(node, AskedName.of(host).host())));
        missing.removeIf(host -> !remembered.nameless(host).isEmpty());
        boolean mayBeElsewhere = snapshot.get(OtherSubnets.class)
                .filter(others -> others.leaveOut(scanned))
                .isPresent();
        if (job.id() == null || byHost.isEmpty()) {
            List<String> unknown = missing.stream()
                    .filter(host -> !isAddress(host) && remembered.cables(host).isEmpty())
                    .toList();
            TypingErrors.refuseAdapters(unknown, fabric, mayBeElsewhere);
            TypingErrors.refuse(
                    unknown.stream()
                            .map(name -> AskedName.of(name).host())
                            .distinct()
                            .toList(),
                    byHost.keySet(),
                    !adapters.isEmpty() || !scanned.complete(),
                    mayBeElsewhere);
        }
        return new MatchedHosts(job, adapters, AbsentHosts.byCause(missing, remembered, scanned, mayBeElsewhere));
    }

    private static String spelled(HostName name) {
        return name.host() + (name.adapter().isEmpty() ? "" : ":" + name.adapter());
    }

    /** Empty if another adapter has that name now. An older adapter's port has its node's GUID plus its number. */
    private static Optional<String> rememberedName(String address, List<RememberedCable> cables, PortIndex now) {
        Guid guid = PortIndex.guid(address).orElseThrow();
        return cables.stream()
                .flatMap(RememberedCable::bothWays)
                .map(RememberedCable::near)
                .filter(end -> !end.isSwitch()
                        && (guid.equals(end.guid()) || new Guid(guid.value() - end.port()).equals(end.guid())))
                .sorted(Comparator.comparing(end -> !guid.equals(end.guid())))
                .flatMap(end -> HostName.parse(end.name()).stream())
                .findFirst()
                .map(MatchedHosts::spelled)
                .filter(name -> now.nodes(name).isEmpty());
    }

    private static boolean isAddress(String name) {
        return PortIndex.guid(name).isPresent();
    }

    private static List<Node> addressed(String address, PortIndex index, Fabric scanned) {
        Planes planes = Planes.of(scanned);
        List<Node> found = index.nodes(address).stream()
                .flatMap(node -> Stream.ofNullable(planes.merged()
                        .node(planes.whole(new PortId(node.guid(), 1)).node())))
                .toList();
        if (!found.stream().allMatch(HostName::isHost)) {
            throw new InputException(Text.quote(address) + " is " + found.get(0) + ", which is not a host's adapter");
        }
        return found;
    }

    private static List<Node> named(AskedName wanted, List<Node> alike) {
        // Two domains may each have a host of this name.
        List<Node> exact = alike.stream()
                .filter(node -> !wanted.host().contains(".")
                        || !name(node).host().contains(".")
                        || name(node).host().equalsIgnoreCase(wanted.host()))
                .toList();
        return (exact.isEmpty() ? alike : exact)
                .stream().filter(node -> wanted.allows(name(node))).toList();
    }

    /** How many hosts the names belong to. */
    public int count() {
        return (int) job.names().stream()
                .map(name -> AskedName.of(name).host())
                .distinct()
                .count();
    }

    static Map<String, List<Node>> byHost(Fabric fabric) {
        return fabric.nodes().stream()
                .filter(node -> HostName.of(node).isPresent())
                .collect(Collectors.groupingBy(node -> HostKinds.host(name(node))));
    }

    /** Equal for the spellings of one host's name. */
    static String key(String host) {
        return AskedName.of(host).key();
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
                .flatMap(own -> job.names().stream()
                        .map(AskedName::of)
                        .filter(name -> name.includes(own))
                        .map(AskedName::host)
                        .findFirst());
    }
}
