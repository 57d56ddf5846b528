package org.ibscope.routing.internal.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.DirectedRoutes;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.mad.Address;
import org.ibscope.mad.Batch;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.SwitchInfo;
import org.ibscope.routing.internal.tables.TableReader;
import org.ibscope.util.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** dump_fts, and the two scripts that it replaced. */
public abstract class DumpCommand extends DiagCommand {
    private final Snapshots snapshots;

    @Mixin
    final TableOptions options = new TableOptions();

    @Parameters(arity = "0..2", paramLabel = "LID", description = "The first and the last LID to show.")
    private List<String> bounds = new ArrayList<>();

    DumpCommand(MadService mad, Snapshots snapshots) {
        super(mad, "KGDLs");
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {

        NodeNames names = names(call, options.nameMap);
        List<Listing> listings = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        Fabric fabric;
        try (MadSession session = open(call);
                Batch batch = session.batch()) {
            options.range(bounds, name -> lidOf(session, name), call);
            fabric = snapshots.fabric(Source.live(session, call));
            unread.addAll(fabric.describeGaps());
            DirectedRoutes routes = DirectedRoutes.of(fabric);
            TableReader reader = new TableReader(batch, call::progress);
            for (Node node : fabric.nodes(NodeType.SWITCH)) {
                Route route = routes.to(requireNonNull(node.port(0)));
                Data<SwitchInfo> info = node.switchInfo();
                // What keeps a switch from being asked is among the scan's gaps.
                if (route != null && info != null) {
                    Listing.Switch device = new Listing.Switch(
                            node.guid(),
                            names.asciiName(node.guid(), node.description()),
                            node.portCount(),
                            Address.of(route),
                            "DR path slid 0; dlid 0; " + route);
                    listings.add(options.read(reader, device, info, cause -> unread.add(node + ": " + cause)));
                }
            }
            batch.drain();
        }
        LidOwners lids = new LidOwners(fabric);
        LidEndpoint[] owners = IntStream.rangeClosed(0, Lid.MAX_UNICAST)
                .mapToObj(lids::owner)
                .map(port -> port == null ? null : LidEndpoint.of(port, names))
                .toArray(LidEndpoint[]::new);
        if (json()) {
            Json.report()
                    .put("complete", unread.isEmpty())
                    .put("tables", listings.stream().map(listing -> listing.json(lid -> owners[lid])))
                    .print(call.out());
        } else {
            listings.forEach(
                    listing -> listing.print(call.out(), lid -> owners[lid], "node info not available fabric scan"));
        }
        unread.forEach(call::warn);
        return CLEAN;
    }

    /** Runs as a script that ends by naming its successor, on standard output. */
    final int runAsReplaced(IntSupplier dump, String successor, Invocation call) {
        int status = dump.getAsInt();
        if (!json()) {
            call.out().print("\n*** WARNING ***: this command has been replaced by " + successor + "\n\n\n");
        }
        return status;
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("dump_fts")
    @Command(description = "Show every switch's forwarding table.")
    public static final class Both extends DumpCommand {
        @Activate
        public Both(@Reference MadService mad, @Reference Snapshots snapshots) {
            super(mad, snapshots);
        }
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("dump_lfts")
    @Command(description = "The old name of dump_fts.")
    public static final class Linear extends DumpCommand {
        @Activate
        public Linear(@Reference MadService mad, @Reference Snapshots snapshots) {
            super(mad, snapshots);
        }

        @Override
        public int run(Invocation call) {
            return runAsReplaced(() -> super.run(call), "dump_fts", call);
        }
    }

    @Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
    @CommandName("dump_mfts")
    @Command(description = "The old name of dump_fts -M.")
    public static final class Multicast extends DumpCommand {
        @Activate
        public Multicast(@Reference MadService mad, @Reference Snapshots snapshots) {
            super(mad, snapshots);
        }

        @Override
        public int run(Invocation call) {
            options.multicast = true;
            return runAsReplaced(() -> super.run(call), "dump_fts -M", call);
        }
    }
}
