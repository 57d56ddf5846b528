package org.ibscope.discovery.internal.command;

import java.io.PrintWriter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.internal.print.Exports;
import org.ibscope.discovery.internal.print.NetDiscoverPrinter;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.discovery.internal.slurm.SlurmTree;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.fabric.file.TopologyJson;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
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
public final class TopologyCommand extends FabricCommand {
    private final Scanner scanner;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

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

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "ibnetdiscover's output or cache, or an ibsim net file.")
    private @Nullable String file;

    @Activate
    public TopologyCommand(@Reference MadService mad, @Reference Scanner scanner) {
        super(mad);
        this.scanner = scanner;
    }

    @Override
    public int run(Invocation call) {
        BiConsumer<Fabric, PrintWriter> printer = printer(call);
        NodeNames names = names(call, scan.nameMap());
        Fabric fabric = (file != null ? TopologyFile.read(call.path(file)) : live(call)).withNames(names);
        try {
            printer.accept(fabric, call.out());
        } finally {
            // They may be why there is nothing to print.
            fabric.describeGaps().forEach(call::warn);
        }
        return fabric.complete() ? CLEAN : INCOMPLETE;
    }

    private Fabric live(Invocation call) {
        try (MadSession session = open(call, scan::limit)) {
            return scanner.scan(session, vendorProbes(call), call::progress);
        }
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
