package org.ibscope.routing.internal.paths;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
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
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.mad.NodeType;
import org.ibscope.routing.HostPaths;
import org.jspecify.annotations.Nullable;

/** Follows the ways among hosts. It works by destination, since a switch forwards by that alone. */
final class PathWalker implements HostPaths {
    /** In place of a port: the table has no answer, so any shortest path may be taken. */
    static final int ANY = -1;

    /** In place of a port: the entry is yet to be read, so the way ends here for now. */
    static final int PENDING = -2;

    /** The switches' tables. */
    interface Entries {
        int port(Node theSwitch, int lid);
    }

    /** Host ports that all switches reach in the same way. {@code lid} is 0 without tables. */
    private record Target(int leaf, int lid, List<Port> ports) {}

    private final List<Node> switches;
    private final Map<Node, Integer> numbers = new HashMap<>();

    /** By switch and port, the switch at the far end, or -1. */
    private final int[][] far;

    private final Collection<Port> hosts;
    private final Map<Integer, List<Port>> byLeaf = new TreeMap<>();
    private final List<Target> targets = new ArrayList<>();
    private final @Nullable Entries entries;
    private final String basis;

    /** By leaf, once it is needed: each switch's distance from it. */
    private final Map<Integer, int[]> distances = new HashMap<>();

    /** By leaf: equal for those that have only one and the same host. */
    private final Map<Integer, Object> onlyHosts = new HashMap<>();

    /** The rest belongs to the walk under way. The arrays are by switch. */
    private final int[] visited;

    private final boolean[] crosses;
    private int visit;

    private boolean leftTables;

    PathWalker(Fabric fabric, Collection<Port> hosts, @Nullable Entries entries, String basis) {
        this.hosts = hosts;
        this.entries = entries;
        this.basis = basis;
        switches = fabric.nodes(NodeType.SWITCH);
        switches.forEach(node -> numbers.put(node, numbers.size()));
        far = switches.stream()
                .map(node -> IntStream.rangeClosed(0, node.portCount())
                        .map(number -> farSwitch(node.port(number)))
                        .toArray())
                .toArray(int[][]::new);
        visited = new int[far.length];

        crosses = new boolean[far.length];
        hosts.stream()
                .filter(host -> farSwitch(host) >= 0)
                .forEach(host -> byLeaf.computeIfAbsent(farSwitch(host), unused -> new ArrayList<>())
                        .add(host));
        byLeaf.forEach((leaf, ports) -> {
            onlyHosts.put(leaf, onlyHost(ports));
            if (entries == null) {
                targets.add(new Target(leaf, 0, ports));
            } else {
                ports.forEach(port -> IntStream.range(0, 1 << port.lmc())
                        .forEach(path -> targets.add(new Target(
                                leaf, port.lid().isUnicast() ? port.lid().value() + path : 0, List.of(port)))));
            }
        });
    }

    private int farSwitch(@Nullable Port port) {
        Port peer = port == null ? null : port.peer();
        return peer == null ? -1 : numbers.getOrDefault(peer.node(), -1);
    }

    @Override
    public String basis() {
        return basis + (leftTables ? "; where they have no route or could not be read, by all shortest paths" : "");
    }

    @Override
    public boolean followsTables() {
        return entries != null;
    }

    @Override
    public Set<Link> cables() {
        boolean[][] used = marks();
        leftTables = false;
        walk(marks(), used, (senders, receivers) -> {});
        Stream<Port> exits = IntStream.range(0, far.length)
                .boxed()
                .flatMap(at -> switches.get(at).ports().stream().filter(port -> used[at][port.number()]));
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
            Integer at = numbers.get(exit.node());
            if (at != null && farSwitch(exit) >= 0) {
                wanted[at][exit.number()] = true;
                joinsSwitches = true;
            } else if (at != null && hosts.contains(exit.peer())) {
                receivers.add(requireNonNull(exit.peer()));
                hosts.stream().filter(host -> !host.equals(exit.peer())).forEach(senders::add);
            }
        }
        if (joinsSwitches) {
            // A list stands for many ports, and comes many times.
            Set<List<Port>> from = Collections.newSetFromMap(new IdentityHashMap<>());
            Set<List<Port>> to = Collections.newSetFromMap(new IdentityHashMap<>());
            if (entries == null) {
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
                .filter(exit -> numbers.containsKey(exit.node()) && farSwitch(exit) >= 0)
                .map(exit -> new int[] {requireNonNull(numbers.get(exit.node())), farSwitch(exit)})
                .toArray(int[][]::new);
        int[][] ways =
                targets.stream().map(target -> distancesFrom(target.leaf)).toArray(int[][]::new);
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
        return Stream.of(far).map(ports -> new boolean[ports.length]).toArray(boolean[][]::new);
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
            int entry = at == target.leaf ? PENDING : entry(at, target);
            int[] distance = entry == ANY ? distancesFrom(target.leaf) : null;
            for (int port = Math.max(1, entry), last = entry == ANY ? far[at].length - 1 : entry;
                    port <= last;
                    port++) {
                int next = far[at][port];
                if (port == entry || (distance != null && next >= 0 && distance[next] == distance[at] - 1)) {
                    used[at][port] = true;
                    if (follow(next, target, wanted, used) || wanted[at][port]) {
                        crosses[at] = true;
                    }
                }
            }
        }
        return crosses[at];
    }

    private int entry(int at, Target target) {
        if (entries == null) {
            return ANY;
        }
        int port = target.lid == 0 ? ANY : entries.port(switches.get(at), target.lid);
        boolean isUsable = port == PENDING || (port > 0 && port < far[at].length && far[at][port] >= 0);
        leftTables |= !isUsable;
        return isUsable ? port : ANY;
    }

    /** Each switch's distance from a leaf, or -1 if it cannot reach it. */
    private int[] distancesFrom(int leaf) {
        return distances.computeIfAbsent(leaf, this::measure);
    }

    private int[] measure(int leaf) {
        int[] distance = new int[far.length], queue = new int[far.length];
        Arrays.fill(distance, -1);
        distance[leaf] = 0;
        queue[0] = leaf;
        for (int head = 0, tail = 1; head < tail; head++) {
            for (int next : far[queue[head]]) {
                if (next >= 0 && distance[next] < 0) {
                    distance[next] = distance[queue[head]] + 1;
                    queue[tail++] = next;
                }
            }
        }
        return distance;
    }
}
