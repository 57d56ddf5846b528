package org.ibscope.health.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.discovery.internal.snapshot.SnapshotService;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorContext;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.mad.MadSession;

/** Checks and collectors without a framework. The lists may change between runs. */
final class TestRun {
    final List<Check> checks = new ArrayList<>();
    final List<Collector> collectors = new ArrayList<>();
    private final CollectorRegistry registry = new CollectorRegistry(collectors);
    final Health health = HealthRunner.of(
            checks,
            registry,
            new SnapshotService(new Scanner(), new FabricFiles(List.of()), registry, new KnownFabrics()));

    Snapshot prepare(Map<String, List<String>> settings) {
        return health.prepare(settings, Needs.of());
    }

    Report check(Snapshot prepared, MadSession session) {
        CollectorRunner choice = registry.choose(health.needs(prepared));
        Snapshot loaded =
                choice.apply(prepared.withFabric(new Scanner().scan(session, false, status -> {})), Collector::load);
        return health.judge(choice.collect(loaded, new CollectorContext(session, note -> {}, status -> {}))
                .withGaps(choice.gaps()));
    }
}
