package org.ibscope.discovery.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorContext;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.collect.CollectorRunner;
import org.ibscope.discovery.collect.EarlyReader;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.discovery.collect.RegisteredCollector;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.watch.ServiceMemory;
import org.ibscope.mad.MadSession;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.Json;
import org.ibscope.util.UserFiles;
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
        BiFunction<Snapshot, Map<RegisteredCollector, ServiceMemory.Reading>, Snapshot> collect =
                (loaded, recalled) -> {
                    Predicate<RegisteredCollector> mayRun =
                            each -> isDirect || !each.declared().sendsSmps() || recalled.containsKey(each);
                    Set<String> unread = all.only(mayRun.negate()).collectors().stream()
                            .map(RegisteredCollector::name)
                            .collect(Collectors.toSet());
                    return all.only(mayRun)
                            .sweep(
                                    isDirect ? loaded : loaded.with(ManagersView.class, new ManagersView(unread)),
                                    context,
                                    new CollectorRunner.Past() {
                                        @Override
                                        public Optional<UnaryOperator<Snapshot>> instead(
                                                RegisteredCollector collector) {
                                            return Optional.ofNullable(recalled.get(collector))
                                                    .map(held -> soFar -> held.added());
                                        }
                                    })
                            .snapshot();
                };
        ServiceMemory memory = known.memory(session, call, source.names()).orElse(null);
        if (memory != null) {
            // What the service lacks, or has only from too long ago, is read now.
            Snapshot loaded = load.apply(memory.fabric());
            Map<RegisteredCollector, ServiceMemory.Reading> recalled =
                    all.recall(memory, loaded, known.oldestValid(call));
            Instant oldest = recalled.values().stream()
                    .map(ServiceMemory.Reading::time)
                    .reduce(memory.scanned(), BinaryOperator.minBy(Comparator.naturalOrder()));
            KnownFabrics.sayAge(oldest, call);
            return collect.apply(loaded, recalled).takenAt(oldest);
        }
        UnaryOperator<Snapshot> read = loaded -> collect.apply(loaded, Map.of()).takenAt(Instant.now());
        return source.fabric()
                .filter(any -> !isDirect)
                .or(() -> known.managersView(session, call))
                .map(load)
                .map(read)
                .map(snapshot ->
                        snapshot.withNote("This is the subnet manager's view of the fabric, as of its last sweep."))
                .orElseGet(() -> LiveReading.take(
                        read.apply(load.apply(source.fabric()
                                .orElseGet(() -> scanBeside(all.beginEarly(prepared, context), session, source)))),
                        () -> scan(session, source),
                        load.andThen(read),
                        all::doubtsScan,
                        call::warn));
    }

    private Fabric scanBeside(List<EarlyReader.HeadStart> early, MadSession session, Source source) {
        try {
            Fabric fabric = discovery.scan(
                    session,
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
        return runner.restore(
                prepared.withFabric(saved.fabric().withNames(source.names())).plus(saved),
                name -> saved.get(SnapshotFile.CollectorData.class)
                        .flatMap(data -> data.byName().get(name).optional()));
    }

    @Override
    public Snapshot save(Snapshot snapshot, Path file) {
        CollectorRunner.Saved saved = registry.choose(Needs.everything()).save(snapshot);
        Json data = Json.object();
        saved.byName().forEach(data::put);
        Snapshot result = snapshot.withGaps(saved.gaps());
        UserFiles.write(file, (SnapshotFile.encode(result, data).line() + "\n").getBytes(UTF_8));
        return result;
    }
}
