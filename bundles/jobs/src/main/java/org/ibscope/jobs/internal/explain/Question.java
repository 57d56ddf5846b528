package org.ibscope.jobs.internal.explain;

import java.util.List;
import java.util.Optional;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.NodesOption;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.JobService;
import org.ibscope.mad.MadSession;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** What explain is asked about: the hosts that the user named, or else those of the evidence. */
record Question(NodesOption nodes, List<JobEvidence> evidence, JobService jobs, Invocation call) {
    Optional<JobHosts> named() {
        return nodes.hosts(call);
    }

    /** That of the evidence, or else the job's. */
    Optional<TimeRange> time() {
        return evidence.stream()
                .flatMap(each -> each.time().stream())
                .findFirst()
                .or(() -> named().map(JobHosts::time));
    }

    Needs needs() {
        return jobs.needs();
    }

    List<JobEvidence> evidenceIn(Snapshot subnet) {
        return evidence.stream().map(each -> each.within(subnet)).toList();
    }

    /** Empty if the evidence has no host in this subnet. */
    Optional<JobPaths> paths(Snapshot snapshot, @Nullable MadSession session) {
        if (named().isPresent()) {
            return nodes.scope(snapshot, session, call).map(JobPaths.class::cast);
        }
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        List<String> names = evidenceIn(snapshot).stream()
                .flatMap(each -> each.hosts(fabric).stream())
                .distinct()
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(jobs.scope(new JobHosts(names, null, null), snapshot, session, "auto"));
    }
}
