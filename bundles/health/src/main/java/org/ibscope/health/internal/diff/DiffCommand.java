package org.ibscope.health.internal.diff;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.CommandContext;
import org.ibscope.health.Counters;
import org.ibscope.health.Health;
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
@CommandName("diff")
@Command(
        description = {
            "Show the nodes and cables that came, went, moved or slowed, and the errors that grew.",
            "Exits 1 if something went, moved, slowed or grew, 2 for bad usage, and 3 if either side is incomplete."
        })
public final class DiffCommand extends FabricCommand {
    /** Of all that collectors read, only the counters are compared. */
    private static final Map<String, List<String>> COUNTERS = Map.of("only", List.of("error-counters"));

    private final Discovery discovery;
    private final Health health;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Option(names = "--all", description = "List every change, not only the first few of each kind.")
    private boolean all;

    @Parameters(index = "0", paramLabel = "OLD", description = "A snapshot or any topology file.")
    private String oldFile = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "NEW", description = "Another. By default, the live fabric.")
    private @Nullable String newFile;

    @Activate
    public DiffCommand(@Reference MadService mad, @Reference Discovery discovery, @Reference Health health) {
        super(mad);
        this.discovery = discovery;
        this.health = health;
    }

    @Override
    public int run(Invocation call) {
        NodeNames names = names(call, scan.nameMap());
        Function<String, Snapshot> saved =
                file -> health.open(health.prepare(COUNTERS), call.path(file), names, note -> {});
        Snapshot old = saved.apply(oldFile);
        SnapshotDiff diff = new SnapshotDiff(
                old, newFile == null ? live(call, names, old.get(Counters.class).isPresent()) : saved.apply(newFile));
        if (json()) {
            diff.json().print(call.out());
        } else {
            diff.lines(all).forEach(line -> call.out().print(Text.printable(line) + "\n"));
        }
        return diff.exitStatus();
    }

    private Snapshot live(Invocation call, NodeNames names, boolean counters) {
        try (MadSession session = open(call, scan::limit)) {
            Fabric fabric =
                    discovery.scan(session, vendorProbes(call), call::progress).withNames(names);
            return counters
                    ? health.collect(health.prepare(COUNTERS), fabric, any -> true, new CommandContext(session, call))
                    : Snapshot.of(fabric);
        }
    }
}
