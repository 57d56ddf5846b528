package org.ibscope.fabric;

import java.util.Collection;
import java.util.Set;
import org.ibscope.mad.MadSession;
import org.osgi.annotation.versioning.ConsumerType;

/** Reads a part of the live adaptive tables, for a question about a few hosts. A vendor's bundle registers it as a service. */
@ConsumerType
public interface AdaptiveReader {
    /**
     * Reads the state of these switches, and their entries and groups for these LIDs. Other entries may be {@link
     * AdaptiveTable#UNREAD}. The result has only the switches that this reader knows.
     */
    AdaptiveRouting read(Fabric fabric, MadSession session, Collection<Node> switches, Set<Integer> lids);
}
