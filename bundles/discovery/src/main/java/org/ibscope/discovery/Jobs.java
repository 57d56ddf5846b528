package org.ibscope.discovery;

import java.util.List;
import java.util.Optional;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadSession;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Finds a job's hosts, and their paths. The jobs bundle provides it; commands use it through {@link NodesOption}. */
@ProviderType
public interface Jobs {
    /**
     * Asks the batch system about one job.
     *
     * @throws InputException if there is no batch system, or it has no such job
     */
    JobHosts find(String id, Invocation call);

    /**
     * The jobs that are running now, or hold their hosts. Empty if there is no batch system.
     *
     * @throws IbException if it does not answer, or is configured and cannot be asked
     */
    Optional<List<JobHosts>> running(Invocation call);

    /** The collectors whose data the paths may go by. */
    Needs needs();

    /**
     * Finds the hosts and follows their paths.
     *
     * @param session null for a saved fabric
     * @param paths auto, tables or shortest
     * @throws InputException if a name of a user's list looks like a typing error
     */
    JobScope scope(JobHosts hosts, Snapshot snapshot, @Nullable MadSession session, String paths);

    /** Those of the hosts that belong to one of a run's subnets, with a link or without. A host may be in several. */
    JobHosts within(JobHosts hosts, Snapshot snapshot, @Nullable MadSession session);
}
