package org.ibscope.routing.internal.paths;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.graph.SwitchGraph;
import org.ibscope.routing.HostPaths;
import org.jspecify.annotations.Nullable;

/** Follows the ways among hosts. It works by destination, since a switch forwards by that alone. */
final class PathWalker implements HostPaths {
    /** In place of a set of ports: the entry is yet to be read, so the way ends here for now. */
    static final int[] PENDING = {};

    private static final int[] NONE = {};

    /** Host ports that all switches reach in the same way. {@code lid} is 0 without tables. */
    private record Target(int leaf, int lid, List<Port> ports) {}

    private final SwitchGraph graph;
    private final Collection<Port> hosts;
    private final Map<Integer, List<Port>> byLeaf = new TreeMap<>();
    private final List<Target> targets = new ArrayList<>();
    private final String basis;

    /** By switch. {@code tables} is null if there are none. */
    private final Forwarding.Table @Nullable [] tables;

    private final Forwarding.Table[] assumed;

    /** By leaf: equal for those that have only one and the same host. */
    private final Map<Integer, Object> onlyHosts = new HashMap<>();

    /** The rest belongs to the walk under way. The arrays are by switch. */
    private final int[] visited;

    private final boolean[] crosses;
    private int visit;

    private boolean leftTables;

    /** @param known where it has no answer, and if it is null, the routing is {@linkplain AssumedForwarding assumed} */
    PathWalker(Fabric fabric, Collection<Port> hosts, @Nullable Forwarding known, String basis) {
        this.hosts = hosts;
        this.basis = basis;
        graph = new SwitchGraph(fabric, cable -> false);
        tables = known == null ? null : bySwitch(known);
        assumed = bySwitch(new AssumedForwarding(graph));
        visited = new int[assumed.length];
        crosses = new boolean[assumed.length];
        hosts.stream()
                .filter(host -> graph.beyond(host) >= 0)
                .forEach(host -> byLeaf.computeIfAbsent(graph.beyond(host), unused -> new ArrayList<>())
                        .add(host));
        byLeaf.forEach((leaf, ports) -> {
            onlyHosts.put(leaf, onlyHost(ports));
            if (tables == null) {
                targets.add(new Target(leaf, 0, ports));
            } else {
                ports.forEach(port -> IntStream.range(0, 1 << port.lmc())
                        .forEach(path -> targets.add(new Target(
                                leaf, port.lid().isUnicast() ? port.lid().value() + path : 0, List.of(port)))));
            }
        });
    }

    private Forwarding.Table[] bySwitch(Forwarding forwarding) {
        return graph.switches().stream().map(forwarding::of).toArray(Forwarding.Table[]::new);
    }

    @Override
    public String basis() {
        return basis + (leftTables ? "; where they have no route or could not be read, by all shortest paths" : "");
    }

    @Override
    public boolean followsTables() {
        return tables != null;
    }

    @Override
    public Set<Link> cables() {
        boolean[][] used = marks();
        leftTables = false;
        walk(marks(), used, (senders, receivers) -> {});
        Stream<Port> exits = IntStream.range(0, used.length)
                .boxed()
                .flatMap(at -> graph.switches().get(at).ports().stream().filter(port -> used[at][port.number()]));
        return Stream.concat(hosts.stream(), exits)
                .flatMap(port -> Stream.ofNullable(Link.of(port)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public Users leaving(Collection<Port> exits) {
        boolean[][] wanted = marks();
        Set<Port> senders = new LinkedHashSet<>();
        Set<Port> receivers = new LinkedHashSet<>();
        boolean joinsSwitches = false;
        for (Port exit : exits) {
            int at = graph.number(exit.node());
            if (at >= 0 && graph.beyond(exit) >= 0) {
                wanted[at][exit.number()] = true;
                joinsSwitches = true;
            } else if (at >= 0 && hosts.contains(exit.peer())) {
                receivers.add(requireNonNull(exit.peer()));
                hosts.stream().filter(host -> !host.equals(exit.peer())).forEach(senders::add);
            }
        }
        if (joinsSwitches) {
            // A list stands for many ports, and comes many times.
            Set<List<Port>> from = Collections.newSetFromMap(new IdentityHashMap<>());
            Set<List<Port>> to = Collections.newSetFromMap(new IdentityHashMap<>());
            if (tables == null) {
                addByDistance(exits, from, to);
            } else {
                walk(wanted, marks(), (sending, receiving) -> {
                    from.add(sending);
                    to.add(receiving);
                });
            }
            from.forEach(senders::addAll);
            to.forEach(receivers::addAll);
        }
        return new Users(senders, receivers);
    }

    /** A cable is on a shortest path if the ways to it and from it add up to that. This is far quicker than a walk. */
    private void addByDistance(Collection<Port> exits, Set<List<Port>> from, Set<List<Port>> to) {
        int[][] trunks = exits.stream()
                .filter(exit -> graph.number(exit.node()) >= 0 && graph.beyond(exit) >= 0)
                .map(exit -> new int[] {graph.number(exit.node()), graph.beyond(exit)})
                .toArray(int[][]::new);
        int[][] ways =
                targets.stream().map(target -> graph.distancesFrom(target.leaf)).toArray(int[][]::new);
        Object[] alone =
                targets.stream().map(target -> onlyHosts.get(target.leaf)).toArray();
        boolean[] sends = new boolean[ways.length], receives = new boolean[ways.length];
        for (int t = 0; t < ways.length; t++) {
            int[] toTarget = ways[t];
            for (int near : Stream.of(trunks)
                    .filter(trunk -> toTarget[trunk[1]] >= 0 && toTarget[trunk[0]] == toTarget[trunk[1]] + 1)
                    .mapToInt(trunk -> trunk[0])
                    .distinct()
                    .toArray()) {
                for (int s = 0; s < ways.length; s++) {
                    if (!(sends[s] && receives[t])
                            && ways[s][near] >= 0
                            && ways[s][near] + toTarget[near] == toTarget[targets.get(s).leaf]
                            && !alone[s].equals(alone[t])) {
                        sends[s] = true;
                        receives[t] = true;
                    }
                }
            }
        }
        for (int i = 0; i < ways.length; i++) {
            if (sends[i]) {
                from.add(targets.get(i).ports);
            }
            if (receives[i]) {
                to.add(targets.get(i).ports);
            }
        }
    }

    private boolean[][] marks() {
        return graph.switches().stream()
                .map(node -> new boolean[node.portCount() + 1])
                .toArray(boolean[][]::new);
    }

    /** Marks each exit that is used, and tells of the ways that take a wanted one. */
    private void walk(boolean[][] wanted, boolean[][] used, BiConsumer<List<Port>, List<Port>> crossing) {

        for (Target target : targets) {
            visit++;
            Object receiver = onlyHost(target.ports);
            byLeaf.forEach((leaf, ports) -> {
                // A host's adapters do not talk to each other through the fabric.
                if (!receiver.equals(onlyHosts.get(leaf)) && follow(leaf, target, wanted, used)) {
                    crossing.accept(ports, target.ports);
                }
            });
        }
    }

    /** Equal for lists whose ports are all of one and the same host. */
    private static Object onlyHost(List<Port> ports) {
        Set<Object> names = ports.stream()
                .map(port ->
                        HostName.of(port.node()).<Object>map(HostName::host).orElse(port.node()))
                .collect(Collectors.toSet());
        return names.size() == 1 ? names : new Object();
    }

    private boolean follow(int at, Target target, boolean[][] wanted, boolean[][] used) {
        if (visited[at] != visit) {
            visited[at] = visit;
            crosses[at] = false;
            for (int port : at == target.leaf ? NONE : exits(at, target)) {
                used[at][port] = true;
                if (follow(graph.neighbours(at)[port], target, wanted, used) || wanted[at][port]) {
                    crosses[at] = true;
                }
            }
        }
        return crosses[at];
    }

    /** Each leads to a switch. */
    private int[] exits(int at, Target target) {
        Port owner = target.ports.get(0);
        if (tables != null) {
            int[] ports = target.lid == 0 ? null : tables[at].ports(target.lid, owner);
            if (ports == PENDING) {
                return PENDING;
            }
            int[] usable = ports == null ? NONE : toSwitches(ports, graph.neighbours(at));
            if (usable.length > 0) {
                return usable;
            }
            leftTables = true;
        }
        return requireNonNull(assumed[at].ports(target.lid, owner));
    }

    private static int[] toSwitches(int[] ports, int[] far) {
        for (int port : ports) {
            if (port >= far.length || far[port] < 0) {
                return IntStream.of(ports)
                        .filter(each -> each < far.length && far[each] >= 0)
                        .toArray();
            }
        }
        return ports;
    }
}
