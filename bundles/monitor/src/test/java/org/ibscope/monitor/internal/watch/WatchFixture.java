package org.ibscope.monitor.internal.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.ibscope.counters.internal.CounterCollector;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.discovery.internal.scan.Scanner;
import org.ibscope.discovery.internal.snapshot.SnapshotService;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.RegisteredComparison;
import org.ibscope.fabric.file.FabricFiles;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.health.internal.HealthRunner;
import org.ibscope.health.internal.checks.CongestionCheck;
import org.ibscope.health.internal.checks.ErrorCountersCheck;
import org.ibscope.health.internal.checks.LinkFlappingCheck;
import org.ibscope.health.internal.checks.LinkLostCheck;
import org.ibscope.health.internal.checks.LinkStateCheck;
import org.ibscope.health.internal.checks.LinkWidthCheck;
import org.ibscope.health.internal.checks.StorageCheck;
import org.ibscope.health.internal.checks.UnreachableCheck;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.Request;
import org.ibscope.mad.Route;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.monitor.internal.metrics.MetricGroup;
import org.ibscope.monitor.internal.metrics.Metrics;
import org.ibscope.pma.internal.PerformanceClient;
import org.ibscope.sim.internal.SimFixture;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.internal.SubnetStore;
import org.ibscope.whiteboard.Whiteboard;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The watch over the simulator, on a clock of the test's own. Work beside the sweeps runs at once, unless a test says otherwise. */
abstract class WatchFixture {
    static final Duration HOLD = Duration.ofSeconds(60), FORGET = Duration.ofHours(3);

    /** The scan starts at h1. */
    final SimFixture sim = new SimFixture(SimFixture.fabric(cables()));

    final List<Check> checks = new ArrayList<>(List.of(
            new UnreachableCheck(),
            new ErrorCountersCheck(),
            new CongestionCheck(),
            new LinkWidthCheck(),
            new LinkStateCheck(),
            new LinkLostCheck(),
            new LinkFlappingCheck(),
            new StorageCheck()));
    final List<Collector> collectors =
            new ArrayList<>(List.of(new CounterCollector(new PerformanceClient(), sim.service())));
    final List<Comparison> comparisons = new ArrayList<>();
    final List<Event> events = new ArrayList<>(), details = new ArrayList<>();
    final StoreHealth stores = new StoreHealth();
    final RateHistory history = new RateHistory();
    Map<String, List<String>> settings = Map.of();
    Executor executor = Runnable::run;
    MadService mad = sim.service();
    UnaryOperator<FabricAccess> route = access -> access;

    @TempDir
    Path state;

    WatchLoop watch;
    long now = TimeUnit.DAYS.toNanos(20_000);
    WatchState status;

    String cables() {
        return "s1:1-h1:1 s1:2-h2:1 s2:1-h3:1 s2:2-h4:1 s1:5-s3:1 s2:5-s3:2 s1:6-s4:1 s2:6-s4:2";
    }

    @BeforeEach
    void start() {
        begin();
        events.clear();
    }

    private void begin() {
        CollectorRegistry registry = new CollectorRegistry(collectors);
        Health health = HealthRunner.of(
                checks,
                registry,
                new SnapshotService(new Scanner(), new FabricFiles(List.of()), registry, new KnownFabrics()));
        CheckSettings given =
                new CheckSettings(() -> health.prepare(settings, CollectorSchedule.ALWAYS), () -> true, text -> {});
        BackgroundWork background = new BackgroundWork(work -> executor.execute(work), Duration.ZERO);
        watch = new WatchLoop(
                route.apply(new FabricAccess(
                        mad, new Scanner(), SessionOptions.DEFAULT.withTimeoutMillis(2), NodeNames.NONE, false, 8)),
                new CollectorSchedule(registry, health, given, null, background, text -> {}, () -> now),
                health,
                new DriftTracker(Whiteboard.of(comparisons, RegisteredComparison.Declaration::of), text -> {}),
                new WatchLoop.Settings(Duration.ofMinutes(10), HOLD, FORGET, Map.of()),
                new WatchStore(
                        new SubnetStore(state), stores, new BackgroundWork(Runnable::run, Duration.ZERO), text -> {}),
                background,
                new WatchLoop.Events() {
                    @Override
                    public void happened(Subnet subnet, List<Event> more) {
                        events.addAll(more);
                    }

                    @Override
                    public void detailed(List<Event> more) {
                        details.addAll(more);
                    }
                },
                () -> now);
        sweep(1);
    }

    /** As after kill -9: the old watch saves nothing more. */
    void restart() {
        executor = Runnable::run;
        begin();
    }

    @AfterEach
    void stop() {
        watch.close();
    }

    void sweep(int times) {
        for (int i = 0; i < times; i++) {
            now += Duration.ofSeconds(10).toNanos();
            status = watch.step();
            history.swept(status);
        }
    }

    void addCollector(String name, boolean inBackground, BiFunction<Snapshot, Collector.Context, Snapshot> collect) {
        collectors.add(new Collector() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public boolean runsInBackground() {
                return inBackground;
            }

            @Override
            public Snapshot collect(Snapshot snapshot, Context context) {
                return collect.apply(snapshot, context);
            }
        });
    }

    List<String> findings() {
        return status.report().entries().stream()
                .filter(entry -> entry.finding().severity() != Severity.INFO)
                .map(Report.Entry::check)
                .toList();
    }

    List<String> messages() {
        return status.report().entries().stream()
                .map(entry -> entry.finding().severity() + " " + entry.check() + ": "
                        + entry.finding().message())
                .toList();
    }

    List<String> events() {
        return events.stream().map(Event::type).toList();
    }

    String metrics() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Metrics.write(List.of(status), any -> new Metrics(), MetricGroup.named(List.of()), out);
        return out.toString(UTF_8);
    }

    /** Exchanges the LIDs of two hosts as ibportstate would, by a route to each. */
    void swapLids(String route, String other) {
        try (MadSession session = sim.open(SessionOptions.DEFAULT.withWrites())) {
            long first = setLid(session, route, 500);
            setLid(session, route, setLid(session, other, first));
        }
    }

    private static long setLid(MadSession session, String route, long lid) {
        Address address = Address.of(Route.parse(route));
        Data<PortInfo> info = session.get(address, PortInfo.LAYOUT, 1);
        session.write(
                Request.set(
                        address,
                        info.toBuilder()
                                .set(PortInfo.LID, lid)
                                .set(PortInfo.STATE, 0)
                                .set(PortInfo.PHYSICAL_STATE, 0)
                                .build(),
                        1),
                any -> false);
        return info.get(PortInfo.LID);
    }
}
