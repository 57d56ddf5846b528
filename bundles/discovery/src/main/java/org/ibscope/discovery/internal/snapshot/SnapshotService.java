package org.ibscope.discovery.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.collect.CollectorContext;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.collect.RegisteredCollector;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.SnapshotReader;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.plugin.Deadline;
import org.ibscope.fabric.plugin.PluginFailure;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.UserFiles;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

@Component
public final class SnapshotService implements Snapshots {
    private final Discovery discovery;
    private final FabricFiles files;
    private final CollectorRegistry registry;

    @Activate
    public SnapshotService(
            @Reference Discovery discovery, @Reference FabricFiles files, @Reference CollectorRegistry registry) {
        this.discovery = discovery;
        this.files = files;
        this.registry = registry;
    }

    @Override
    public Snapshot prepare(Needs needs, Map<String, List<String>> settings) {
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
        return source.session()
                .map(session -> discovery.scan(session, source.probes(), source.call()::progress))
                .orElseGet(() -> open(source).fabric())
                .withNames(source.names());
    }

    private Snapshot open(Source source) {
        return files.open(SnapshotReader.Input.of(source.file().orElseThrow()));
    }

    @Override
    public Snapshot take(Source source, Needs needs, Snapshot prepared) {
        CollectorRegistry.Choice choice = registry.choose(needs);
        return source.session()
                .map(session -> LiveReading.take(
                        () -> fabric(source),
                        fabric -> choice.collect(
                                        choice.apply(prepared.withFabric(fabric), Collector::load),
                                        () -> new CollectorContext(session, source.call()))
                                .with(Instant.class, Instant.now()),
                        choice::doubtsScan,
                        source.call()::warn))
                .orElseGet(() -> choice.apply(restore(source, choice, prepared), Collector::load))
                .withGaps(choice.gaps());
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
                result = result.with(e.gap());
            }
        }
        UserFiles.write(file, (SnapshotFile.encode(result, data).line() + "\n").getBytes(UTF_8));
        return result;
    }
}
