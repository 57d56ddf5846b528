package org.ibscope.repair.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.discovery.Jobs;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorContext;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.repair.internal.impact.CrossingTraffic;
import org.ibscope.repair.internal.impact.Impact;
import org.ibscope.repair.internal.impact.ImpactReport;
import org.ibscope.repair.internal.impact.Outage;
import org.ibscope.repair.internal.impact.RunningJobs;
import org.ibscope.repair.internal.impact.SubnetManagerProbe;
import org.ibscope.repair.internal.impact.Targets;
import org.ibscope.repair.internal.isolate.IsolationCollector;
import org.ibscope.routing.Paths;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** The readings that impact, isolate and restore share. The reference to the collectors tells the launcher to start them. */
@Component(
        service = RepairServices.class,
        reference =
                @Reference(
                        name = "collectors",
                        service = Collector.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
public final class RepairServices {
    private final Snapshots snapshots;
    private final CollectorRegistry collectors;
    private final Paths paths;
    private final KnownFabrics known;
    private final @Nullable Jobs jobs;

    @Activate
    public RepairServices(
            @Reference Snapshots snapshots,
            @Reference CollectorRegistry collectors,
            @Reference Paths paths,
            @Reference KnownFabrics known,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Jobs jobs) {
        this.snapshots = snapshots;
        this.collectors = collectors;
        this.paths = paths;
        this.known = known;
        this.jobs = jobs;
    }

    public Snapshots snapshots() {
        return snapshots;
    }

    /** The fabric and its isolated cables, and a file's forwarding tables. */
    public Snapshot scan(Source source) {
        return snapshots.take(
                source,
                source.file().isPresent()
                        ? Needs.of(IsolationCollector.NAME, Paths.COLLECTOR)
                                .and(Needs.ifThere(Paths.ADAPTIVE_COLLECTORS))
                        : Needs.of(IsolationCollector.NAME));
    }

    /** What a serve in this process knows. */
    public Optional<Snapshot> watched(Source source) {
        return source.session().flatMap(known::lastSweep).map(SweepResult::snapshot);
    }

    /** Only a switch may know its own labels. */
    public Targets targets(Snapshot snapshot, Source source) {
        return new Targets(
                snapshot.fabric(),
                node -> PortLabels.of(
                        source.file().isPresent()
                                ? snapshot
                                : readAt(node.ports(), Needs.quantities(), snapshot, source)));
    }

    /** Today's jobs say nothing about a saved fabric. */
    public ImpactReport impact(Snapshot snapshot, Outage outage, Source source, Paths.Basis basis) {
        Impact impact = Impact.of(snapshot, outage);
        boolean isLive = source.session().isPresent();
        RunningJobs running =
                isLive && jobs != null ? RunningJobs.ask(jobs, source.call()) : RunningJobs.NO_BATCH_SYSTEM;
        return new ImpactReport(
                impact,
                CrossingTraffic.of(impact, snapshot, source, paths, basis, running),
                running,
                Stream.concat(
                                snapshot.gaps().stream(),
                                source.session().flatMap(session -> SubnetManagerProbe.doubt(impact, session)).stream())
                        .toList(),
                isLive);
    }

    /** Runs collectors on a few ports of the live fabric. */
    public Snapshot readAt(List<Port> ports, Needs needs, Snapshot scanned, Source source) {
        return collectors.choose(needs).collectAt(ports, scanned, context(source));
    }

    public static Collector.Context context(Source source) {
        return new CollectorContext(source.session().orElseThrow(), source.call());
    }
}
