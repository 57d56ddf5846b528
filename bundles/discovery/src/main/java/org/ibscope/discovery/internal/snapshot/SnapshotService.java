package org.ibscope.discovery.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorContext;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.collect.EarlyReader;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.discovery.collect.RegisteredCollector;
import org.ibscope.discovery.collect.ServiceMemory;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.plugin.Deadline;
import org.ibscope.fabric.plugin.PluginFailure;
import org.ibscope.mad.MadSession;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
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
        CollectorRegistry.Choice choice = registry.choose(needs);
        Snapshot snapshot = Snapshot.of(new FabricBuilder().build()).withSettings(settings);
        snapshot.settings(Deadline.OPTION.name()).forEach(Deadline.OPTION::validate);
        for (RegisteredCollector collector : choice.collectors()) {
            snapshot = collector.apply(snapshot, (own, given) -> {
                collector
                        .declared()
                        .options()
                        .forEach(option -> given.settings(option.name()).forEach(option::validate));
                return own.prepare(given);
            });
        }
        return snapshot;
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

    private Fabric scan(MadSession session, Source source) {
        return discovery.scan(session, source.probes(), source.call()::progress);
    }

    private Snapshot open(Source source) {
        return files.open(SnapshotReader.Input.of(source.file().orElseThrow()));
    }

    @Override
    public Snapshot take(Source source, Needs needs, Snapshot prepared) {
        CollectorRegistry.Choice choice = registry.choose(needs);
        return source.session()
                .map(session -> live(session, source, choice, source.withOthers(prepared)))
                .orElseGet(() -> choice.apply(restore(source, choice, prepared), Collector::loadSaved))
                .withGaps(choice.gaps());
    }

    private Snapshot live(MadSession session, Source source, CollectorRegistry.Choice all, Snapshot prepared) {
        Invocation call = source.call();
        Function<Fabric, Snapshot> load =
                fabric -> all.apply(prepared.withFabric(fabric.withNames(source.names())), Collector::load);
        BiFunction<CollectorRegistry.Choice, Snapshot, Snapshot> collect = (choice, loaded) -> {
            Predicate<RegisteredCollector> mayRun = collector ->
                    session.options().allowsSmps() || !collector.declared().sendsSmps();
            Set<String> unread = choice.collectors().stream()
                    .filter(mayRun.negate())
                    .flatMap(collector ->
                            Stream.concat(Stream.of(collector.name()), collector.declared().serves().stream()))
                    .collect(Collectors.toSet());
            return choice.only(mayRun)
                    .collect(
                            session.options().allowsSmps()
                                    ? loaded
                                    : loaded.with(ManagersView.class, new ManagersView(unread)),
                            () -> new CollectorContext(session, call));
        };
        Optional<ServiceMemory> memory = known.memory(session, call, source.names());
        if (memory.isPresent()) {
            return recall(memory.get(), all, load.apply(memory.get().fabric()), collect, call, known.oldestValid(call));
        }
        UnaryOperator<Snapshot> read = loaded -> collect.apply(all, loaded).with(Instant.class, Instant.now());
        return source.fabric()
                .filter(any -> !session.options().allowsSmps())
                .or(() -> known.managersView(session, call))
                .map(load)
                .map(read)
                .map(snapshot ->
                        snapshot.withNote("This is the subnet manager's view of the fabric, as of its last sweep."))
                .orElseGet(() -> LiveReading.take(
                        read.apply(source.fabric()
                                .map(load)
                                .orElseGet(() -> firstScan(session, source, all, prepared, load))),
                        () -> scan(session, source),
                        load.andThen(read),
                        all::doubtsScan,
                        call::warn));
    }

    /** Collectors that can do so read beside it. */
    private Snapshot firstScan(
            MadSession session,
            Source source,
            CollectorRegistry.Choice choice,
            Snapshot prepared,
            Function<Fabric, Snapshot> load) {
        List<EarlyReader.HeadStart> early = choice.collectors().stream()
                .flatMap(collector ->
                        collector.beginEarly(prepared, new CollectorContext(session, source.call())).stream())
                .toList();
        try {
            Snapshot snapshot = load.apply(discovery.scan(
                    session,
                    source.probes(),
                    source.call()::progress,
                    (seen, batch) -> early.forEach(each -> each.met(seen, batch))));
            for (EarlyReader.HeadStart each : early) {
                snapshot = each.end(snapshot);
            }
            return snapshot;
        } finally {
            early.forEach(EarlyReader.HeadStart::cancel);
        }
    }

    /** What the service lacks, or has only from too long ago, is read now. */
    private static Snapshot recall(
            ServiceMemory memory,
            CollectorRegistry.Choice all,
            Snapshot loaded,
            BiFunction<CollectorRegistry.Choice, Snapshot, Snapshot> collect,
            Invocation call,
            Instant limit) {
        Instant oldest = memory.scanned();
        Set<RegisteredCollector> recalled = new HashSet<>();
        Snapshot snapshot = loaded;
        for (RegisteredCollector collector : all.collectors()) {
            ServiceMemory.Reading reading =
                    memory.recall(collector, loaded, limit).orElse(null);
            if (reading != null) {
                recalled.add(collector);
                snapshot = collector.join(snapshot, reading.added());
                oldest = Collections.min(List.of(oldest, reading.time()));
            }
        }
        KnownFabrics.sayAge(oldest, call);
        return collect.apply(all.only(collector -> !recalled.contains(collector)), snapshot)
                .with(Instant.class, oldest);
    }

    private Snapshot restore(Source source, CollectorRegistry.Choice choice, Snapshot prepared) {
        Snapshot saved = open(source);
        Snapshot snapshot =
                prepared.withFabric(saved.fabric().withNames(source.names())).plus(saved);
        JsonInput data = saved.get(SnapshotFile.CollectorData.class)
                .map(SnapshotFile.CollectorData::byName)
                .orElse(null);
        if (data == null) {
            return snapshot;
        }

        for (RegisteredCollector collector : choice.collectors()) {
            Optional<JsonInput> own = data.get(collector.name()).optional();
            if (own.isPresent()) {
                snapshot = collector.apply(snapshot, (each, so) -> each.restore(so, own.get()));
            }
        }
        return snapshot;
    }

    @Override
    public Snapshot save(Snapshot snapshot, Path file) {
        Json data = Json.object();
        Snapshot result = snapshot;
        for (RegisteredCollector collector : registry.choose(Needs.everything()).collectors()) {
            try {
                // Written within the call, since the collector's streams run only then.
                collector
                        .plugin()
                        .call(
                                "saving the " + collector.name(),
                                Deadline.in(snapshot, collector.declared().deadline()),
                                own -> own.save(snapshot).map(Json::written))
                        .ifPresent(saved -> data.put(collector.name(), saved));
            } catch (PluginFailure e) {
                result = result.with(collector.gap(e));
            }
        }
        UserFiles.write(file, (SnapshotFile.encode(result, data).line() + "\n").getBytes(UTF_8));
        return result;
    }
}
