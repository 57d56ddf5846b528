package org.ibscope.repair.internal.isolate;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.util.IbException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/** Reads a cable on trial with the registered collectors, and judges it with the registered checks. */
final class LiveInstruments implements TrialJudge.Instruments {
    /** For messages about a damaged first reading. */
    private static final Path RECORD = Path.of("the record of isolations");

    private final Health health;
    private final Fabric scanned;
    private final Collector.Context context;

    /** Those that the checks of cables need. */
    private final CollectorRunner readers;

    /** Those of them that take part in a window: their data grows with time. */
    private final CollectorRunner counting;

    LiveInstruments(CollectorRegistry collectors, Health health, Fabric scanned, Collector.Context context) {
        this.health = health;
        this.scanned = scanned;
        this.context = context;
        CollectorRunner all =
                collectors.choose(Needs.everything()).only(each -> !each.name().equals(TrialCollector.NAME));
        Collection<CheckTraits> checks = health.traits().values();
        readers = all.neededBy(
                checks.stream().filter(check -> check.mayFind(Finds.Kind.CABLE)).toList(), checks);
        counting = readers.only(RegisteredCollector::hasWindow);
    }

    @Override
    public Snapshot read(Link cable, List<String> thresholds) {
        Snapshot settings = health.prepare(Map.of("threshold", thresholds), Needs.of());
        return readers.collectAt(cable.ends(), settings.withFabric(scanned), context);
    }

    @Override
    public Map<String, String> save(Snapshot reading) {
        Map<String, Json> saved = counting.save(reading, gap -> {
            throw new IbException(gap.problem());
        });
        return saved.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().line()));
    }

    @Override
    public Snapshot restore(Map<String, String> saved) {
        return counting.restore(
                Snapshot.of(scanned),
                name -> Optional.ofNullable(saved.get(name)).map(text -> JsonInput.parse(RECORD, text)));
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
        CheckTraits traits = health.traits().get(check);
        return traits != null
                && counting.collectors().stream().map(RegisteredCollector::name).anyMatch(traits.needs()::contains);
    }

    @Override
    public Instant now() {
        return Instant.now();
    }
}
