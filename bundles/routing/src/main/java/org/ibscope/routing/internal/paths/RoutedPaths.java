package org.ibscope.routing.internal.paths;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.fabric.AdaptiveTable;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.graph.SwitchGraph;
import org.ibscope.routing.HostPaths;
import org.jspecify.annotations.Nullable;

/** The paths that the switches' routes give. It reads a route only when a question needs it. */
final class RoutedPaths implements HostPaths {
    private final Fabric fabric;
    private final Collection<Port> hosts;
    private final SwitchGraph graph;
    private final KnownRoutes routes;
    private final boolean hasTables;
    private final String doubt;
    private final PathWalker walker;
    private @Nullable Set<Link> cables;

    /**
     * Starts with one reading.
     *
     * @param hasTables false if no switch's routes can be known, which spares a walk for each LID
     * @param doubt words to add to the basis
     */
    RoutedPaths(Fabric fabric, Collection<Port> hosts, KnownRoutes routes, boolean hasTables, String doubt) {
        this(fabric, new SwitchGraph(fabric, cable -> false), hosts, routes, hasTables, doubt);
    }

    private RoutedPaths(
            Fabric fabric,
            SwitchGraph graph,
            Collection<Port> hosts,
            KnownRoutes routes,
            boolean hasTables,
            String doubt) {
        this.fabric = fabric;
        this.graph = graph;
        this.hosts = hosts;
        this.routes = routes;
        this.hasTables = hasTables;
        this.doubt = doubt;
        walker = new PathWalker(fabric, graph, hosts, hasTables ? routes : null);
        // Where no question comes to a table, as within one leaf, the words go by the hosts' leaves.
        routes.answer(() -> hosts.stream()
                .flatMap(host -> Stream.ofNullable(host.peer())
                        .map(Port::node)
                        .filter(Node::isSwitch)
                        .map(leaf -> routes.state(leaf, host.lid().value()) != null))
                .limit(hasTables ? 1 : Long.MAX_VALUE)
                .toList());
    }

    @Override
    public String basis() {
        return routes.words()
                + doubt
                + (routes.kind() != Kind.SHORTEST
                                && !walker.assumedAt().stream().allMatch(routes::lacksRoutes)
                        ? "; where they have no route or could not be read, by all shortest paths"
                        : "");
    }

    @Override
    public Kind kind() {
        return routes.kind();
    }

    @Override
    public Set<Link> cables() {
        if (cables == null) {
            cables = routes.answer(walker::cables);
        }
        return cables;
    }

    @Override
    public Users leaving(Collection<Port> exits) {
        return cables != null ? walker.leaving(exits) : routes.answer(() -> walker.leaving(exits));
    }

    @Override
    public HostPaths among(Collection<Port> some) {
        return new RoutedPaths(fabric, graph, some, routes, hasTables, doubt);
    }

    @Override
    public List<EmptiedGroups> emptiedBy(Collection<Port> exits) {
        Set<Port> out = Set.copyOf(exits);
        return routes.answer(() -> exits.stream()
                .map(Port::node)
                .distinct()
                .flatMap(theSwitch -> Stream.ofNullable(emptied(theSwitch, out)))
                .toList());
    }

    private @Nullable EmptiedGroups emptied(Node theSwitch, Set<Port> out) {
        SortedSet<Integer> groups = new TreeSet<>();
        Set<Port> receivers = new LinkedHashSet<>();
        boolean isUnread = false;
        for (Port host : hosts) {
            for (int lid : PathWalker.lids(host).toArray()) {
                OfSwitch own = routes.state(theSwitch, lid);
                if (own == null || own.state() == State.OFF) {
                    continue;
                }
                AdaptiveTable table = own.table();
                int[] members = table == null ? null : table.ports(lid, host);
                if (table == null || members == null) {
                    isUnread = true;
                } else if (table.group(lid) >= 0) {
                    List<Port> working = working(theSwitch, members);
                    if (!working.isEmpty() && out.containsAll(working)) {
                        groups.add(table.group(lid));
                        receivers.add(host);
                    }
                }
            }
        }
        return groups.isEmpty() && !isUnread ? null : new EmptiedGroups(theSwitch, groups, receivers);
    }

    private static List<Port> working(Node theSwitch, int[] members) {
        return IntStream.of(members)
                .filter(number -> number <= theSwitch.portCount())
                .boxed()
                .flatMap(number -> Stream.ofNullable(theSwitch.port(number)))
                .filter(port -> port.peer() != null && (port.info() == null || port.isActive()))
                .toList();
    }
}
