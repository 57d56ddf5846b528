package org.ibscope.repair.internal.impact;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.Jobs;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.names.HostKinds;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;

/**
 * What the batch system says is running.
 *
 * @param all null if there is no batch system, or if it did not answer
 * @param failure why it did not answer; or null
 */
public record RunningJobs(
        @Nullable List<JobHosts> all, @Nullable String failure) {
    public static final RunningJobs NO_BATCH_SYSTEM = new RunningJobs(null, null);

    /** What squeue says on a host that has Slurm's package, and belongs to no cluster. */
    private static final String NOT_SET_UP = "Could not establish a configuration source";

    public static RunningJobs ask(Jobs slurm, Invocation call) {
        try {
            return new RunningJobs(slurm.running(call).orElse(null), null);
        } catch (IbException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            String why = String.valueOf(e.getMessage());
            return why.contains(NOT_SET_UP) ? NO_BATCH_SYSTEM : new RunningJobs(null, why);
        }
    }

    /** The jobs on the host that an adapter of this description belongs to. */
    public List<JobHosts> on(String adapter) {
        Optional<String> host = HostName.parse(adapter).map(HostKinds::host);
        return all == null || host.isEmpty()
                ? List.of()
                : all.stream()
                        .filter(job -> hosts(job).anyMatch(host.get()::equals))
                        .toList();
    }

    /** Why a job may use an adapter although {@link #on} gives none. */
    public Optional<String> doubtAbout(String adapter, Fabric fabric) {
        if (all == null || all.isEmpty()) {
            return Optional.ofNullable(failure);
        }
        if (HostName.parse(adapter).isEmpty()) {
            return Optional.of("an adapter does not name its host; --node-name-map can name it");
        }
        return otherNames(fabric);
    }

    /** Not empty if jobs run, and none on a host that the fabric has. Slurm may call node1 what its adapter calls node1-ib. */
    Optional<String> otherNames(Fabric fabric) {
        Set<String> known = fabric.nodes().stream()
                .flatMap(node -> HostName.of(node).stream())
                .map(HostKinds::host)
                .collect(Collectors.toSet());
        return all != null
                        && !all.isEmpty()
                        && all.stream().flatMap(RunningJobs::hosts).noneMatch(known::contains)
                ? Optional.of("no adapter has the name of a host that runs a job; --node-name-map can rename them")
                : Optional.empty();
    }

    static Stream<String> hosts(JobHosts job) {
        return job.names().stream().map(HostKinds::key);
    }
}
