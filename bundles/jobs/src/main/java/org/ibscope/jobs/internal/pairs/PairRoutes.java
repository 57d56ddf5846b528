package org.ibscope.jobs.internal.pairs;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.routing.HostPaths;
import org.jspecify.annotations.Nullable;

/** What the traffic of a pair passes, in either direction: a table seldom says which end sent. */
public final class PairRoutes {
    /**
     * @param shares of the pair's traffic, that each cable between switches must have room for
     * @param certain what all of its traffic passes, so that a good result clears it
     */
    record Route(Map<Link, Double> shares, Set<TestedPart> parts, Set<TestedPart> certain) {}

    private final HostPaths paths;
    private final Map<List<Object>, Route> middles = new HashMap<>();
    private final Map<Link, TestedPart> parts = new HashMap<>();

    public PairRoutes(HostPaths paths) {
        this.paths = paths;
    }

    static String adapter(Port port) {
        return HostName.of(port.node()).map(HostName::adapter).orElse("");
    }

    /** As --pairs takes it. */
    static String name(Port port) {
        return adapter(port).matches("[\\w.-]+")
                ? AdapterList.host(port) + ":" + adapter(port)
                        + (port.node().portCount() > 1 ? ":" + port.number() : "")
                : port.guid().toString();
    }

    /** NaN if it is not known. */
    static double gbps(@Nullable Link cable) {
        return Optional.ofNullable(cable)
                .map(Link::rate)
                .map(rate -> rate.dataBytesPerSecond().orElse(Double.NaN) * 8 / 1e9)
                .orElse(Double.NaN);
    }

    static Node leaf(Port port) {
        return requireNonNull(port.peer()).node();
    }

    boolean isStatic() {
        return paths.kind() == HostPaths.Kind.TABLES;
    }

    private TestedPart part(Link cable) {
        return parts.computeIfAbsent(cable, TestedPart::of);
    }

    /** The part between the leaves. Unless routes are static, it is the same for all their hosts. */
    Route between(Port from, Port to) {
        return isStatic() || AdapterList.host(from).equals(AdapterList.host(to))
                ? middle(from, to)
                : middles.computeIfAbsent(List.of(leaf(from), leaf(to)), unused -> middle(from, to));
    }

    /** Both ports have a cable. */
    Route of(Port from, Port to) {
        Route middle = between(from, to);
        Route route = new Route(middle.shares, new LinkedHashSet<>(middle.parts), new HashSet<>(middle.certain));
        for (Port end : List.of(from, to)) {
            Link cable = requireNonNull(Link.of(end));
            List<TestedPart> own = List.of(part(cable), TestedPart.ofHost(end));
            route.parts.addAll(own);
            route.certain.addAll(own);
        }
        return route;
    }

    /** Goes from leaf to leaf a hop at a time. The cables of one hop share the traffic. */
    private Route middle(Port from, Port to) {
        Route route = new Route(new LinkedHashMap<>(), new LinkedHashSet<>(), new HashSet<>());
        Set<Link> rest = new LinkedHashSet<>(
                leaf(from).equals(leaf(to))
                        ? Set.of()
                        : paths.among(List.of(from, to)).cables());
        rest.removeIf(cable -> !cable.b().node().isSwitch());
        Set<Node> reached = new LinkedHashSet<>(leaf(from).isSwitch() ? List.of(leaf(from)) : List.of());
        while (!reached.isEmpty()) {
            Set<Node> here = reached;
            here.forEach(node -> route.parts.add(TestedPart.ofSwitch(node)));
            if (here.size() == 1) {
                route.certain.add(TestedPart.ofSwitch(here.iterator().next()));
            }
            List<Link> hop = rest.stream()
                    .filter(cable -> here.contains(cable.a().node())
                            || here.contains(cable.b().node()))
                    .toList();
            reached = new LinkedHashSet<>();
            for (Link cable : hop) {
                rest.remove(cable);
                reached.add((here.contains(cable.a().node()) ? cable.b() : cable.a()).node());
                route.shares.put(cable, isStatic() ? 1 : 1.0 / hop.size());
                route.parts.add(part(cable));
                if (hop.size() == 1) {
                    route.certain.add(part(cable));
                }
            }
        }
        return route;
    }
}
