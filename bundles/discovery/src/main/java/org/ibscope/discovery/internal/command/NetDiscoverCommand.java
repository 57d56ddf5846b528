package org.ibscope.discovery.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.discovery.internal.print.DiffKey;
import org.ibscope.discovery.internal.print.Exports;
import org.ibscope.discovery.internal.print.NetDiscoverDiff;
import org.ibscope.discovery.internal.print.NetDiscoverPrinter;
import org.ibscope.discovery.internal.scan.ScanPlan;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.file.CacheFile;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("ibnetdiscover")
@Command(description = "Scan the fabric and print its topology.")
public final class NetDiscoverCommand extends DiagCommand {
    private final Scanner scanner;
    private final KnownFabrics known;
    private List<NodeType> listed = List.of();
    private long sent;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Option(
            names = {"-f", "--full"},
            description = "Add each port's speed, width and VL codes.")
    private boolean full;

    @Option(
            names = {"-s", "--show"},
            description = "Print each node as the scan comes to it.")
    private boolean show;

    @Option(
            names = {"-g", "--grouping"},
            description = "Group nodes by chassis.")
    private boolean grouped;

    @Option(
            names = {"-p", "--ports"},
            description = "Print a line for each port.")
    private boolean ports;

    @Option(
            names = {"-m", "--max_hops"},
            description = "Add the longest route and the number of MADs.")
    private boolean maxHops;

    @Option(names = "--cache", paramLabel = "FILE", description = "Also write the fabric to a cache.")
    private @Nullable Path cache;

    @Option(names = "--load-cache", paramLabel = "FILE", description = "Read a cache in place of scanning.")
    private @Nullable Path loadCache;

    @Option(names = "--diff", paramLabel = "FILE", description = "Print what has changed since this cache.")
    private @Nullable Path diff;

    @Option(
            names = "--diffcheck",
            paramLabel = "KEYS",
            description = "What --diff compares: sw,ca,router,port (the default), lid, nodedesc.")
    private String diffKeys = "sw,ca,router,port";

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "Write to this file.")
    private @Nullable Path file;

    @Activate
    public NetDiscoverCommand(@Reference MadService mad, @Reference Scanner scanner, @Reference KnownFabrics known) {
        super(mad, "DGKLs");
        this.scanner = scanner;
        this.known = known;
    }

    @Option(
            names = {"-l", "--list"},
            description = "List the nodes.")
    void listAll(boolean given) {
        listed = List.of(NodeType.values());
    }

    @Option(
            names = {"-H", "--Hca_list"},
            description = "List the channel adapters.")
    void listAdapters(boolean given) {
        listed = List.of(NodeType.CA);
    }

    @Option(
            names = {"-S", "--Switch_list"},
            description = "List the switches.")
    void listSwitches(boolean given) {
        listed = List.of(NodeType.SWITCH);
    }

    @Option(
            names = {"-R", "--Router_list"},
            description = "List the routers.")
    void listRouters(boolean given) {
        listed = List.of(NodeType.ROUTER);
    }

    @Override
    public int run(Invocation call) {
        Set<DiffKey> keys = DiffKey.parse(diffKeys, EnumSet.complementOf(EnumSet.of(DiffKey.STATE)))
                .orElseThrow(() -> usage("--diffcheck " + Text.quote(diffKeys) + " has an unknown key"));
        if (json() && (diff != null || show)) {
            throw usage("--json goes with neither --diff nor -s");
        }
        NodeNames names = names(call, scan.nameMap());
        Fabric before = diff == null ? null : CacheFile.read(diff);
        Fabric fabric = loadCache != null ? CacheFile.read(loadCache) : live(call, names);
        StringWriter saved = new StringWriter();
        // The original prints its port list on standard output even when it is given a file.
        PrintWriter out = file == null || ports ? call.out() : new PrintWriter(saved);
        NetDiscoverPrinter printer = new NetDiscoverPrinter(fabric, names, out);
        if (json()) {
            (listed.isEmpty()
                            ? TopologyJson.of(fabric.withNames(names))
                            : Exports.json(fabric.withNames(names), listed))
                    .print(out);
        } else if (ports) {
            printer.ports();
        } else if (!listed.isEmpty()) {
            listed.forEach(printer::list);
        } else if (before != null) {
            new NetDiscoverDiff(keys, names, full, out).print(before, fabric);
        } else {
            printer.topology(
                    full,
                    grouped,
                    maxHops
                            ? List.of(
                                    "Reported max hops discovered: " + longestRoute(fabric), "Total MADs used: " + sent)
                            : List.of());
        }
        fabric.describeGaps().forEach(call::warn);
        if (file != null) {
            UserFiles.write(file, saved.toString().getBytes(UTF_8));
        }
        if (cache != null) {
            CacheFile.write(cache, fabric, longestRoute(fabric));
        }
        return CLEAN;
    }

    private Fabric live(Invocation call, NodeNames names) {
        ScanPlan whole = ScanPlan.whole(vendorProbes(call), call::progress);
        ScanPlan plan = !(full || show || ports || json()) && cache == null && diff == null ? whole.outline() : whole;
        try (MadSession session = open(call, scan::limit)) {
            Fabric fabric = known.fabric(session, call, names)
                    .orElseGet(() -> scanner.scan(
                            session,
                            show
                                    ? plan.telling(arrival -> call.out().print(NetDiscoverPrinter.arrival(arrival)))
                                    : plan));
            sent = session.sent();
            return fabric;
        }
    }

    /** As the original counts it: it follows every cable of a switch but the one that it came in by. */
    private static int longestRoute(Fabric fabric) {
        Port origin = fabric.origin();
        if (origin == null) {
            return 0;
        }
        Map<Node, Integer> hops = new HashMap<>(Map.of(origin.node(), 0));
        int longest = 0;
        for (Deque<Node> queue = new ArrayDeque<>(hops.keySet()); !queue.isEmpty(); ) {
            Node node = queue.remove();
            int next = requireNonNull(hops.get(node)) + 1;
            List<Port> peers = (node.isSwitch() ? node.ports() : List.of(origin))
                    .stream().map(Port::peer).filter(Objects::nonNull).toList();
            if (peers.size() > (next == 1 ? 0 : 1)) {
                longest = next;
            }
            peers.stream()
                    .map(Port::node)
                    .filter(peer -> peer.isSwitch() && hops.putIfAbsent(peer, next) == null)
                    .forEach(queue::add);
        }
        return longest;
    }
}
