package org.ibscope.discovery;

import java.util.List;
import java.util.Map;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.Guid;
import org.osgi.annotation.versioning.ProviderType;

/** What lies on the paths between some hosts. */
@ProviderType
public interface JobScope {
    /** What stands for a check's id where {@link #absentHosts} are reported. */
    String ABSENT_HOST = "absent-host";

    /** One sentence: which hosts, how many cables, and what the paths go by. */
    String describe();

    /** How many cables the paths have. */
    int cableCount();

    /** An error for each host that has no link in the fabric. Hosts with one cause share it. */
    List<Finding> absentHosts();

    /** Whether a finding is only about the cables of such hosts, so that theirs says it already. */
    boolean isAboutAbsentHosts(Finding finding);

    /** Whether an adapter of this description belongs to one of the hosts, absent or not. */
    boolean isOwn(String description);

    /** The hosts' adapters, each with its host's name as the user spelled it. */
    Map<Guid, String> adapters();

    /** Whether a port has a cable of the paths, is one of the hosts' own, or is an empty uplink of a switch on the paths. Port 0 asks about a node. */
    boolean covers(PortId port);

    /** Whether a finding is about the paths or the hosts, or about the fabric as a whole. */
    boolean covers(Finding finding);

    /** The snapshot with only the gaps that concern the hosts, for a command that reports {@link #absentHosts}. */
    Snapshot withOwnGaps(Snapshot snapshot);

    /** The same for a command that has no findings. There an absent host is one more gap. */
    default Snapshot narrow(Snapshot snapshot) {
        return withOwnGaps(snapshot)
                .withGaps(absentHosts().stream()
                        .map(host -> new Gap(List.of(), host.message(), host.advice()))
                        .toList());
    }
}
