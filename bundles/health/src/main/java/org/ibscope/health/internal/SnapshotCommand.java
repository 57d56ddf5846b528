package org.ibscope.health.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.SilentSwitches;
import org.ibscope.health.CommandContext;
import org.ibscope.health.Health;
import org.ibscope.health.internal.checks.CounterCollector;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.util.Json;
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
@CommandName("snapshot")
@Command(
        description = {
            "Save the fabric, its counters and all else that check reads, for check --from and diff.",
            "It holds no keys. Exits 3 if part of the fabric could not be read; the rest is saved all the same."
        })
public final class SnapshotCommand extends FabricCommand {
    private final Discovery discovery;
    private final Health health;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Option(
            names = {"--routes", "--tables"},
            description = "Save the forwarding tables too.")
    private boolean routes;

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            description = "Save two readings of the counters, this far apart.")
    private @Nullable String window;

    @Parameters(paramLabel = "FILE")
    private String file = "";

    @Activate
    public SnapshotCommand(@Reference MadService mad, @Reference Discovery discovery, @Reference Health health) {
        super(mad);
        this.discovery = discovery;
        this.health = health;
    }

    @Override
    public int run(Invocation call) {
        Map<String, List<String>> settings = new HashMap<>(Map.of("routes", routes ? List.of("") : List.of()));
        CounterCollector.setWindow(settings, window);
        Snapshot prepared = health.prepare(settings);
        NodeNames names = names(call, scan.nameMap());
        Snapshot snapshot;
        try (MadSession session = open(call, scan::limit)) {
            snapshot = LiveReading.take(
                    health,
                    () -> discovery
                            .scan(session, vendorProbes(call), call::progress)
                            .withNames(names),
                    prepared,
                    new CommandContext(session, call));
        }
        health.save(snapshot, call.path(file));
        Fabric fabric = snapshot.fabric();
        if (json()) {
            Json.report()
                    .put("file", file)
                    .put("complete", snapshot.complete())
                    .put("unread", snapshot.gaps().stream().map(fabric::json))
                    .print(call.out());
        } else {
            call.warn("saved " + fabric.census() + (snapshot.complete() ? "" : " (incomplete)") + " in " + file);
        }
        SilentSwitches.describe(fabric, snapshot.gaps()).forEach(unread -> call.warn(unread.message()));
        return snapshot.complete() ? CLEAN : INCOMPLETE;
    }
}
