package org.ibscope.reach.internal.pair;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorContext;
import org.ibscope.health.Partitions;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.reach.internal.multicast.Groups;
import org.ibscope.routing.Paths;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Component(
        scope = ServiceScope.PROTOTYPE,
        service = IbCommand.class,
        // So that the launcher starts the bundle which reads the partitions.
        reference =
                @Reference(
                        name = "collectors",
                        service = Collector.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
@CommandName("reach")
@Command(
        description = {
            "Say whether two hosts or adapters can talk, and what stops them.",
            "Exits 1 if RDMA or IPoIB cannot work between them, and 3 if that cannot be known."
        })
public final class ReachCommand extends ScanCommand {
    private final Snapshots snapshots;
    private final CollectorRegistry collectors;
    private final Paths paths;

    @Mixin
    private final FromOption from = new FromOption();

    @Parameters(
            index = "0",
            paramLabel = "A",
            description = "A host, an adapter such as gpu014:mlx5_5, a GUID or a LID.")
    private String first = "";

    @Parameters(index = "1", paramLabel = "B", description = "The other one.")
    private String second = "";

    /** One subnet, as far as it has been read. */
    private record Scanned(Source source, Snapshot snapshot) {
        Fabric merged() {
            return Planes.of(snapshot.fabric()).merged();
        }

        boolean has(Port port) {
            return port.equals(merged().port(port.id()));
        }
    }

    @Activate
    public ReachCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference CollectorRegistry collectors,
            @Reference Paths paths) {
        super(mad);
        this.snapshots = snapshots;
        this.collectors = collectors;
        this.paths = paths;
    }

    @Override
    public int run(Invocation call) {
        try (Sources sources = sources(call, from.file(), snapshots)) {
            // This refuses a LID that several subnets have.
            List.of(first, second).forEach(sources::having);
            List<Snapshot> scans = sources.take(sources.all(), this::scan);
            List<Scanned> subnets = IntStream.range(0, scans.size())
                    .mapToObj(i -> new Scanned(sources.all().get(i), scans.get(i)))
                    .toList();
            List<Fabric> fabrics = subnets.stream().map(Scanned::merged).toList();
            Party a = Party.find(first, fabrics), b = Party.find(second, fabrics);
            List<Scanned> read =
                    subnets.stream().map(each -> readEnds(each, a, b)).toList();
            boolean isComplete = scans.stream()
                    .flatMap(scan -> scan.gaps().stream())
                    .allMatch(gap -> !gap.collector().isEmpty());
            ReachReport report = new ReachReport(
                    first,
                    second,
                    new Pairing(fabrics, isComplete, (one, other) -> judge(one, other, read)).verdicts(a, b));
            if (json()) {
                report.json().print(call.out());
            } else {
                report.print(call.out());
            }
            return switch (report.ipoib()) {
                case OK, ASSUMED -> CLEAN;
                case UNKNOWN -> INCOMPLETE;
                case FAILED -> FINDINGS;
            };
        }
    }

    private Snapshot scan(Source source) {
        return source.session().isPresent()
                ? source.start(snapshots.fabric(source))
                : snapshots.take(
                        source,
                        Needs.of(Partitions.COLLECTOR, Groups.COLLECTOR, Paths.COLLECTOR)
                                .and(Needs.ifThere(Paths.ADAPTIVE_COLLECTORS)));
    }

    /** Reads the groups, and the partitions of only the two and of the local port, whose keys say which groups are shown. */
    private Scanned readEnds(Scanned subnet, Party a, Party b) {
        MadSession session = subnet.source.session().orElse(null);
        if (session == null
                || !Stream.of(a, b).allMatch(party -> party.ports().stream().anyMatch(subnet::has))) {
            return subnet;
        }
        Fabric whole = subnet.snapshot.fabric();
        Set<Node> ends = Stream.of(a.ports().stream(), b.ports().stream(), Stream.ofNullable(whole.origin()))
                .flatMap(ports -> ports.flatMap(port -> Planes.of(whole).planes(port.id()).stream()))
                .map(Port::node)
                .collect(Collectors.toSet());
        // The switches stay, since the directed routes lead through them.
        Fabric part = whole.part(node -> node.isSwitch() || ends.contains(node), port -> true);
        Needs needs = session.options().allowsSmps() ? Needs.of(Partitions.COLLECTOR, Groups.COLLECTOR) : Needs.of();
        Snapshot read = collectors
                .choose(needs)
                .collect(subnet.snapshot.withFabric(part), new CollectorContext(session, subnet.source.call()));
        read.collectorsGaps().stream().map(whole::describe).forEach(subnet.source.call()::warn);
        return new Scanned(subnet.source, read.withFabric(whole));
    }

    private Verdict judge(Port a, Port b, List<Scanned> subnets) {
        return subnets.stream()
                .filter(subnet -> subnet.has(a) && subnet.has(b))
                .findFirst()
                .map(subnet -> new PairJudge(
                                a,
                                b,
                                subnet.snapshot,
                                (source, target) -> paths.trace(
                                        source,
                                        target,
                                        subnet.snapshot,
                                        subnet.source.session().orElse(null)))
                        .judge())
                .orElseGet(
                        () -> new Verdict(
                                PairJudge.name(a),
                                PairJudge.name(b),
                                List.of(
                                        Step.failed(
                                                Step.Topic.LINK,
                                                "they are in different subnets",
                                                "Use adapters that are in one subnet. ibscope does not follow a path through a router."))));
    }
}
