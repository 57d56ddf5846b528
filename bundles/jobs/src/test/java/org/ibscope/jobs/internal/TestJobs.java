package org.ibscope.jobs.internal;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostList;
import org.ibscope.routing.HostPaths;

/** A job's paths on a made-up fabric. They are its hosts' cables, and all uplinks of their leaves if those are several. */
public final class TestJobs {
    private record TreePaths(Set<Link> cables) implements HostPaths {
        @Override
        public String basis() {
            return "by a test";
        }

        @Override
        public List<EmptiedGroups> emptiedBy(Collection<Port> exits) {
            return List.of();
        }

        @Override
        public HostPaths among(Collection<Port> some) {
            return this;
        }

        @Override
        public Kind kind() {
            return Kind.SHORTEST;
        }

        @Override
        public Users leaving(Collection<Port> exits) {
            return new Users(Set.of(), Set.of());
        }
    }

    private TestJobs() {}

    public static JobPaths of(String hosts, Fabric fabric) {
        return of(hosts, fabric, List.of());
    }

    static JobPaths of(String hosts, Fabric fabric, List<RememberedCable> memory) {
        MatchedHosts matched =
                MatchedHosts.find(new JobHosts(HostList.expand(hosts), null, null), Snapshot.of(fabric), () -> memory);
        Set<Node> leaves =
                matched.ports().stream().map(port -> port.peer().node()).collect(Collectors.toSet());
        return new JobPaths(
                matched,
                fabric,
                new TreePaths(fabric.links().stream()
                        .filter(link -> link.b().node().isSwitch()
                                ? leaves.size() > 1
                                        && (leaves.contains(link.a().node())
                                                || leaves.contains(link.b().node()))
                                : matched.ports().contains(link.b()))
                        .collect(Collectors.toCollection(LinkedHashSet::new))));
    }
}
