package org.ibscope.discovery.internal.command;

import java.io.PrintWriter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.internal.print.Exports;
import org.ibscope.discovery.internal.print.NetDiscoverPrinter;
import org.ibscope.discovery.internal.slurm.SlurmTree;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.mad.MadService;
import org.ibscope.mad.NodeNames;
import org.ibscope.util.Text;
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
@CommandName("topology")
@Command(
        description = {"Show the live fabric or a saved one, or convert it.", "Exits 3 if part of it could not be read."
        })
public final class TopologyCommand extends ScanCommand {
    private final Snapshots snapshots;

    @Mixin
    private final FromOption from = new FromOption();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "summary (the default), json, ibnetdiscover, csv, dot, slurm or slurm-yaml.")
    private @Nullable String format;

    @Option(
            names = "--hca",
            paramLabel = "NAME",
            split = ",",
            description = "For Slurm: go by the adapters of this name only, such as mlx5_0.")
    private Set<String> rails = new HashSet<>();

    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The same as --from FILE.")
    private @Nullable String file;

    @Activate
    public TopologyCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad);
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        BiConsumer<Fabric, PrintWriter> printer = printer(call);
        if (file != null && from.file() != null) {
            throw usage("Give either FILE or --from");
        }
        Fabric fabric;
        try (Source source = source(call, file != null ? file : from.file())) {
            fabric = snapshots.fabric(source);
        }
        try {
            printer.accept(fabric, call.out());
        } finally {
            // They may be why there is nothing to print.
            fabric.describeGaps().forEach(call::warn);
        }
        return fabric.complete() ? CLEAN : INCOMPLETE;
    }

    private BiConsumer<Fabric, PrintWriter> printer(Invocation call) {
        String chosen = format != null ? format.toLowerCase(Locale.ROOT) : json() ? "json" : "summary";
        if (json() && !chosen.equals("json")) {
            throw usage("--json and --format " + chosen + " do not go together");
        }
        if (!rails.isEmpty() && !chosen.startsWith("slurm")) {
            throw usage("--hca goes with --format slurm or slurm-yaml");
        }
        return switch (chosen) {
            case "summary" -> Exports::summary;
            case "json" -> (fabric, out) -> TopologyJson.of(fabric).print(out);
            case "csv" -> Exports::csv;
            case "dot" -> Exports::dot;
            case "slurm" -> (fabric, out) -> new SlurmTree(fabric, rails, call::warn).conf(out);
            case "slurm-yaml" -> (fabric, out) -> new SlurmTree(fabric, rails, call::warn).yaml(out);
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
                throw usage("There is no format " + Text.quote(chosen)
                        + "; choose summary, json, ibnetdiscover, csv, dot, slurm or slurm-yaml");
        };
    }
}
