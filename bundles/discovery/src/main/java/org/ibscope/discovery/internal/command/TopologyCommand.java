package org.ibscope.discovery.internal.command;

import java.io.PrintWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.JobScope;
import org.ibscope.discovery.Jobs;
import org.ibscope.discovery.NodesOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.TopologyFormats;
import org.ibscope.discovery.internal.print.Exports;
import org.ibscope.discovery.internal.print.NetDiscoverPrinter;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.NodeNames;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.DeclaredOptions;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("topology")
@Command(
        description = {"Show the live fabric or a saved one, or convert it.", "Exits 3 if part of it could not be read."
        })
public final class TopologyCommand extends ScanCommand {
    private final Snapshots snapshots;
    private final Map<String, TopologyFormats> added = new TreeMap<>();
    private final DeclaredOptions declared = new DeclaredOptions();

    @Mixin
    private final FromOption from = new FromOption();

    @Mixin
    private final NodesOption nodes;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "summary (the default), json, ibnetdiscover, csv, dot, slurm, slurm-block, slurm-yaml, kubernetes or kueue.")
    private @Nullable String format;

    @Option(
            names = "--hca",
            paramLabel = "NAME",
            split = ",",
            description = "For a scheduler: use only the adapters with this name, such as mlx5_0.")
    private Set<String> rails = new HashSet<>();

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The same as --from FILE.")
    private @Nullable String file;

    @Activate
    public TopologyCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<TopologyFormats> formats,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Jobs jobs) {
        super(mad);
        nodes = new NodesOption(jobs);
        this.snapshots = snapshots;
        formats.forEach(each -> each.names().forEach(name -> added.put(name, each)));
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        declared.declare(spec, added.values().stream().flatMap(each -> each.options().stream()), false);
    }

    @Override
    public int run(Invocation call) {
        String chosen = chosenFormat();
        Map<Guid, String> hostNames = new HashMap<>();
        BiConsumer<Fabric, PrintWriter> printer = printer(chosen, hostNames, call);
        if (!rails.isEmpty() && !added.containsKey(chosen)) {
            throw usage("--hca goes with a scheduler's format, such as --format slurm");
        }
        boolean isLimited = nodes.hosts(call).isPresent();
        if (file != null && from.file() != null) {
            throw usage("Give either FILE or --from");
        }
        Fabric fabric;
        boolean lacksHosts = false;
        try (Source source = sourceOf(call, file != null ? file : from.file(), snapshots, nodes)) {
            if (isLimited) {
                Snapshot snapshot = snapshots.take(source, nodes.needs());
                JobScope scope = nodes.scope(snapshot, source).orElseThrow();
                hostNames.putAll(scope.adapters());
                Snapshot narrowed = scope.narrow(snapshot);
                narrowed.collectorsGaps()
                        .forEach(gap -> call.warn(snapshot.fabric().describe(gap)));
                lacksHosts = !narrowed.collectorsGaps().isEmpty();
                fabric = added.containsKey(chosen) ? narrowed.fabric() : onPaths(narrowed.fabric(), scope, call);
            } else {
                fabric = snapshots.fabric(source);
            }
        }
        try {
            printer.accept(fabric, call.out());
        } finally {
            // They may be why there is nothing to print.
            fabric.describeGaps().forEach(call::warn);
        }
        return fabric.complete() && !lacksHosts ? CLEAN : INCOMPLETE;
    }

    private static Fabric onPaths(Fabric fabric, JobScope scope, Invocation call) {
        call.warn(scope.describe());
        return fabric.part(node -> scope.covers(new PortId(node.guid(), 0)), port -> scope.covers(port.id()));
    }

    private String chosenFormat() {
        String chosen = format != null ? format.toLowerCase(Locale.ROOT) : json() ? "json" : "summary";
        if (json() && !chosen.equals("json")) {
            throw usage("--json and --format " + chosen + " do not go together");
        }
        return chosen;
    }

    /** {@code hostNames} is filled before anything is printed. */
    private BiConsumer<Fabric, PrintWriter> printer(String chosen, Map<Guid, String> hostNames, Invocation call) {
        TopologyFormats other = added.get(chosen);
        Settings options = declared.settings(call);
        for (Setting given : declared.given()) {
            if (other == null || !other.options().contains(given)) {
                throw usage("--" + given.name() + " does not go with --format " + chosen);
            }
            options.get(given.name()).forEach(given::validate);
        }
        if (other != null) {
            return (fabric, out) -> other.print(chosen, fabric, rails, hostNames, options, call);
        }
        return switch (chosen) {
            case "summary" -> Exports::summary;
            case "json" -> (fabric, out) -> TopologyJson.of(fabric).print(out);
            case "csv" -> Exports::csv;
            case "dot" -> Exports::dot;
            // The gaps go along as comments, which keep the copy from passing for a whole fabric when it is read.
            case "ibnetdiscover" ->
                (fabric, out) -> new NetDiscoverPrinter(fabric, NodeNames.NONE, out)
                        .topology(
                                false,
                                false,
                                fabric.gaps().stream()
                                        .map(gap -> TopologyFile.INCOMPLETE + Text.printable(fabric.describe(gap)))
                                        .toList());
            default ->
                throw usage(
                        "There is no format " + Text.quote(chosen) + "; choose summary, json, ibnetdiscover, csv, dot"
                                + (added.isEmpty()
                                        ? ". Slurm's formats need the bundle jobs; ibscope bundles lists those that run"
                                        : ", " + String.join(", ", added.keySet())));
        };
    }
}
