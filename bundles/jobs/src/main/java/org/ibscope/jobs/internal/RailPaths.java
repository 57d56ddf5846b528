package org.ibscope.jobs.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.routing.HostPaths;

/** The paths of a job whose hosts have several adapters each. NCCL and UCX connect an adapter to those of its own name, its rail. */
final class RailPaths implements HostPaths {
    private final HostPaths all;
    private final List<HostPaths> rails;

    private RailPaths(HostPaths all, List<HostPaths> rails) {
        this.all = all;
        this.rails = rails;
    }

    /** Narrows the paths from each port to each, if the hosts have rails. */
    static HostPaths of(List<Port> ports, HostPaths all) {
        List<List<Port>> rails = rails(ports);
        return rails.size() == 1
                ? all
                : new RailPaths(all, rails.stream().map(all::among).toList());
    }

    /** The ports that talk to each other. A host that is unlike the best equipped, such as a file server, is on every rail. */
    static List<List<Port>> rails(List<Port> ports) {
        Map<String, Set<String>> adapters = new HashMap<>();
        ports.forEach(port -> adapters.computeIfAbsent(AdapterList.host(port), unused -> new HashSet<>())
                .add(rail(port)));
        Map<Set<String>, Long> kinds =
                adapters.values().stream().collect(Collectors.groupingBy(kind -> kind, Collectors.counting()));
        Set<String> fullest = kinds.keySet().stream()
                .max(Comparator.<Set<String>>comparingInt(Set::size)
                        .thenComparing(kind -> kinds.getOrDefault(kind, 0L)))
                .orElse(Set.of());
        adapters.values().removeIf(own -> !fullest.containsAll(own) || 2 * own.size() <= fullest.size());
        if (fullest.size() < 2 || adapters.size() < 2) {
            return List.of(ports);
        }
        return fullest.stream()
                .sorted()
                .map(rail -> ports.stream()
                        .filter(port -> rail(port).equals(rail) || !adapters.containsKey(AdapterList.host(port)))
                        .toList())
                .toList();
    }

    private static String rail(Port port) {
        return HostName.of(port.node())
                .map(name -> HostKinds.adapter(name.adapter()))
                .orElse("");
    }

    @Override
    public String basis() {
        // The longest has every caveat.
        return "within each of " + rails.size() + " rails, "
                + rails.stream()
                        .map(HostPaths::basis)
                        .max(Comparator.comparingInt(String::length))
                        .orElseThrow();
    }

    @Override
    public Kind kind() {
        return all.kind();
    }

    @Override
    public Set<Link> cables() {
        return rails.stream()
                .flatMap(rail -> rail.cables().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public Users leaving(Collection<Port> exits) {
        Users users = new Users(new LinkedHashSet<>(), new LinkedHashSet<>());
        for (HostPaths rail : rails) {
            Users own = rail.leaving(exits);
            users.senders().addAll(own.senders());
            users.receivers().addAll(own.receivers());
        }
        return users;
    }

    @Override
    public List<EmptiedGroups> emptiedBy(Collection<Port> exits) {
        return all.emptiedBy(exits);
    }

    /** Whoever picks ports knows that they talk, whatever their rails. */
    @Override
    public HostPaths among(Collection<Port> some) {
        return all.among(some);
    }
}
