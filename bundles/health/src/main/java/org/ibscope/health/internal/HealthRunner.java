package org.ibscope.health.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.file.SnapshotFile;
import org.ibscope.fabric.file.TopologyFile;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.health.internal.checks.CheckChoice;
import org.ibscope.health.internal.checks.ExpectedRate;
import org.ibscope.health.internal.checks.Thresholds;
import org.ibscope.mad.MadException;
import org.ibscope.mad.NodeNames;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One collector or check that fails costs its own result, and makes the run incomplete. */
@Component
public final class HealthRunner implements Health {
    private static final Logger LOG = LoggerFactory.getLogger(HealthRunner.class);

    private static final Set<String> OWN_SETTINGS =
            Set.of("only", "skip", "threshold", "accept", ExpectedRate.SPEED, ExpectedRate.WIDTH);

    private final List<Collector> collectors = new CopyOnWriteArrayList<>();
    private final List<Check> checks = new CopyOnWriteArrayList<>();
    private final Supplier<List<Gap>> broken;

    @Activate
    public HealthRunner(BundleContext bundles) {
        this(() -> BrokenComponents.among(bundles, Collector.class, Check.class));
    }

    public HealthRunner(Supplier<List<Gap>> broken) {
        this.broken = broken;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    public void addCollector(Collector collector) {
        collectors.add(collector);
    }

    void removeCollector(Collector collector) {
        collectors.remove(collector);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    public void addCheck(Check check) {
        checks.add(check);
    }

    void removeCheck(Check check) {
        checks.remove(check);
    }

    @Override
    public Snapshot prepare(Map<String, List<String>> settings) {
        Snapshot snapshot = Snapshot.of(new FabricBuilder().build()).withSettings(settings);
        Stream.of("only", "skip")
                .flatMap(name -> snapshot.settings(name).stream())
                .forEach(this::requireCheck);
        settings.forEach((name, values) -> {
            if (!values.isEmpty()
                    && !OWN_SETTINGS.contains(name)
                    && collectors.stream().noneMatch(each -> each.settings().contains(name))) {
                throw new InputException(
                        "--" + name + " needs a bundle that is not running; ibscope bundles lists those that are");
            }
        });
        return eachCollector(
                snapshot.with(Thresholds.class, new Thresholds(snapshot.settings("threshold")))
                        .with(
                                AcceptedFindings.class,
                                new AcceptedFindings(snapshot.settings("accept"), this::requireCheck)),
                Collector::prepare);
    }

    private void requireCheck(String id) {
        List<String> ids = checks.stream().map(Check::id).sorted().toList();
        if (!ids.contains(id)) {
            throw new InputException("there is no check " + Text.quote(id) + "; there are " + String.join(", ", ids));
        }
    }

    private List<Collector> collectors(Snapshot snapshot) {
        return collectors.stream()
                .filter(each -> each.serves().isEmpty()
                        || each.serves().stream().anyMatch(id -> CheckChoice.includes(snapshot, id)))
                .sorted(Comparator.comparing(Collector::name))
                .toList();
    }

    @Override
    public Snapshot collect(Snapshot prepared, Fabric fabric, Predicate<Collector> which, Collector.Context context) {
        Snapshot loaded = eachCollector(prepared.withFabric(fabric), Collector::load);
        return eachCollector(
                        loaded,
                        (collector, snapshot) ->
                                which.test(collector) ? collector.collect(snapshot, context) : snapshot)
                .with(Instant.class, Instant.now());
    }

    @Override
    public boolean doubtsScan(Snapshot collected) {
        return collected.gaps().stream()
                        .skip(collected.fabric().gaps().size())
                        .anyMatch(gap -> gap.cause() == Gap.Cause.UNREAD)
                || collectors(collected).stream().anyMatch(collector -> doubtsScan(collector, collected));
    }

    private static boolean doubtsScan(Collector collector, Snapshot collected) {
        try {
            return collector.doubtsScan(collected);
        } catch (RuntimeException | LinkageError e) {
            LOG.debug("{} could not judge the scan", collector.name(), e);
            return true;
        }
    }

    private Snapshot eachCollector(Snapshot start, BiFunction<Collector, Snapshot, Snapshot> step) {
        Snapshot snapshot = start;
        for (Collector collector : collectors(start)) {
            try {
                snapshot = step.apply(collector, snapshot);
            } catch (InputException e) {
                throw e;
            } catch (RuntimeException | LinkageError e) {
                MadException.rethrowIfCancelled(e);
                snapshot = snapshot.with(breakdown("reading the " + collector.name(), e));
            }
        }
        return snapshot;
    }

    @Override
    public Snapshot open(Snapshot prepared, Path file, NodeNames names, Consumer<String> note) {
        TopologyFile.Content content = TopologyFile.open(file);
        Snapshot snapshot = prepared.withFabric(content.fabric().withNames(names));
        JsonInput root = content.snapshot();
        if (root != null) {
            JsonInput data = root.get("data");
            data.names().stream()
                    .filter(name ->
                            collectors.stream().noneMatch(each -> each.name().equals(name)))
                    .forEach(name ->
                            note.accept(file + " holds " + Text.quote(name) + ", which no running bundle reads"));
            snapshot = eachCollector(
                    snapshot.with(Instant.class, root.get("taken").text(Instant::parse))
                            .withGaps(root.get("unread")
                                    .items()
                                    .map(SnapshotFile::gap)
                                    .toList()),
                    (collector, so) -> data.get(collector.name())
                            .optional()
                            .map(saved -> collector.restore(so, saved))
                            .orElse(so));
        }
        return eachCollector(snapshot, Collector::load);
    }

    @Override
    public void save(Snapshot snapshot, Path file) {
        Json data = Json.object();
        collectors(snapshot)
                .forEach(collector -> collector.save(snapshot).ifPresent(saved -> data.put(collector.name(), saved)));
        Json json = SnapshotFile.encode(snapshot.fabric())
                .put("taken", snapshot.get(Instant.class).orElseGet(Instant::now))
                .put(
                        "unread",
                        snapshot.gaps().stream()
                                .skip(snapshot.fabric().gaps().size())
                                .map(SnapshotFile::encode))
                .put("data", data);
        UserFiles.write(file, (json.line() + "\n").getBytes(UTF_8));
    }

    @Override
    public Report judge(Snapshot collected) {
        Snapshot snapshot = collected.withGaps(broken.get());
        List<Gap> failures = new ArrayList<>();
        List<Report.Outcome> outcomes = new ArrayList<>();
        for (Check check : checks.stream()
                .sorted(Comparator.comparingInt(Check::priority).reversed().thenComparing(Check::id))
                .toList()) {
            try {
                outcomes.add(judge(check, snapshot));
            } catch (RuntimeException | LinkageError e) {
                Gap gap = breakdown("the check " + check.id(), e);
                outcomes.add(new Report.Outcome(check.id(), gap.problem(), List.of(), List.of()));
                failures.add(gap);
            }
        }
        return new Report(snapshot.withGaps(failures), outcomes);
    }

    private static Report.Outcome judge(Check check, Snapshot snapshot) {
        String skipped = CheckChoice.includes(snapshot, check.id())
                ? check.reasonToSkip(snapshot).orElse(null)
                : snapshot.settings("skip").contains(check.id()) ? "left out by --skip" : "left out by --only";
        Optional<AcceptedFindings> accepted = snapshot.get(AcceptedFindings.class);
        Map<Boolean, List<Finding>> findings = (skipped == null ? check.run(snapshot) : List.<Finding>of())
                .stream()
                        .collect(Collectors.partitioningBy(finding -> accepted.filter(
                                        known -> known.covers(check.id(), finding, snapshot.fabric()))
                                .isPresent()));
        return new Report.Outcome(
                check.id(),
                skipped,
                PlaneFindings.merge(requireNonNull(findings.get(false)), snapshot.fabric()),
                PlaneFindings.merge(requireNonNull(findings.get(true)), snapshot.fabric()));
    }

    private static Gap breakdown(String what, Throwable cause) {
        // As when closing a batch runs out of heap too. All that follows would fail for the same reason.
        if (cause.getCause() instanceof OutOfMemoryError full) {
            throw full;
        }
        LOG.debug("{} failed", what, cause);
        return new Gap(
                List.of(),
                what + " failed: " + (cause instanceof IbException ? cause.getMessage() : cause),
                "IBSCOPE_LOG=debug shows where.");
    }
}
