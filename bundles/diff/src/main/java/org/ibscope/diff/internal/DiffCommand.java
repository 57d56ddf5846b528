package org.ibscope.diff.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.RegisteredComparison;
import org.ibscope.mad.MadService;
import org.ibscope.util.Text;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.Whiteboard;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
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
        reference = {
            @Reference(
                    name = "collectors",
                    service = Collector.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC),
            @Reference(
                    name = "comparisons",
                    service = Comparison.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC)
        })
@CommandName("diff")
@Command(
        description = {
            "Show what changed between two states of a fabric: nodes, cables, rates, errors, LIDs, firmware, subnet managers, partitions, routes and more.",
            "Exits 1 if something is gone, has moved, is slower, has more errors or has drifted. Exits 2 for bad usage, and 3 if either side is incomplete or something could not be compared."
        })
public final class DiffCommand extends ScanCommand {
    private final Snapshots snapshots;
    private final Whiteboard<Comparison, RegisteredComparison.Declaration> registered;

    @Option(names = "--all", description = "List every change, not only the first few of each kind.")
    private boolean all;

    @Option(
            names = "--deadline",
            paramLabel = "SECONDS",
            description =
                    "Stop loading or comparing one kind of data after this many seconds. The default is 30 for most, and more on a large fabric.")
    private @Nullable String deadline;

    @Parameters(index = "0", paramLabel = "OLD", description = "A snapshot or any topology file.")
    private String oldFile = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NEW",
            description = "The newer snapshot or topology file. By default, the live fabric.")
    private @Nullable String newFile;

    @Activate
    public DiffCommand(@Reference MadService mad, @Reference Snapshots snapshots, BundleContext context) {
        super(mad);
        this.snapshots = snapshots;
        registered = Whiteboard.of(context, Comparison.class, RegisteredComparison.Declaration::of);
    }

    @Override
    public int run(Invocation call) {
        Needs comparable = Needs.of(Counters.COLLECTOR).and(Needs.quantities());
        Whiteboard.Members<Comparison, RegisteredComparison.Declaration> members = registered.now();
        List<RegisteredComparison> comparisons = RegisteredComparison.all(members);
        Snapshot old = take(call, oldFile, comparable.and(needs(comparisons)), Map.of());
        List<RegisteredComparison> possible = comparisons.stream()
                .filter(each -> each.compare(old, old).isPresent())
                .toList();
        Map<String, List<String>> options = new HashMap<>();
        if (newFile == null) {
            possible.forEach(each -> options.putAll(each.declared().options()));
        }
        // A topology file has neither, so reading them live would be in vain.
        boolean hasValues = !DiffCoverage.isTopology(old);
        Needs needs = needs(possible).and(hasValues || newFile != null ? comparable : Needs.of());
        SnapshotDiff diff =
                new SnapshotDiff(old, take(call, newFile, needs, options).withGaps(members.broken()), comparisons);
        if (json()) {
            diff.json().print(call.out());
        } else {
            diff.lines(all).forEach(line -> call.out().print(Text.printable(line) + "\n"));
        }
        return diff.exitStatus();
    }

    private static Needs needs(List<RegisteredComparison> comparisons) {
        return Needs.of(comparisons.stream()
                .flatMap(each -> each.declared().needs().stream())
                .distinct()
                .toArray(String[]::new));
    }

    private Snapshot take(Invocation call, @Nullable String file, Needs needs, Map<String, List<String>> options) {
        Settings settings =
                Settings.of(options).with(Deadline.OPTION.name(), deadline == null ? List.of() : List.of(deadline));
        try (Source source = source(call, file)) {
            return snapshots.take(source, needs, snapshots.prepare(needs, settings));
        }
    }
}
