package org.ibscope.counters.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.DiagCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.ScanListener;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.discovery.diags.LinkText;
import org.ibscope.discovery.diags.StartPoint;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.file.CacheFile;
import org.ibscope.mad.Batch;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.Counter;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.pma.Performance;
import org.ibscope.util.InputException;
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
@CommandName("ibqueryerrors")
@Command(description = {"List the ports whose error counters exceed their thresholds.", "Exits 1 if there are any."})
public final class QueryErrorsCommand extends DiagCommand {
    private final Discovery discovery;
    private final KnownFabrics known;
    private final Performance performance;
    private final ErrorRules rules = new ErrorRules();
    private final Set<NodeType> types = EnumSet.noneOf(NodeType.class);
    private int answers;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Option(
            names = {"-G", "--port-guid", "-S"},
            paramLabel = "GUID",
            description = "Only the node with this port.")
    private @Nullable String guid;

    @Option(
            names = {"-D", "--Direct"},
            paramLabel = "ROUTE",
            description = "Only the node at this directed route.")
    private @Nullable String route;

    @Option(names = "--skip-sl", description = "Use SL 0, without asking the subnet administrator.")
    private boolean skipLevels;

    @Option(
            names = {"-r", "--report-port"},
            description = "Describe each reported port's link.")
    private boolean withLinks;

    @Option(
            names = "--threshold-file",
            paramLabel = "FILE",
            description = "Lines of NAME=VALUE; by default /etc/infiniband-diags/error_thresholds.")
    private @Nullable Path thresholdFile;

    @Option(names = "--data", description = "Add the traffic counters of ports with errors.")
    private boolean withTraffic;

    @Option(names = "--details", description = "Add the causes of discards and receive errors.")
    private boolean details;

    @Option(names = "--counters", description = "Print every port's traffic counters in place of errors.")
    private boolean trafficOnly;

    @Option(
            names = {"-k", "--clear-errors"},
            description = "Clear the error counters after reading. This is a write.")
    private boolean clearErrors;

    @Option(
            names = {"-K", "--clear-counts"},
            description = "Clear the traffic counters after reading. This is a write.")
    private boolean clearTraffic;

    @Option(
            names = "--load-cache",
            paramLabel = "FILE",
            description = "Take the nodes from a cache in place of scanning.")
    private @Nullable Path loadCache;

    @Activate
    public QueryErrorsCommand(
            @Reference MadService mad,
            @Reference Discovery discovery,
            @Reference Performance performance,
            @Reference KnownFabrics known) {
        super(mad, "DGKLs");
        this.discovery = discovery;
        this.known = known;
        this.performance = performance;
    }

    @Option(
            names = {"-s", "--suppress"},
            paramLabel = "NAMES",
            description = "Leave out these counters, with commas between them.")
    void suppress(String names) {
        Arrays.stream(names.split(","))
                .filter(name -> !name.isEmpty())
                .map(Counter::parse)
                .forEach(rules::suppress);
    }

    @Option(
            names = {"-c", "--suppress-common"},
            description = "Leave out PortRcvSwitchRelayErrors.")
    void suppressCommon(boolean given) {
        rules.suppress(Counter.RCV_RELAY_ERRORS);
    }

    @Option(names = "--switch", description = "Look at switches.")
    void switches(boolean given) {
        types.add(NodeType.SWITCH);
    }

    @Option(names = "--ca", description = "Look at channel adapters.")
    void adapters(boolean given) {
        types.add(NodeType.CA);
    }

    @Option(names = "--router", description = "Look at routers.")
    void routers(boolean given) {
        types.add(NodeType.ROUTER);
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        spec.addOption(OptionSpec.builder("-R", "--GNDN").hidden(true).build());
    }

    @Override
    public int run(Invocation call) {
        if (route != null && loadCache != null) {
            throw new InputException("-D needs the live fabric, so it does not go with --load-cache");
        }
        StartPoint start = StartPoint.parse(route, guid);
        NodeNames names = names(call, scan.nameMap());
        readThresholds(call);
        boolean clears = clearErrors || clearTraffic;
        try (MadSession session = open(call, options -> scan.limit(clears ? options.withWrites() : options))) {
            Fabric cached = loadCache == null ? null : CacheFile.read(loadCache);
            Supplier<String> status = () -> "Reading counters: " + Text.count(answers, "answer");
            ErrorSweep sweep = new ErrorSweep(
                    rules,
                    new ErrorSweep.Scope(withTraffic, trafficOnly, details),
                    skipLevels ? Map.of() : CounterReader.serviceLevels(mad(), session, call::warn),
                    () -> {
                        answers++;
                        call.progress(status);
                    });
            StartPoint.Found found = cached != null
                    ? new StartPoint.Found(cached, start.port())
                    : start.known(known, session, call, names, false)
                            .orElseGet(() -> scan(call, session, start, sweep, clears));
            Fabric fabric = found.fabric();
            List<NodeErrors> nodes;
            try (Batch batch = session.batch()) {
                Function<Port, @Nullable String> obstacle = obstacles(session, fabric);
                nodes = found.nodes(call, json())
                        .filter(node -> looksAt(node.info()))
                        .map(node -> NodeErrors.start(node, sweep, batch, obstacle))
                        .toList();
                batch.drain();
            }
            ErrorReport report = new ErrorReport(fabric, nodes, rules, trafficOnly);
            if (json()) {
                report.json(names).print(call.out());
            } else {
                report.print(names, withLinks ? new LinkText(List.of(fabric), names) : null, call.out());
            }
            // What was read must be out before anything is cleared.
            call.out().flush();
            Stream.concat(fabric.gaps().stream(), report.gaps().stream())
                    .map(fabric::describe)
                    .forEach(call::warn);
            if (clears) {
                new ErrorClearer(performance, session, clearErrors, clearTraffic, details).clear(nodes, call::warn);
            }
            return report.badPorts() > 0 ? FINDINGS : CLEAN;
        }
    }

    private void readThresholds(Invocation call) {
        Path file = thresholdFile != null ? thresholdFile : ErrorRules.SYSTEM_FILE;
        if (Files.isReadable(file)) {
            rules.read(file, call::warn);
        } else if (thresholdFile != null) {
            unusableFile(call, new InputException("cannot read " + file));
        }
    }

    private StartPoint.Found scan(
            Invocation call, MadSession session, StartPoint start, ErrorSweep sweep, boolean clears) {
        boolean probes = withLinks && vendorProbes(call);
        // What is counted between reading and clearing is lost, so a run that clears reads as late as it can.
        if (route != null || guid != null || clears || !isActive(session)) {
            return start.scan(call, session, discovery, mad(), 0, probes);
        }
        ScanListener readAhead = sweep.readingAhead(this::looksAt, trafficOnly || json());
        return new StartPoint.Found(
                withLinks
                        ? discovery.scan(session, probes, call::progress, readAhead)
                        : discovery.outline(session, call::progress, readAhead),
                null);
    }

    private boolean looksAt(Data<NodeInfo> node) {
        return types.isEmpty()
                || NodeType.of(node.get(NodeInfo.NODE_TYPE))
                        .filter(types::contains)
                        .isPresent();
    }

    private static boolean isActive(MadSession session) {
        return session.localPort().state() == PortInfo.ACTIVE;
    }

    /** Why a port cannot be asked, or null. Whichever of two ports with one LID answered, its counts would be charged to both. */
    private static Function<Port, @Nullable String> obstacles(MadSession session, Fabric fabric) {
        if (!isActive(session)) {
            return port -> "the local port is not Active";
        }
        Set<Integer> shared = new LidOwners(fabric).shared().keySet();
        return port -> !port.lid().isUnicast()
                ? "no valid LID"
                : shared.contains(port.lid().value()) ? "another port has LID " + port.lid() + " too" : null;
    }
}
