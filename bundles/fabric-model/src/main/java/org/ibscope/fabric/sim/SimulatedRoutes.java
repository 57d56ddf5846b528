package org.ibscope.fabric.sim;

import java.util.BitSet;
import org.osgi.annotation.versioning.ProviderType;

/** How the simulated subnet manager routes at one switch, for an agent that has forwarding tables of its own. */
@ProviderType
public interface SimulatedRoutes {
    /** The entry of the linear forwarding table: 255 for no route. */
    int port(int lid);

    /** How many switches have hosts. They are numbered from 0. */
    int leafCount();

    /** The leaf of the host that has a LID; -1 if no host has. */
    int leafOf(int lid);

    /** A new set of the ports on the shortest paths to a leaf that never go up after down. */
    BitSet portsTowards(int leaf);

    /** Whether the routes are still those of the snapshot that is simulated. */
    boolean areAsSaved();
}
