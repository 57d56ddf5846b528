package org.ibscope.health.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.graph.SilentSwitches;
import org.ibscope.mad.MadService;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.DeclaredOptions;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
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
@CommandName("snapshot")
@Command(
        description = {
            "Save the fabric, its counters and all else that check reads, for check --from and diff.",
            "It holds no keys. Exits 3 if part of the fabric could not be read; the rest is still saved."
        })
public final class SnapshotCommand extends ScanCommand {
    private final Snapshots snapshots;
    private final CollectorRegistry collectors;
    private final DeclaredOptions options = new DeclaredOptions();

    @Parameters(paramLabel = "FILE", description = "A name that ends in .gz gives a gzipped file.")
    private String file = "";

    @Activate
    public SnapshotCommand(
            @Reference MadService mad, @Reference Snapshots snapshots, @Reference CollectorRegistry collectors) {
        super(mad);
        this.snapshots = snapshots;
        this.collectors = collectors;
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        options.declare(
                spec,
                Stream.concat(
                        collectors.options().stream().filter(option -> !option.isForChecksOnly()),
                        Stream.of(Deadline.OPTION)),
                false);
    }

    @Override
    public int run(Invocation call) {
        Snapshot prepared = snapshots.prepare(Needs.everything(), options.settings(call));
        Snapshot snapshot;
        try (Source source = source(call, null)) {
            snapshot = snapshots.take(source, Needs.everything(), prepared);
        }
        String written = snapshot.complete() || !isComplete(call.path(file), call)
                ? file
                : file.replaceFirst("(?i)((\\.json)?(\\.gz)?)$", ".incomplete$1");
        snapshot = snapshots.save(snapshot, call.path(written));
        Fabric fabric = snapshot.fabric();
        if (json()) {
            Json.report()
                    .put("file", written)
                    .put("complete", snapshot.complete())
                    .put("unread", snapshot.distinctGaps().stream().map(fabric::json))
                    .print(call.out());
        } else {
            call.warn("saved " + fabric.census() + (snapshot.complete() ? "" : " (incomplete)") + " in " + written
                    + (written.equals(file) ? "" : ", so that the complete snapshot in " + file + " stays"));
        }
        SilentSwitches.describe(fabric, snapshot.distinctGaps()).forEach(unread -> call.warn(unread.message()));
        return snapshot.complete() ? CLEAN : INCOMPLETE;
    }

    /** Whether a file holds a whole fabric, in any form that can be read. A pipe or a device holds nothing. */
    private boolean isComplete(Path old, Invocation call) {
        try {
            return Files.isRegularFile(old)
                    && snapshots.take(Source.saved(old, call), Needs.of()).complete();
        } catch (InputException e) {
            return false;
        }
    }
}
