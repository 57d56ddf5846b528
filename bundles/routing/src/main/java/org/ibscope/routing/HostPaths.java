package org.ibscope.routing;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.osgi.annotation.versioning.ProviderType;

/** The paths among some hosts. One thread uses it. */
@ProviderType
public interface HostPaths {
    /** The ports of the hosts that send through some place, and of those that are reached through it. */
    record Users(Set<Port> senders, Set<Port> receivers) {
        public Stream<Port> all() {
            return Stream.concat(senders.stream(), receivers.stream()).distinct();
        }
    }

    /** What they go by, and why: "by the forwarding tables". */
    String basis();

    boolean followsTables();

    /** All their cables, the hosts' own included. */
    Set<Link> cables();

    /** Whose traffic leaves a switch by one of these ports. */
    Users leaving(Collection<Port> exits);
}
