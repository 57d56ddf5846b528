package org.ibscope.routing;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.osgi.annotation.versioning.ProviderType;

/** The paths among some hosts. One thread uses it. Its session must stay open, unless {@link #cables} has been asked and only {@link #leaving} follows. */
@ProviderType
public interface HostPaths {
    /** The ports of the hosts that send through some place, and of those that are reached through it. */
    record Users(Set<Port> senders, Set<Port> receivers) {
        public Stream<Port> all() {
            return Stream.concat(senders.stream(), receivers.stream()).distinct();
        }
    }

    /** What they mostly go by. */
    enum Kind {
        /** The groups of adaptive routing. */
        ADAPTIVE,
        TABLES,
        SHORTEST
    }

    /**
     * The adaptive groups of a switch that would keep no working member.
     *
     * @param groups empty if the switch's groups are not known
     * @param receivers the hosts' ports that those lead to
     */
    record EmptiedGroups(Node theSwitch, SortedSet<Integer> groups, Set<Port> receivers) {}

    /** What the answers so far went by, and why: "by the forwarding tables". */
    String basis();

    Kind kind();

    /** All their cables, the hosts' own included. */
    Set<Link> cables();

    /** Whose traffic leaves a switch by one of these ports. */
    Users leaving(Collection<Port> exits);

    /** What the loss of these switch ports would do to the groups. */
    List<EmptiedGroups> emptiedBy(Collection<Port> exits);

    /** The paths among fewer hosts. What has been read is not read again. */
    HostPaths among(Collection<Port> some);
}
