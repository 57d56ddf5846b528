package org.ibscope.routing.internal.command;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.routing.internal.analysis.Coverage;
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
            "It writes nothing. Exits 0 if clean, 1 with warnings or errors, 2 for bad input, and 3 if a table or part of the fabric could not be read."
        })
public final class RoutesCommand extends FabricCommand {
    private final Discovery discovery;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Option(
            names = "--from",
            paramLabel = "TOPOLOGY",
            description = "Take a saved topology in place of scanning. It needs --routes.")
    private @Nullable String from;

    @Option(
            names = "--routes",
            paramLabel = "PATH",
            description = "Take the tables that ibroute or dump_fts saved in this file or folder.")
    private @Nullable String saved;

    @Option(names = "--links", description = "List the load on every cable between switches, not only on the busiest.")
    private boolean allLinks;

    @Option(names = "--pairs", description = "List every pair of hosts that is cut off.")
    private boolean allPairs;

    @Activate
    public RoutesCommand(@Reference MadService mad, @Reference Discovery discovery) {
        super(mad);
        this.discovery = discovery;
    }

    @Override
    public int run(Invocation call) {
        if (from != null && saved == null) {
            throw usage("A topology has no forwarding tables: name them with --routes");
        }
        NodeNames names = names(call, scan.nameMap());
        Fabric topology = from == null
                ? null
                : analysable(TopologyFile.read(call.path(from)).withNames(names));
        // Before the scan, which would be spent in vain on a bad file.
        Function<Fabric, Tables> tables = saved == null ? null : TableFiles.read(call.path(saved));
        RoutesReport report = topology == null ? live(call, names, tables) : saved(topology, requireNonNull(tables));
        if (json()) {
            report.json(allPairs).print(call.out());
        } else {
            new RoutesText(report, call.out()).print(allLinks, allPairs);
        }
        return report.exitStatus();
    }

    private RoutesReport live(Invocation call, NodeNames names, @Nullable Function<Fabric, Tables> tables) {
        try (MadSession session = open(call, scan::limit)) {
            Fabric fabric =
                    analysable(discovery.scan(session, false, call::progress).withNames(names));
            return tables != null
                    ? saved(fabric, tables)
                    : new RoutesReport(
                            fabric,
                            new Routing(
                                    fabric,
                                    TableReader.all(session, fabric, call::progress),
                                    new LiveLanes(mad(), session, fabric, call::progress)));
        }
    }

    private static Fabric analysable(Fabric fabric) {
        Coverage.obstacle(fabric).ifPresent(reason -> {
            throw new IbException("The routes were not analysed: " + reason);
        });
        return fabric;
    }

    private static RoutesReport saved(Fabric fabric, Function<Fabric, Tables> tables) {
        return new RoutesReport(fabric, new Routing(fabric, tables.apply(fabric), null));
    }
}
