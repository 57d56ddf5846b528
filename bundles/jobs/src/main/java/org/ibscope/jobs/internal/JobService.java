package org.ibscope.jobs.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.Jobs;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadSession;
import org.ibscope.routing.HostPaths;
import org.ibscope.routing.Paths;
import org.ibscope.subnet.Subnets;
import org.ibscope.subnet.recording.History;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.InputException;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

@Component(service = {Jobs.class, JobService.class})
public final class JobService implements Jobs {
    private static final Logger LOG = LoggerFactory.getLogger(JobService.class);

    private final Paths paths;
    private final List<Scheduler> schedulers;
    private final Subnets subnets;
    private final boolean isSimulated, isReplayed;
    private final KnownFabrics known;
    private final @Nullable History history;

    @Activate
    public JobService(
            BundleContext context,
            @Reference Subnets subnets,
            @Reference Paths paths,
            @Reference(cardinality = ReferenceCardinality.AT_LEAST_ONE, policyOption = ReferencePolicyOption.GREEDY)
                    List<Scheduler> schedulers,
            @Reference KnownFabrics known,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    History history) {
        this.known = known;
        this.subnets = subnets;
        isSimulated = "sim".equals(context.getProperty("ibscope.transport"));
        isReplayed = context.getProperty("ibscope.replay") != null;
        this.history = history;
        this.paths = paths;
        this.schedulers = schedulers;
    }

    @Override
    public JobHosts find(String id, Invocation call) {
        if (isReplayed) {
            throw new InputException(
                    "this host's scheduler knows no job of a recorded fabric; give the hosts with --nodes");
        }
        // If none takes it, the first says what an id looks like.
        return schedulers.stream()
                .filter(each -> each.isJobId(id))
                .findFirst()
                .orElse(schedulers.get(0))
                .find(id, call);
    }

    @Override
    public Optional<List<JobHosts>> running(Invocation call) {
        // No real job runs on a simulated fabric, though its hosts may have the same names.
        return isSimulated || isReplayed
                ? Optional.empty()
                : schedulers.stream()
                        .flatMap(each -> each.running(call).stream())
                        .reduce((some, more) ->
                                Stream.concat(some.stream(), more.stream()).toList());
    }

    @Override
    public Needs needs() {
        return Needs.of(Paths.COLLECTOR).and(Needs.ifThere(Paths.ADAPTIVE_COLLECTORS));
    }

    @Override
    public JobHosts within(JobHosts hosts, Snapshot snapshot, @Nullable MadSession session) {
        OtherSubnets others = snapshot.get(OtherSubnets.class).orElse(OtherSubnets.NONE);
        return others.fabrics().isEmpty()
                ? hosts
                : new JobHosts(
                        SubnetHosts.of(hosts.names(), snapshot.fabric(), others, remembered(snapshot, session)),
                        hosts.id(),
                        hosts.time(),
                        hosts.doubt());
    }

    @Override
    public JobPaths scope(JobHosts hosts, Snapshot snapshot, @Nullable MadSession session, String basis) {
        MatchedHosts matched = MatchedHosts.find(hosts, snapshot, () -> remembered(snapshot, session));
        return new JobPaths(
                matched,
                snapshot.fabric(),
                RailPaths.of(
                        matched.ports(),
                        paths.among(
                                matched.ports(),
                                snapshot,
                                session,
                                Paths.Basis.valueOf(basis.toUpperCase(Locale.ROOT)))));
    }

    /** What serve has seen says nothing about a saved fabric. */
    private List<RememberedCable> remembered(Snapshot snapshot, @Nullable MadSession session) {
        List<RememberedCable> cables =
                new ArrayList<>(RememberedCable.ofPlan(snapshot).toList());
        if (session != null) {
            known.lastSweep(session)
                    .ifPresent(
                            sweep -> RememberedCable.ofService(sweep.snapshot()).forEach(cables::add));
            Instant now = Instant.now();
            try (Recording recording = history == null
                    ? null
                    : history.open(subnets.of(snapshot.fabric()).folder(), new TimeRange(now, now))
                            .orElse(null)) {
                if (recording != null) {
                    cables.addAll(RememberedCable.ofHistory(recording, snapshot.fabric()));
                }
            } catch (InputException e) {
                LOG.warn("The history cannot say where the absent hosts were: {}", e.getMessage());
            }
        }
        return cables;
    }

    /** As {@link Scheduler#outputFiles}. */
    public List<String> outputFiles(String id, Invocation call) {
        return schedulers.stream()
                .filter(each -> each.isJobId(id))
                .limit(1)
                .flatMap(each -> each.outputFiles(id, call).stream())
                .toList();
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
