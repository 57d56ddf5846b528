package org.ibscope.routing.internal.command;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Node;
import org.ibscope.routing.internal.tables.TableFiles;
import org.ibscope.routing.internal.tables.Tables;
import org.ibscope.util.Json;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("check_lft_balance")
@Command(
        description = "List the switches whose saved tables use their ports unevenly. ibscope routes tells more.",
        exitCodeOnUsageHelp = IbCommand.BAD_INPUT)
public final class BalanceCommand implements IbCommand {
    @Option(names = "-l", required = true, paramLabel = "FILE", description = "The output of dump_fts.")
    private Path tables = Path.of("");

    @Option(
            names = "-i",
            required = true,
            paramLabel = "FILE",
            description = "The cache of ibnetdiscover, or another saved topology.")
    private Path topology = Path.of("");

    @Option(names = "-e", description = "Ignore idle ports, and accept a line board if each of its halves is balanced.")
    private boolean loosely;

    @Option(names = "-v", description = "List the balanced switches too.")
    private boolean verbose;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    private final Snapshots snapshots;

    @Activate
    public BalanceCommand(@Reference Snapshots snapshots) {
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        Fabric fabric = snapshots.fabric(Source.saved(topology, call));
        Tables saved = TableFiles.read(tables, fabric);
        LidOwners lids = new LidOwners(fabric);
        List<Json> listed = new ArrayList<>();
        saved.unicast().forEach((guid, table) -> {
            Node node = requireNonNull(fabric.node(guid));
            PortUsage usage = new PortUsage(node, table, lids);
            boolean balanced = usage.isBalanced(loosely);
            if (balanced && !verbose) {
                return;
            }
            if (json) {
                listed.add(Json.object()
                        .put("guid", guid)
                        .put("description", node.description())
                        .put("balanced", balanced)
                        .put(
                                "ports",
                                usage.counts.entrySet().stream()
                                        .map(port -> Json.object()
                                                .put("port", port.getKey())
                                                .put("lids", port.getValue()))));
            } else {
                call.out()
                        .print((balanced ? "" : "Unbalanced ") + "Switch Port Usage: " + node.description() + ", "
                                + guid + "\n");
                usage.counts.forEach((port, count) -> call.out().format(Locale.ROOT, "Port %03d: %d\n", port, count));
            }
        });
        if (json) {
            Json.report()
                    .put("complete", saved.gaps().isEmpty() && fabric.complete())
                    .put("switches", listed)
                    .print(call.out());
        }
        Stream.concat(fabric.gaps().stream(), saved.gaps().stream())
                .map(fabric::describe)
                .forEach(call::warn);
        return CLEAN;
    }
}
