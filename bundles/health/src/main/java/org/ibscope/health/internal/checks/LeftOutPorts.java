package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.Tiers;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.health.Partitions;

/** Finds the ports that lack a partition which nearly all like ports have. */
final class LeftOutPorts {
    /** Ports are few if the others are at least this many times as many. */
    private static final int MAJORITY = 3;

    private static final int FULL_DEFAULT = Partitions.DEFAULT | Partitions.FULL;

    private final Partitions partitions;
    private final Set<String> managers;
    private final Map<Port, Set<Integer>> lacking = new LinkedHashMap<>();

    private LeftOutPorts(Partitions partitions, Set<String> managers) {
        this.partitions = partitions;
        this.managers = managers;
    }

    /** Each such port, with the partitions that it lacks. */
    static Map<Port, Set<Integer>> find(Fabric fabric, Partitions partitions) {
        if (partitions.byPort().values().stream()
                .flatMap(Set::stream)
                .allMatch(key -> (key & Partitions.DEFAULT) == Partitions.DEFAULT)) {
            return Map.of();
        }
        List<Port> members = partitions.members(fabric);
        LeftOutPorts finder = new LeftOutPorts(
                partitions,
                members.stream()
                        .filter(SubnetManagerCollector::hostsOne)
                        .map(AdapterList::host)
                        .collect(Collectors.toSet()));
        Tiers tiers = Tiers.of(fabric);
        List<Port> comparable = members.stream()
                .filter(port -> HostName.of(port.node()).isPresent()
                        && port.peer() != null
                        && requireNonNull(port.peer()).node().isSwitch())
                .toList();
        groups(
                        comparable,
                        port -> List.of(
                                kind(port),
                                tiers.tier(requireNonNull(port.peer()).node())))
                .forEach(finder::judge);
        return finder.lacking;
    }

    /** Equal for the same port of the same adapter in hosts that are named alike. */
    static List<?> kind(Port port) {
        return HostName.of(port.node())
                .<List<?>>map(name -> List.of(HostKinds.family(name), HostKinds.adapter(name.adapter()), port.number()))
                .orElse(List.of(port.id()));
    }

    static Collection<List<Port>> groups(List<Port> ports, Function<Port, ?> key) {
        Map<Object, List<Port>> groups =
                ports.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
        return groups.values();
    }

    private void judge(List<Port> like) {
        compare(like, like);
        // Where tenants share the hosts, no partition has most of them. A host that no tenant has is held against its
        // leaf.
        List<Port> bare = like.stream().filter(port -> numbers(port).isEmpty()).toList();
        if (!bare.isEmpty() && areFew(bare.size(), like.size())) {
            groups(like, port -> requireNonNull(port.peer()).node())
                    .forEach(leaf -> compare(
                            leaf.stream()
                                    .filter(port -> numbers(port).isEmpty())
                                    .toList(),
                            leaf));
        }
    }

    private void compare(List<Port> candidates, List<Port> peers) {
        Map<Integer, Integer> members = count(peers);
        long fullInDefault = peers.stream().filter(this::isFullInDefault).count();
        members.forEach((number, count) -> {
            if (count == peers.size() || !areFew(peers.size() - count, peers.size())) {
                return;
            }
            Map<Integer, Integer> outside = count(peers.stream()
                    .filter(port -> !numbers(port).contains(number))
                    .toList());
            candidates.stream()
                    .filter(port -> !numbers(port).contains(number))
                    // A partition that is mostly outside this one is another tenant's.
                    .filter(port -> numbers(port).stream()
                            .noneMatch(own -> 2 * outside.getOrDefault(own, 0) >= members.getOrDefault(own, 0)))
                    // A management host runs a subnet manager, or is one of the few that all can reach.
                    .filter(port -> !managers.contains(AdapterList.host(port))
                            && !(isFullInDefault(port) && 2 * fullInDefault <= peers.size()))
                    .forEach(port -> lacking.computeIfAbsent(port, unused -> new TreeSet<>())
                            .add(number));
        });
    }

    private static boolean areFew(int some, int all) {
        return some * MAJORITY <= all - some;
    }

    private Map<Integer, Integer> count(List<Port> ports) {
        Map<Integer, Integer> members = new HashMap<>();
        ports.forEach(port -> numbers(port).forEach(number -> members.merge(number, 1, Integer::sum)));
        return members;
    }

    private boolean isFullInDefault(Port port) {
        return partitions.keys(port).contains(FULL_DEFAULT);
    }

    /** A port's partitions besides the default one, which has a rule of its own. */
    private Set<Integer> numbers(Port port) {
        Set<Integer> numbers = new TreeSet<>(Partitions.numbers(partitions.keys(port)));
        numbers.remove(Partitions.DEFAULT);
        return numbers;
    }
}
