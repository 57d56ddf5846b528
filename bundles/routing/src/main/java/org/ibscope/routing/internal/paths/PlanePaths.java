package org.ibscope.routing.internal.paths;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.routing.HostPaths;
import org.jspecify.annotations.Nullable;

/** Paths that are followed through XDR's chips, plane by plane. Questions and answers are of whole switches, ports and cables. */
final class PlanePaths implements HostPaths {
    private final Planes planes;
    private final HostPaths byPlane;
    private @Nullable Set<Link> cables;

    PlanePaths(Planes planes, HostPaths byPlane) {
        this.planes = planes;
        this.byPlane = byPlane;
    }

    static List<Port> split(Collection<Port> wholes, Planes planes) {
        return wholes.stream()
                .flatMap(port -> planes.planes(port.id()).stream())
                .distinct()
                .toList();
    }

    /** Leaves out the ports that lead to another part of their own switch. */
    static Set<Port> join(Collection<Port> some, Planes planes) {
        return some.stream()
                .flatMap(plane -> Stream.ofNullable(planes.merged().port(planes.whole(plane.id()))))
                .filter(port -> port.peer() != null || !port.node().isSwitch())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public String basis() {
        return byPlane.basis();
    }

    @Override
    public Kind kind() {
        return byPlane.kind();
    }

    @Override
    public Set<Link> cables() {
        if (cables == null) {
            cables = join(byPlane.cables().stream().map(Link::a).toList(), planes).stream()
                    .flatMap(port -> Stream.ofNullable(Link.of(port)))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }
        return cables;
    }

    @Override
    public Users leaving(Collection<Port> exits) {
        Users users = byPlane.leaving(split(exits, planes));
        return new Users(join(users.senders(), planes), join(users.receivers(), planes));
    }

    @Override
    public List<EmptiedGroups> emptiedBy(Collection<Port> exits) {
        Map<Node, EmptiedGroups> bySwitch = new LinkedHashMap<>();
        for (EmptiedGroups ofChip : byPlane.emptiedBy(split(exits, planes))) {
            Node whole = requireNonNull(
                    planes.merged().node(planes.chips(ofChip.theSwitch()).get(0).guid()));
            EmptiedGroups all = bySwitch.computeIfAbsent(
                    whole, unused -> new EmptiedGroups(whole, new TreeSet<>(), new LinkedHashSet<>()));
            all.groups().addAll(ofChip.groups());
            all.receivers().addAll(join(ofChip.receivers(), planes));
        }
        return List.copyOf(bySwitch.values());
    }

    @Override
    public HostPaths among(Collection<Port> some) {
        return new PlanePaths(planes, byPlane.among(split(some, planes)));
    }
}
