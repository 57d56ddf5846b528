package org.ibscope.routing.internal.command;

import java.nio.file.Path;
import java.util.function.Function;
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
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.routing.Paths;
import org.ibscope.routing.internal.analysis.AnalysisLimits;
import org.ibscope.routing.internal.analysis.LiveLanes;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.tables.TableFiles;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.util.IbException;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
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
        // Before the scan, which would be spent in vain on a bad file.
        Function<Fabric, Tables> tables = saved == null ? null : TableFiles.read(saved);
        RoutesReport report;
        try (Source source = source(call, from.file()).withProbes(false)) {
            Snapshot snapshot = from.file() != null && saved == null
                    ? snapshots.take(source, Needs.of(Paths.COLLECTOR))
                    : Snapshot.of(snapshots.fabric(source));
            Fabric fabric = analysable(snapshot.fabric());
            report = new RoutesReport(
                    fabric,
                    tables != null
                            ? new Routing(fabric, tables.apply(fabric), null)
                            : source.session()
                                    .map(session -> live(session, fabric, call))
                                    .or(() -> snapshot.get(Routing.class))
                                    .orElseThrow(() ->
                                            usage(from.file() + " has no forwarding tables: name them with --routes")));
        }
        if (json()) {
            report.json(allPairs).print(call.out());
        } else {
            new RoutesText(report, call.out()).print(allLinks, allPairs);
        }
        return report.exitStatus();
    }

    private Routing live(MadSession session, Fabric fabric, Invocation call) {
        return new Routing(
                fabric,
                TableReader.all(session, fabric, call::progress),
                new LiveLanes(mad(), session, fabric, call::progress));
    }

    private static Fabric analysable(Fabric fabric) {
        AnalysisLimits.obstacle(fabric).ifPresent(reason -> {
            throw new IbException("The routes were not analysed: " + reason);
        });
        return fabric;
    }
}
