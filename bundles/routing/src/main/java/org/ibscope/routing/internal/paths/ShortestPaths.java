package org.ibscope.routing.internal.paths;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.routing.HostPaths;

/** All shortest paths, whatever the switches do. */
final class ShortestPaths implements HostPaths {
    private final Fabric fabric;
    private final String why;
    private final PathWalker walker;

    /** @param why empty if the user chose them */
    ShortestPaths(Fabric fabric, Collection<Port> hosts, String why) {
        this.fabric = fabric;
        this.why = why;
        walker = new PathWalker(fabric, hosts, null);
    }

    @Override
    public String basis() {
        return "by all shortest paths" + (why.isEmpty() ? "" : ", since " + why);
    }

    @Override
    public Kind kind() {
        return Kind.SHORTEST;
    }

    @Override
    public Set<Link> cables() {
        return walker.cables();
    }

    @Override
    public Users leaving(Collection<Port> exits) {
        return walker.leaving(exits);
    }

    @Override
    public HostPaths among(Collection<Port> some) {
        return new ShortestPaths(fabric, some, why);
    }

    @Override
    public List<EmptiedGroups> emptiedBy(Collection<Port> exits) {
        return List.of();
    }
}
