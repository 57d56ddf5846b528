package org.ibscope.discovery.internal.command;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.discovery.diags.StartPoint;
import org.ibscope.discovery.internal.print.DiffKey;
import org.ibscope.discovery.internal.print.Exports;
import org.ibscope.discovery.internal.print.LinkInfoPrinter;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.file.CacheFile;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("iblinkinfo")
@Command(description = "Print the state, rate and far end of every port.")
public final class LinkInfoCommand extends DiagCommand {
    private final Scanner scanner;
    private final KnownFabrics known;
    private @Nullable NodeType only;

    private int failureStatus = 1;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Option(
            names = {"-S", "--switch", "-G", "--port-guid"},
            paramLabel = "GUID",
            description = "Scan only around the port with this GUID, and print its node.")
    private @Nullable String guid;

    @Option(
            names = {"-D", "--Direct"},
            paramLabel = "ROUTE",
            description = "Scan only around the node at this directed route, and print it.")
    private @Nullable String route;

    @Option(
            names = {"-a", "--all"},
            description = "Print every node of such a partial scan.")
    private boolean all;

    @Option(
            names = {"-n", "--hops"},
            paramLabel = "N",
            description = "How far a partial scan goes; 1 by default.")
    private String hops = "0";

    @Option(
            names = {"-d", "--down"},
            description = "Print only the ports that are down.")
    private boolean downOnly;

    @Option(
            names = {"-l", "--line"},
            description = "Name both ends on each line.")
    private boolean oneLine;

    @Option(
            names = {"-p", "--additional"},
            description = "Add HoqLife and VLStallCount.")
    private boolean settings;

    @Option(names = "--load-cache", paramLabel = "FILE", description = "Read a cache in place of scanning.")
    private @Nullable Path loadCache;

    @Option(names = "--diff", paramLabel = "FILE", description = "Print what has changed since this cache.")
    private @Nullable Path diff;

    @Option(
            names = "--diffcheck",
            paramLabel = "KEYS",
            description = "What --diff compares: port,state (the default), lid, nodedesc.")
    private String diffKeys = "port,state";

    @Option(
            names = "--filterdownports",
            paramLabel = "FILE",
            description = "Leave out ports that were down in this cache too.")
    private @Nullable Path wasDown;

    @Activate
    public LinkInfoCommand(@Reference MadService mad, @Reference Scanner scanner, @Reference KnownFabrics known) {
        super(mad, "KL");
        this.scanner = scanner;
        this.known = known;
    }

    @Option(names = "--switches-only", description = "Print only switches.")
    void switchesOnly(boolean given) {
        only = NodeType.SWITCH;
    }

    @Option(names = "--cas-only", description = "Print only channel adapters.")
    void adaptersOnly(boolean given) {
        only = NodeType.CA;
    }

    @Override
    public int run(Invocation call) {
        Set<DiffKey> keys = DiffKey.parse(diffKeys, EnumSet.range(DiffKey.PORT, DiffKey.NODEDESC))
                .orElseThrow(() -> usage("--diffcheck " + Text.quote(diffKeys) + " has an unknown key"));
        if (json() && diff != null) {
            throw usage("--json does not go with --diff");
        }
        if (route != null && loadCache != null) {
            throw new InputException("-D needs the live fabric, so it does not go with --load-cache");
        }
        NodeNames names = names(call, scan.nameMap());
        StartPoint start = StartPoint.parse(route, guid);

        // The original fails with 1, but with 255 over these two files.
        failureStatus = FAILED;
        Fabric before = diff == null ? null : CacheFile.read(diff);
        LinkInfoPrinter.Style style = new LinkInfoPrinter.Style(
                downOnly, oneLine, settings, wasDown == null ? null : CacheFile.read(wasDown));
        failureStatus = 1;
        StartPoint.Found found = loadCache != null
                ? new StartPoint.Found(CacheFile.read(loadCache), start.port())
                : live(call, start, names);
        Fabric fabric = json() ? found.fabric().withNames(names) : found.fabric();
        Predicate<Node> which = selection(call, found);
        LinkInfoPrinter printer =
                new LinkInfoPrinter(names, style, before == null ? List.of(fabric) : List.of(before, fabric));
        if (json()) {
            Exports.json(fabric, fabric.nodes().stream().filter(which).flatMap(printer::selected))
                    .print(call.out());
        } else if (before != null) {
            printer.diff(before, fabric, keys, which, call.out());
        } else {
            fabric.nodes().stream().filter(which).forEach(node -> call.out().print(printer.node(node, "")));
        }
        fabric.describeGaps().forEach(call::warn);
        return CLEAN;
    }

    private Predicate<Node> selection(Invocation call, StartPoint.Found found) {
        Predicate<Node> ofType = node -> only == null || node.type() == only;
        if (all || found.port() == null) {
            return ofType;
        }
        // By GUID, so that it also picks the node in the fabric that --diff compares with.
        Set<Guid> named = found.nodes(call, json()).map(Node::guid).collect(Collectors.toSet());
        return ofType.and(node -> named.contains(node.guid()));
    }

    private StartPoint.Found live(Invocation call, StartPoint start, NodeNames names) {
        int reach = Numbers.parseInt("-n", hops, 0, Integer.MAX_VALUE);
        try (MadSession session = open(call, scan::limit)) {
            return start.known(known, session, call, names, reach > 0 || (all && guid != null))
                    .orElseGet(() -> start.scan(call, session, scanner, mad(), reach, vendorProbes(call)));
        }
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        spec.addOption(OptionSpec.builder("-R").hidden(true).build());
    }

    @Override
    public int failureStatus(IbException failure) {
        return failureStatus;
    }
}
