package org.ibscope.discovery.internal.snapshot;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.collect.EarlyReader;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.collect.CollectorContext;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SubnetPorts;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.Json;
import org.ibscope.whiteboard.Deadline;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

@Component
public final class SnapshotService implements Snapshots {
    private final Discovery discovery;
    private final FabricFiles files;
    private final CollectorRegistry registry;
    private final KnownFabrics known;

    /** Null only without a framework. */
    @Reference
    private @Nullable Subnets subnets;

    @Activate
    public SnapshotService(
            @Reference Discovery discovery,
            @Reference FabricFiles files,
            @Reference CollectorRegistry registry,
            @Reference KnownFabrics known) {
        this.known = known;
        this.discovery = discovery;
        this.files = files;
        this.registry = registry;
    }

    @Override
    public Snapshot prepare(Needs needs, Settings settings) {
        Snapshot asked = Snapshot.of(new FabricBuilder().build()).withSettings(settings);
        asked.settings(Deadline.OPTION.name()).forEach(Deadline.OPTION::validate);
        return registry.choose(needs).apply(asked, (own, given) -> {
            own.options().forEach(option -> given.settings(option.name()).forEach(option::validate));
            return own.prepare(given);
        });
    }

    @Override
    public Fabric fabric(Source source) {
        return source.fabric().orElseGet(() -> read(source));
    }

    private Fabric read(Source source) {
        return source.session()
                .map(session ->
                        known.fabric(session, source.call(), source.names()).orElseGet(() -> scan(session, source)))
                .orElseGet(() -> open(source).fabric())
                .withNames(source.names());
    }

    @Override
    public String subnetName(Source source, Fabric read) {
        return source.session()
                .map(MadSession::localPort)
                .map(port -> subnets == null ? port.name() : subnets.nameOf(read, port))
                .orElse("");
    }

    @Override
    public List<Gap> lostSubnets(LocalPort own, SubnetPorts ports, Supplier<List<Fabric>> seen) {
        Subnets store = subnets;
        return store == null
                ? List.of()
                : store.lost(ports, seen).entrySet().stream()
                        .filter(lost -> !lost.getValue().isReachedBy(own.device(), own.number()))
                        .map(lost -> new Gap(
                                List.of(),
                                "the subnet " + lost.getValue() + " could not be read, since " + lost.getKey()
                                        + (ports.all().stream().anyMatch(lost.getKey()::is)
                                                ? " is not Active"
                                                : " is gone"),
                                "Check that adapter and its driver, its cable, its switch and the subnet manager. If this host has left that subnet for good, delete "
                                        + lost.getValue().folder() + "."))
                        .toList();
    }

    private Fabric scan(MadSession session, Source source) {
        return discovery.scan(session, source.probes(), source.call()::progress);
    }

    private Snapshot open(Source source) {
        return files.open(SnapshotReader.Input.of(source.file().orElseThrow()));
    }

    @Override
    public Snapshot take(Source source, Needs needs, Snapshot prepared) {
        CollectorRunner runner = registry.choose(needs);
        return source.session()
                .map(session -> live(session, source, runner, source.withOthers(prepared)))
                .orElseGet(() -> runner.apply(restore(source, runner, prepared), Collector::loadSaved))
                .withGaps(runner.gaps());
    }

    private Snapshot live(MadSession session, Source source, CollectorRunner all, Snapshot prepared) {
        Invocation call = source.call();
        Function<Fabric, Snapshot> load =
                fabric -> all.apply(prepared.withFabric(fabric.withNames(source.names())), Collector::load);
        Collector.Context context = new CollectorContext(session, call);
        boolean isDirect = session.options().allowsSmps();
        BiFunction<CollectorRunner, Snapshot, Snapshot> collect = (runner, loaded) -> {
            Predicate<RegisteredCollector> isBarred =
                    each -> !isDirect && each.declared().sendsSmps();
            ManagersView view = new ManagersView(runner.only(isBarred).collectors().stream()
                    .map(RegisteredCollector::name)
                    .toList());
            return runner.only(isBarred.negate())
                    .collect(isDirect ? loaded : loaded.with(ManagersView.class, view), context);
        };
        Optional<ServiceMemory> memory = known.memory(session, call, source.names());
        if (memory.isPresent()) {
            return recall(memory.get(), all, load.apply(memory.get().fabric()), collect, call);
        }
        UnaryOperator<Snapshot> read = loaded -> collect.apply(all, loaded).takenAt(Instant.now());
        return source.fabric()
                .filter(any -> !isDirect)
                .or(() -> known.managersView(session, call))
                .map(load)
                .map(read)
                .map(snapshot ->
                        snapshot.withNote("This is the subnet manager's view of the fabric, as of its last sweep."))
                .orElseGet(() -> LiveReading.take(
                        read.apply(
                                load.apply(source.fabric().orElseGet(() -> firstScan(all, prepared, context, source)))),
                        () -> scan(session, source),
                        load.andThen(read),
                        all::doubtsScan,
                        call::warn));
    }

    /** What the service lacks, has only from too long ago, or has read with other options, is read now. */
    private Snapshot recall(
            ServiceMemory memory,
            CollectorRunner all,
            Snapshot loaded,
            BiFunction<CollectorRunner, Snapshot, Snapshot> collect,
            Invocation call) {
        Instant limit = known.oldestValid(call), oldest = memory.scanned();
        Set<RegisteredCollector> recalled = new HashSet<>();
        Snapshot snapshot = loaded;
        for (RegisteredCollector each : all.collectors()) {
            ServiceMemory.Reading held = memory.readings().get(each.name());
            if (held == null
                    || held.time().isBefore(limit)
                    || !held.fits(each.declared().options(), loaded)) {
                continue;
            }
            Optional<Snapshot> added = each.ask("recalling", loaded, own -> own.recall(held.added()));
            if (added.isPresent()) {
                recalled.add(each);
                snapshot = each.join(snapshot, added.get());
                oldest = Collections.min(List.of(oldest, held.time()));
            }
        }
        KnownFabrics.sayAge(oldest, call);
        return collect.apply(all.only(each -> !recalled.contains(each)), snapshot)
                .takenAt(oldest);
    }

    /** Collectors that can do so read beside it. */
    private Fabric firstScan(CollectorRunner runner, Snapshot prepared, Collector.Context context, Source source) {
        List<EarlyReader.HeadStart> early =
                runner.early(EarlyReader.class, prepared, context, (own, its) -> own.begin(prepared, its)).stream()
                        .flatMap(Optional::stream)
                        .toList();
        try {
            Fabric fabric = discovery.scan(
                    context.session(),
                    source.probes(),
                    source.call()::progress,
                    (seen, batch) -> early.forEach(each -> each.met(seen, batch)));
            early.forEach(EarlyReader.HeadStart::end);
            return fabric;
        } finally {
            early.forEach(EarlyReader.HeadStart::cancel);
        }
    }

    private Snapshot restore(Source source, CollectorRunner runner, Snapshot prepared) {
        Snapshot saved = open(source);
        Optional<SnapshotFile.CollectorData> data = saved.get(SnapshotFile.CollectorData.class);
        Snapshot restored = runner.restore(
                prepared.withFabric(saved.fabric().withNames(source.names())).plus(saved),
                name -> data.flatMap(all -> all.byName().get(name).optional()));
        return data.map(all -> restored.with(SnapshotFile.CollectorData.class, all.emptied()))
                .orElse(restored);
    }

    @Override
    public Snapshot save(Snapshot snapshot, Path file) {
        List<Gap> failures = new ArrayList<>();
        Json data = Json.object();
        registry.choose(Needs.everything()).savePacked(snapshot, failures::add).forEach(data::put);
        Snapshot result = snapshot.withGaps(failures);
        SnapshotFile.write(file, SnapshotFile.encode(result, data));
        return result;
    }
}
