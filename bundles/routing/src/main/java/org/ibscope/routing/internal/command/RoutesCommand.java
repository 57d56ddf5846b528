package org.ibscope.routing.internal.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.routing.Paths;
import org.ibscope.routing.internal.analysis.AdaptiveSwitches;
import org.ibscope.routing.internal.analysis.LiveLanes;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.check.RoutingCollector;
import org.ibscope.routing.internal.tables.TableFiles;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.routing.internal.tables.Tables;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

// The reference starts the bundles that may read adaptive routing.
@Component(
        scope = ServiceScope.PROTOTYPE,
        service = IbCommand.class,
        reference =
                @Reference(
                        name = "collectors",
                        service = Collector.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
@CommandName("routes")
@Command(
        description = {
            "Analyse the forwarding tables: reachability, loops, hops, load, multicast trees and credit loops.",
            "It writes nothing. Exits 0 if clean, 1 with warnings or errors, 2 for bad input, and 3 if a table or part of the fabric could not be read or judged."
        })
public final class RoutesCommand extends ScanCommand {
    private final Snapshots snapshots;

    @Mixin
    private final FromOption from = new FromOption();

    @Option(
            names = "--routes",
            paramLabel = "PATH",
            description =
                    "Take the tables in this file or folder: the output of ibroute or dump_fts, or an .fdbs file.")
    private @Nullable Path saved;

    @Option(names = "--links", description = "List the load on every cable between switches, not only on the busiest.")
    private boolean allLinks;

    @Option(names = "--pairs", description = "List every pair of hosts that is cut off.")
    private boolean allPairs;

    @Option(
            names = "--static-routing",
            description = "Adaptive routing is off, though the saved tables or the switches do not say so.")
    private boolean saidStatic;

    @Option(names = "--groups", paramLabel = "SWITCH", description = "Show only this switch's adaptive groups.")
    private @Nullable String groupsOf;

    @Option(
            names = "--between",
            arity = "2",
            paramLabel = "HOST",
            description = "Show only the ways from one host to another, hop by hop.")
    private List<String> between = new ArrayList<>();

    @Activate
    public RoutesCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad);
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        if (from.file() == null && saved == null && KnownFabrics.isFromSa(call)) {
            throw usage("Reading the forwarding tables needs SMPs, so with --source sa name them with --routes");
        }
        if (between.size() > 2
                || Stream.of(groupsOf != null, !between.isEmpty(), allLinks || allPairs)
                                .filter(given -> given)
                                .count()
                        > 1) {
            throw usage("Give --groups or --between once, and without each other, --links or --pairs");
        }
        // Before the scan, which would be spent in vain on a bad file.
        Function<Fabric, Tables> files = saved == null ? null : TableFiles.read(saved);
        try (Source source = source(call, from.file()).withProbes(false)) {
            Snapshot snapshot = take(source);
            Fabric fabric = snapshot.fabric();
            AdaptiveSwitches read = RoutingCollector.adaptive(snapshot, saidStatic);
            AdaptiveSwitches adaptive = files == null ? read : read.withoutTables();
            if (groupsOf != null) {
                return showGroups(fabric, groupsOf, adaptive, call);
            }
            Routing routing = files != null
                    ? new Routing(fabric, files.apply(fabric), adaptive, null)
                    : source.session()
                            .map(session -> live(session, fabric, adaptive, call))
                            .or(() -> snapshot.get(Routing.class))
                            .orElseThrow(
                                    () -> usage(from.file() + " has no forwarding tables: name them with --routes"));
            return between.isEmpty()
                    ? show(new RoutesReport(fabric, routing, snapshot.collectorsGaps()), call)
                    : show(
                            new WayListing(
                                    fabric, between.get(0), between.get(1), routing.tables(), routing.adaptive()),
                            call);
        }
    }

    /** The fabric with what is known of adaptive routing, and with a file's own tables unless others are named. */
    private Snapshot take(Source source) {
        Needs needs = new Needs(Set.of(), (name, measures) -> RoutingCollector.ADAPTIVE.contains(name));
        Map<String, List<String>> settings = new HashMap<>();
        if (saved == null && from.file() == null) {
            settings.put(RoutingCollector.ROUTES.name(), List.of(""));
        } else if (saved == null) {
            needs = needs.and(Needs.of(Paths.COLLECTOR));
        }
        if (saidStatic) {
            settings.put(RoutingCollector.STATIC.name(), List.of(""));
        }
        return snapshots.take(source, needs, snapshots.prepare(needs, settings));
    }

    private int show(RoutesReport report, Invocation call) {
        if (json()) {
            report.json(allPairs).print(call.out());
        } else {
            new RoutesText(report, call.out()).print(allLinks, allPairs);
        }
        return report.exitStatus();
    }

    private int show(WayListing ways, Invocation call) {
        if (json()) {
            ways.json().print(call.out());
        } else {
            ways.print(call.out());
        }
        return !ways.isComplete() ? INCOMPLETE : ways.hasFaults() ? FINDINGS : CLEAN;
    }

    private int showGroups(Fabric fabric, String name, AdaptiveSwitches adaptive, Invocation call) {
        Node node = NodeFinder.one(fabric, name);
        if (!node.isSwitch()) {
            throw usage(node + " is not a switch");
        }
        GroupListing groups = new GroupListing(fabric, node, adaptive);
        if (json()) {
            groups.json().print(call.out());
        } else {
            groups.print(call.out());
        }
        return groups.isComplete() ? CLEAN : INCOMPLETE;
    }

    private Routing live(MadSession session, Fabric fabric, AdaptiveSwitches adaptive, Invocation call) {
        return new Routing(
                fabric,
                TableReader.all(session, fabric, adaptive::table, call::progress),
                adaptive,
                new LiveLanes(mad(), session, fabric, call::progress));
    }
}
