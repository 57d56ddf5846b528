package org.ibscope.monitor.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.check.Comparison;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.collect.RegisteredComparison;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
import org.ibscope.monitor.internal.events.EventRecorder;
import org.ibscope.monitor.internal.watch.BackgroundWork;
import org.ibscope.monitor.internal.watch.CheckSettings;
import org.ibscope.monitor.internal.watch.CollectorSchedule;
import org.ibscope.monitor.internal.watch.DriftTracker;
import org.ibscope.monitor.internal.watch.FabricAccess;
import org.ibscope.monitor.internal.watch.ListenerWork;
import org.ibscope.monitor.internal.watch.SubnetWatches;
import org.ibscope.monitor.internal.watch.WatchLoop;
import org.ibscope.monitor.internal.watch.WatchService;
import org.ibscope.monitor.internal.watch.WatchStore;
import org.ibscope.monitor.internal.web.AccessGuard;
import org.ibscope.monitor.internal.web.AddedRoutes;
import org.ibscope.monitor.internal.web.HttpRouter;
import org.ibscope.monitor.internal.web.WebServer;
import org.ibscope.store.LockFile;
import org.ibscope.subnet.StoreHealth;
import org.ibscope.subnet.Subnets;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.ibscope.util.UserFiles;
import org.ibscope.whiteboard.Whiteboard;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Component(
        scope = ServiceScope.PROTOTYPE,
        service = IbCommand.class,
        reference =
                @Reference(
                        name = "comparisons",
                        service = Comparison.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
@CommandName("serve")
@Command(
        description = {
            "Monitor the fabric: read the counters at an interval, run the checks, and serve metrics and a live page.",
            "It never resets a counter. It runs until it is stopped; ibscope events shows what it has seen.",
            "It also runs your other ibscope commands, which take its subnet and settings. --socket off prevents that."
        })
public final class ServeCommand extends FabricCommand {
    private static final int USUAL_SMP_WINDOW = 8;

    private final Discovery discovery;
    private final CollectorRegistry collectors;
    private final WatchService watch;
    private final Health health;
    private final Subnets subnets;
    private final StoreHealth stores;
    private final BundleContext bundles;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Mixin
    private final CheckOptions checks;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description =
                    "The address to listen on; 127.0.0.1:9315 by default. Any address but loopback needs a token.")
    private String listen = "127.0.0.1:9315";

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Require clients to send the token that is in this file (or in IBSCOPE_TOKEN).")
    private @Nullable Path tokenFile;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description =
                    "The time between two readings of the counters (sweeps). At least 1; 10 by default, and 2 on the simulator.")
    private @Nullable String interval;

    @Option(
            names = "--rescan",
            paramLabel = "SECONDS",
            description = "Scan this often even if nothing seems to change; 600 by default.")
    private String rescan = "600";

    @Option(
            names = "--slow-interval",
            paramLabel = "SECONDS",
            description = "How often to make the slow readings, such as those of the optics; 300 by default.")
    private @Nullable String slowInterval;

    @Option(
            names = "--hold",
            paramLabel = "SECONDS",
            description =
                    "How long a finding stays open after it was last seen; 300 by default. A host also gets this long to reboot.")
    private String hold = "300";

    @Option(
            names = "--forget",
            paramLabel = "AGE",
            description = "How long a cable that has gone is remembered, and reported as lost; 7d by default.")
    private String forget = "7d";

    private final Map<Setting, OptionSpec> listenerOptions = new LinkedHashMap<>();

    @Activate
    public ServeCommand(
            @Reference MadService mad,
            @Reference Discovery discovery,
            @Reference CollectorRegistry collectors,
            @Reference WatchService watch,
            @Reference Health health,
            @Reference Subnets subnets,
            @Reference StoreHealth stores,
            BundleContext bundles) {
        super(mad);
        this.discovery = discovery;
        this.collectors = collectors;
        this.watch = watch;
        this.health = health;
        this.subnets = subnets;
        this.stores = stores;
        this.bundles = bundles;
        checks = new CheckOptions(health);
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        checks.declare(spec, false);
        watch.options().stream()
                .filter(option -> spec.findOption("--" + option.name()) == null)
                .forEach(option -> {
                    OptionSpec added = OptionSpec.builder("--" + option.name())
                            .type(option.label().isEmpty() ? boolean.class : String.class)
                            .paramLabel(option.label())
                            .description(Text.printable(option.help())
                                    .replace("%", "%%")
                                    .replace("${", "$${"))
                            .build();
                    spec.addOption(added);
                    listenerOptions.put(option, added);
                });
    }

    @Override
    public int run(Invocation call) {
        Optional<LockFile> claim = subnets.claim(call::warn);
        try (LockFile unused = claim.orElse(null)) {
            Consumer<String> sign = where -> claim.ifPresent(
                    lock -> lock.sign("process " + ProcessHandle.current().pid() + where));
            sign.accept("");
            return serve(call, url -> sign.accept(", listening on " + url));
        }
    }

    private int serve(Invocation call, Consumer<String> listening) {
        boolean simulated = call.setting("transport").filter("sim"::equals).isPresent();
        if (call.setting("replay").isPresent()) {
            throw usage("serve watches a fabric as it changes, so it does not go with --replay");
        }
        if (KnownFabrics.isFromSa(call)) {
            throw usage("serve needs to scan, so it does not go with --source sa or IBSCOPE_SOURCE=sa");
        }
        Duration period = Numbers.parseSeconds("--interval", interval != null ? interval : simulated ? "2" : "10");
        if (period.toSeconds() < 1) {
            throw usage("--interval must be at least 1");
        }

        Duration slow = slowInterval == null ? null : Numbers.parseSeconds("--slow-interval", slowInterval);
        WatchLoop.Settings times = new WatchLoop.Settings(
                Numbers.parseSeconds("--rescan", rescan),
                Numbers.parseSeconds("--hold", hold),
                forgetAfter(),
                listenerValues());
        long offset = TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()) - System.nanoTime();
        LongSupplier clock = () -> offset + System.nanoTime();
        EventRecorder events = new EventRecorder(stores, call::warn);
        AccessGuard guard = new AccessGuard(
                listen,
                tokenFile == null
                        ? System.getenv("IBSCOPE_TOKEN")
                        : UserFiles.text(UserFiles.read(tokenFile)).strip());
        CheckSettings settings = new CheckSettings(
                () -> health.prepare(checks.settings(call), CollectorSchedule.ALWAYS),
                () -> !checks.namesStream(call),
                call::warn);

        call.service().offer(Snapshot.class, settings::latest);
        FabricAccess first = subnet(call);
        try (WatchService.Run run = watch.start(events, call::warn);
                WebServer server = new WebServer(guard, addOutputs(run, period, events));
                SubnetWatches watches = new SubnetWatches(
                        first,
                        subnets,
                        (access, others, swept) -> {
                            try (CollectorSchedule schedule = new CollectorSchedule(
                                            collectors,
                                            health,
                                            settings.among(others),
                                            slow,
                                            BackgroundWork.THREADS,
                                            call::warn,
                                            clock);
                                    WatchLoop loop = new WatchLoop(
                                            access,
                                            schedule,
                                            health,
                                            new DriftTracker(
                                                    Whiteboard.of(
                                                            bundles,
                                                            Comparison.class,
                                                            RegisteredComparison.Declaration::of),
                                                    call::warn),
                                            times,
                                            new WatchStore(subnets, stores, BackgroundWork.THREADS, call::warn),
                                            BackgroundWork.THREADS,
                                            run,
                                            clock);
                                    ListenerWork work = new ListenerWork(access, loop, run, call::warn)) {
                                loop.run(period, swept.andThen(work::swept));
                            }
                        },
                        call::warn)) {
            if (json()) {
                call.out().print(Json.report().put("url", server.url()).line() + "\n");
            }
            listening.accept(server.url());
            call.warn("listening on " + server.url());
            run.findListeners();

            watches.run(period, run::expect);
            return CLEAN;
        } catch (InterruptedException e) {
            return CLEAN;
        } catch (RuntimeException e) {
            if (Thread.interrupted()) {
                return CLEAN;
            }
            throw e;
        }
    }

    private HttpRouter addOutputs(WatchService.Run run, Duration interval, EventRecorder events) {

        HttpRouter router = new HttpRouter(
                run::all, interval, events, () -> List.of(bundles.getBundles()), new AddedRoutes(bundles));
        run.add(router);
        return router;
    }

    private Duration forgetAfter() {
        Duration age = forget.matches("[\\d.]+")
                ? Numbers.parseSeconds("--forget", forget)
                : TimeRange.parseAge("--forget", forget);
        return Collections.min(List.of(age, Duration.ofDays(36_500)));
    }

    private Map<String, String> listenerValues() {
        Map<String, String> values = new HashMap<>();
        listenerOptions.forEach((option, spec) -> Optional.<Object>ofNullable(spec.getValue())
                .filter(given -> !given.equals(false))
                .map(given -> given instanceof String text ? text : "")
                .ifPresent(value -> {
                    option.validate(value);
                    values.put(option.name(), value);
                }));
        return values;
    }

    private FabricAccess subnet(Invocation call) {
        try (MadSession session = open(call, scan::limit)) {
            NodeNames names = names(call, scan.nameMap());
            if (scan.nameMap() != null) {
                call.service().offer(NodeNames.class, () -> names);
            }
            takeClients(call, session);
            return new FabricAccess(
                    mad(),
                    discovery,
                    session.options(),
                    names,
                    vendorProbes(call),
                    call.setting("window.smp").map(Integer::parseInt).orElse(USUAL_SMP_WINDOW));
        }
    }
}
