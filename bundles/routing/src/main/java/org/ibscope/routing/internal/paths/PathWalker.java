package org.ibscope.routing.internal.paths;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Forwarding;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.graph.SwitchGraph;
import org.ibscope.routing.HostPaths.Users;
import org.jspecify.annotations.Nullable;

/** Follows the ways among hosts. It works by destination, since a switch forwards by that alone. */
final class PathWalker {
    /** In place of a set of ports: the entry is yet to be read, so the way ends here for now. */
    static final int[] PENDING = {};

    private static final int[] NONE = {};

    /**
     * Host ports that all switches reach in the same way.
     *
     * @param lid 0 without tables
     * @param ends where a way ends: the leaf, or on XDR the chip of each plane
     */
    private record Target(int leaf, int lid, List<Port> ports, List<Integer> ends) {}

    private final SwitchGraph graph;
    private final Planes planes;
    private final Collection<Port> hosts;
    private final Map<Integer, List<Port>> byLeaf = new TreeMap<>();
    private final List<Target> targets = new ArrayList<>();

    /** By switch. {@code tables} is null if there are none. */
    private final Forwarding.Table @Nullable [] tables;

    private final Forwarding.Table[] assumed;

    /** By leaf: equal for those that have only one and the same host. */
    private final Map<Integer, Object> onlyHosts = new HashMap<>();

    /** By switch, the last walk that came to it. */
    private final int[] visited;

    private int visit;

    private final BitSet assumedAt = new BitSet();

    /** By switch, the LIDs whose ways lead through it. Null until all ways have been followed. */
    private BitSet @Nullable [] passing;

    /** @param known where it has no answer, and if it is null, the routing is {@linkplain AssumedForwarding assumed} */
    PathWalker(Fabric fabric, Collection<Port> hosts, @Nullable Forwarding known) {
        this(fabric, new SwitchGraph(fabric, cable -> false), hosts, known);
    }

    /** A graph costs far more than the walk for a pair of hosts, so walkers share it. */
    PathWalker(Fabric fabric, SwitchGraph graph, Collection<Port> hosts, @Nullable Forwarding known) {
        this.hosts = hosts;
        planes = Planes.of(fabric);
        this.graph = graph;
        tables = known == null ? null : bySwitch(known);
        assumed = bySwitch(new AssumedForwarding(graph));
        visited = new int[assumed.length];
        hosts.stream()
                .filter(host -> graph.beyond(host) >= 0)
                .forEach(host -> byLeaf.computeIfAbsent(graph.beyond(host), unused -> new ArrayList<>())
                        .add(host));
        byLeaf.forEach((leaf, ports) -> {
            onlyHosts.put(leaf, onlyHost(ports));
            if (tables == null) {
                targets.add(new Target(leaf, 0, ports, List.of(leaf)));
            } else {
                ports.forEach(port -> addTargets(leaf, port));
            }
        });
    }

    /** The planes of a port that share its LID are one target. */
    private void addTargets(int leaf, Port port) {
        List<Port> alike = planes.planes(port.id()).stream()
                .filter(plane -> plane.lid().equals(port.lid()) && graph.beyond(plane) >= 0)
                .toList();
        if (alike.indexOf(port) <= 0) {
            List<Port> ports = alike.size() > 1 ? alike : List.of(port);
            List<Integer> ends = ports.stream().map(graph::beyond).toList();
            lids(port).forEach(lid -> targets.add(new Target(leaf, lid, ports, ends)));
        }
    }

    /** Only 0 if it has none. */
    static IntStream lids(Port host) {
        return host.lid().isUnicast()
                ? IntStream.range(0, 1 << host.lmc()).map(path -> host.lid().value() + path)
                : IntStream.of(0);
    }

    private Forwarding.Table[] bySwitch(Forwarding forwarding) {
        return graph.switches().stream().map(forwarding::of).toArray(Forwarding.Table[]::new);
    }

    /** The switches at which the tables had no answer. */
    List<Node> assumedAt() {
        return assumedAt.stream().mapToObj(graph.switches()::get).toList();
    }

    Set<Link> cables() {
        boolean[][] used = marks();
        BitSet[] passed = Stream.generate(BitSet::new).limit(used.length).toArray(BitSet[]::new);
        for (Target target : targets) {
            visit++;
            Object receiver = onlyHost(target.ports);
            for (int leaf : byLeaf.keySet()) {
                if (sends(leaf, receiver)) {
                    follow(leaf, target, used, passed);
                }
            }
        }
        passing = passed;
        Stream<Port> exits = IntStream.range(0, used.length)
                .boxed()
                .flatMap(at -> graph.switches().get(at).ports().stream().filter(port -> used[at][port.number()]));
        return Stream.concat(hosts.stream(), exits)
                .flatMap(port -> Stream.ofNullable(Link.of(port)))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    Users leaving(Collection<Port> exits) {
        Set<Port> senders = new LinkedHashSet<>();
        Set<Port> receivers = new LinkedHashSet<>();
        List<Port> trunks = new ArrayList<>();
        for (Port exit : exits) {
            int at = graph.number(exit.node());
            if (at >= 0 && graph.beyond(exit) >= 0) {
                trunks.add(exit);
            } else if (at >= 0 && hosts.contains(exit.peer())) {
                receivers.add(requireNonNull(exit.peer()));
                List<Port> own = planes.planes(requireNonNull(exit.peer()).id());
                hosts.stream().filter(host -> !own.contains(host)).forEach(senders::add);
            }
        }
        if (!trunks.isEmpty()) {
            // A list stands for many ports, and comes many times.
            Set<List<Port>> from = Collections.newSetFromMap(new IdentityHashMap<>());
            Set<List<Port>> to = Collections.newSetFromMap(new IdentityHashMap<>());
            if (tables == null) {
                addByDistance(exits, from, to);
            } else {
                addByTables(trunks, from, to);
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

    /** Goes back from the exits towards the senders, so that it needs few entries of the switches that are far from them. */
    private void addByTables(List<Port> trunks, Set<List<Port>> from, Set<List<Port>> to) {
        boolean[][] wanted = marks();
        BitSet starts = new BitSet();
        for (Port exit : trunks) {
            wanted[graph.number(exit.node())][exit.number()] = true;
            starts.set(graph.number(exit.node()));
        }
        for (Target target : targets) {
            Object receiver = onlyHost(target.ports);
            BitSet crossing = new BitSet();
            for (BitSet next = starts; !next.isEmpty(); ) {
                BitSet asked = next;
                next = new BitSet();
                for (int at = asked.nextSetBit(0); at >= 0; at = asked.nextSetBit(at + 1)) {
                    if (!crossing.get(at) && crosses(at, target, wanted[at], crossing)) {
                        crossing.set(at);
                        for (int far : graph.neighbours(at)) {
                            if (far >= 0) {
                                next.set(far);
                            }
                        }
                        if (byLeaf.containsKey(at) && sends(at, receiver)) {
                            from.add(byLeaf.get(at));
                            to.add(target.ports);
                        }
                    }
                }
            }
        }
    }

    /** Whether a switch may send by a wanted exit, or to a switch from which a way leads through one. */
    private boolean crosses(int at, Target target, boolean[] wanted, BitSet crossing) {
        if (target.ends.contains(at) || (passing != null && !passing[at].get(target.lid))) {
            return false;
        }
        for (int port : exits(at, target)) {
            if (wanted[port] || crossing.get(graph.neighbours(at)[port])) {
                return true;
            }
        }
        return false;
    }

    /** A host's adapters do not talk to each other through the fabric. */
    private boolean sends(int leaf, Object receiver) {
        return !receiver.equals(onlyHosts.get(leaf));
    }

    /** Equal for lists whose ports are all of one and the same host. */
    private static Object onlyHost(List<Port> ports) {
        Set<Object> names = ports.stream()
                .map(port ->
                        HostName.of(port.node()).<Object>map(HostName::host).orElse(port.node()))
                .collect(Collectors.toSet());
        return names.size() == 1 ? names : new Object();
    }

    private void follow(int at, Target target, boolean[][] used, BitSet[] passed) {
        if (visited[at] != visit && !target.ends.contains(at)) {
            visited[at] = visit;
            passed[at].set(target.lid);
            for (int port : exits(at, target)) {
                used[at][port] = true;
                follow(graph.neighbours(at)[port], target, used, passed);
            }
        }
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
            assumedAt.set(at);
        }
        return requireNonNull(assumed[at].ports(target.lid, target.ends.size() > 1 ? nearestPlane(at, target) : owner));
    }

    private Port nearestPlane(int at, Target target) {
        // Unsigned, the -1 of a plane that no cables lead to is the farthest.
        return Collections.min(
                target.ports,
                Comparator.comparing(plane -> graph.distancesFrom(graph.beyond(plane))[at], Integer::compareUnsigned));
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
