package org.ibscope.jobs.internal;

import java.util.List;
import java.util.Optional;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.Jobs;

/** A batch system. Register one, and {@link Jobs} asks it too. */
public interface Scheduler {
    /** Whether a text has the form of its jobs' ids. */
    boolean isJobId(String text);

    /** As {@link Jobs#find}. */
    JobHosts find(String id, Invocation call);

    /** The files that a job's output probably went to. They may not exist. */
    default List<String> outputFiles(String id, Invocation call) {
        return List.of();
    }

    /** As {@link Jobs#running}. */
    Optional<List<JobHosts>> running(Invocation call);
}
