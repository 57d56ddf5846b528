package org.ibscope.diff.internal;

import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(
        scope = ServiceScope.PROTOTYPE,
        service = IbCommand.class,
        reference =
                @Reference(
                        name = "collectors",
                        service = Collector.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
@CommandName("diff")
@Command(
        description = {
            "Show what changed between two states of a fabric: nodes, cables, rates, errors, LIDs, firmware and other values.",
            "Exits 1 if something is gone, has moved, is slower or has more errors. Exits 2 for bad usage, and 3 if either side is incomplete or something could not be compared."
        })
public final class DiffCommand extends ScanCommand {
    private final Snapshots snapshots;

    @Option(names = "--all", description = "List every change, not only the first few of each kind.")
    private boolean all;

    @Parameters(index = "0", paramLabel = "OLD", description = "A snapshot or any topology file.")
    private String oldFile = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NEW",
            description = "The newer snapshot or topology file. By default, the live fabric.")
    private @Nullable String newFile;

    @Activate
    public DiffCommand(@Reference MadService mad, @Reference Snapshots snapshots) {
        super(mad);
        this.snapshots = snapshots;
    }

    @Override
    public int run(Invocation call) {
        Needs comparable = Needs.of(Counters.COLLECTOR).and(Needs.quantities());
        Snapshot old = take(call, oldFile, comparable);
        // A topology file has neither, so reading them live would be in vain.
        boolean hasValues = !DiffCoverage.isTopology(old);
        SnapshotDiff diff =
                new SnapshotDiff(old, take(call, newFile, hasValues || newFile != null ? comparable : Needs.of()));
        if (json()) {
            diff.json().print(call.out());
        } else {
            diff.lines(all).forEach(line -> call.out().print(Text.printable(line) + "\n"));
        }
        return diff.exitStatus();
    }

    private Snapshot take(Invocation call, @Nullable String file, Needs needs) {
        try (Source source = source(call, file)) {
            return snapshots.take(source, needs);
        }
    }
}
