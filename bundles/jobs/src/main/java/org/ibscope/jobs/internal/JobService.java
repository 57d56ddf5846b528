package org.ibscope.jobs.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.Jobs;
import org.ibscope.discovery.Needs;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadSession;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.Paths;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

@Component(service = {Jobs.class, JobService.class})
public final class JobService implements Jobs {
    private final Paths paths;
    private final Slurm slurm = new Slurm();

    @Activate
    public JobService(@Reference Paths paths) {
        this.paths = paths;
    }

    @Override
    public JobHosts find(String id) {
        return slurm.find(id);
    }

    @Override
    public Optional<List<JobHosts>> running() {
        return slurm.running();
    }

    @Override
    public Needs needs() {
        return Needs.of(Paths.COLLECTOR);
    }

    @Override
    public JobPaths scope(JobHosts hosts, Snapshot snapshot, @Nullable MadSession session, String basis) {
        MatchedHosts matched = MatchedHosts.find(hosts, snapshot.fabric());
        return new JobPaths(
                matched,
                snapshot.fabric(),
                paths.among(matched.ports(), snapshot, session, Paths.Basis.valueOf(basis.toUpperCase(Locale.ROOT))));
    }

    /** The paths among all hosts of a fabric. */
    public HostPaths everyones(Fabric fabric) {
        return paths.among(
                Planes.of(fabric).merged().nodes().stream()
                        .filter(HostName::isHost)
                        .flatMap(node -> node.ports().stream())
                        .toList(),
                Snapshot.of(fabric),
                null,
                Paths.Basis.SHORTEST);
    }
}
