package org.ibscope.repair.internal.isolate;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.collect.CollectorContext;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.collect.RegisteredCollector;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.plugin.PluginFailure;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** Reads a cable on trial with the registered collectors, and judges it with the registered checks. */
final class LiveInstruments implements TrialJudge.Instruments {
    /** For messages about a damaged first reading. */
    private static final Path RECORD = Path.of("the record of isolations");

    private final Health health;
    private final Fabric scanned;
    private final Supplier<CollectorContext> contexts;

    /** Those that take part in a window: their data grows with time. */
    private final CollectorRegistry.Choice counting;

    LiveInstruments(CollectorRegistry collectors, Health health, Fabric scanned, Supplier<CollectorContext> contexts) {
        this.health = health;
        this.scanned = scanned;
        this.contexts = contexts;
        counting = collectors
                .choose(Needs.everything())
                .only(each -> each.declared().options().contains(Collector.WINDOW));
    }

    @Override
    public Snapshot read(Link cable, List<String> thresholds) {
        Snapshot settings = health.prepare(Map.of("threshold", thresholds), Needs.of());
        return RepairServices.readAt(cable.ends(), counting, settings.withFabric(scanned), contexts);
    }

    @Override
    public Map<String, String> save(Snapshot reading) {
        Map<String, String> saved = new HashMap<>();
        for (RegisteredCollector collector : counting.collectors()) {
            try {
                collector
                        .plugin()
                        .call(
                                "saving the " + collector.name(),
                                collector.declared().deadline(),
                                own -> own.save(reading).map(Json::line))
                        .ifPresent(text -> saved.put(collector.name(), text));
            } catch (PluginFailure e) {
                throw new IbException(String.valueOf(e.getMessage()), e);
            }
        }
        return saved;
    }

    @Override
    public Snapshot restore(Map<String, String> saved) {
        return counting.only(collector -> saved.containsKey(collector.name()))
                .apply(
                        Snapshot.of(scanned),
                        (own, start) ->
                                own.restore(start, JsonInput.parse(RECORD, requireNonNull(saved.get(own.name())))));
    }

    @Override
    public Snapshot countFrom(Snapshot reading, Snapshot start) {
        return counting.apply(reading, (own, now) -> own.countFrom(now, start));
    }

    @Override
    public Report judge(Snapshot reading) {
        return health.judge(reading);
    }

    @Override
    public boolean countsErrors(String check) {
        Needs needs = health.needs(check);
        return counting.collectors().stream()
                .anyMatch(each -> needs.includes(
                        each.name(), each.declared().serves(), each.declared().measures()));
    }

    @Override
    public Instant now() {
        return Instant.now();
    }
}
