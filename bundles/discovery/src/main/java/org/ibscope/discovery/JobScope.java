package org.ibscope.discovery;

import java.util.Map;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.osgi.annotation.versioning.ProviderType;

/** What lies on the paths between some hosts. */
@ProviderType
public interface JobScope {
    /** One sentence: which hosts, how many cables, and what the paths go by. */
    String describe();

    /** The hosts' adapters, each with its host's name as the user spelled it. */
    Map<Guid, String> adapters();

    /** Whether a port has a cable of the paths, is one of the hosts' own, or is an empty uplink of a switch on the paths. Port 0 asks about a node. */
    boolean covers(PortId port);

    /** Whether a finding is about the paths or the hosts, or about the fabric as a whole. */
    boolean covers(Finding finding);

    /** The snapshot with only the gaps that concern the hosts. */
    Snapshot narrow(Snapshot snapshot);
}
