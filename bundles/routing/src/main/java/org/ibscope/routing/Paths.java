package org.ibscope.routing;

import java.util.Collection;
import java.util.Set;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadSession;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Finds the cables that traffic between hosts takes. */
@ProviderType
public interface Paths {
    /** The name of the collector whose tables a snapshot's file may hold. */
    String COLLECTOR = "forwarding tables";

    /** The collectors that add adaptive routing to that. A vendor's bundle has them, which need not run. */
    Set<String> ADAPTIVE_COLLECTORS = Set.of(AdaptiveRouting.STATE_COLLECTOR, AdaptiveRouting.TABLE_COLLECTOR);

    /** What the paths go by. */
    enum Basis {
        /** Each switch's adaptive groups or static table, as it routes. All shortest paths where those are not known. */
        AUTO,
        /** The static tables. */
        TABLES,
        /** All shortest paths. */
        SHORTEST
    }

    /**
     * The paths among some ports of hosts, each to each.
     *
     * @param hosts ports of the snapshot's fabric with its {@linkplain Planes#merged planes merged}
     * @param session reads the tables that the snapshot lacks; null for a saved fabric
     * @throws InputException if tables are asked for and there are none
     */
    HostPaths among(Collection<Port> hosts, Snapshot snapshot, @Nullable MadSession session, Basis basis);

    /** The route from one host's port to another's. The arguments are as for {@link #among}; it reads one block of each switch on the way. */
    Trace trace(Port from, Port to, Snapshot snapshot, @Nullable MadSession session);

    /** Whether the snapshot has a switch's multicast table, and that does not forward an MLID out of this port. */
    boolean withholds(Port exit, int mlid, Snapshot snapshot);
}
