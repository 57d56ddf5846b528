package org.ibscope.monitor.internal;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.watch.Event;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.monitor.internal.events.EventLog;
import org.ibscope.monitor.internal.events.EventRecorder;
import org.ibscope.monitor.internal.watch.CheckSettings;
import org.ibscope.monitor.internal.watch.CollectorSchedule;
import org.ibscope.monitor.internal.watch.RateHistory;
import org.ibscope.monitor.internal.watch.Subnet;
import org.ibscope.monitor.internal.watch.WatchLoop;
import org.ibscope.monitor.internal.watch.WatchService;
import org.ibscope.monitor.internal.web.AccessGuard;
import org.ibscope.monitor.internal.web.HttpRouter;
import org.ibscope.monitor.internal.web.WebServer;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("serve")
@Command(
        description = {
            "Keep watch: sweep the counters, run the checks, and serve metrics and a live page.",
            "It never resets a counter. It runs until it is stopped; ibscope events shows what it has seen.",
            "With --socket PATH, or IBSCOPE_SOCKET, it also carries out other commands for their clients."
        })
public final class ServeCommand extends FabricCommand {
    private final Discovery discovery;
    private final CollectorRegistry collectors;
    private final WatchService watch;
    private final Health health;
    private final BundleContext bundles;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Mixin
    private final CheckOptions checks;

    @Option(
            names = "--listen",
            paramLabel = "HOST:PORT",
            description = "Where to serve; 127.0.0.1:9315 by default. Beyond loopback it needs a token.")
    private String listen = "127.0.0.1:9315";

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Answer only those who give the token in this file, or in IBSCOPE_TOKEN.")
    private @Nullable String tokenFile;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "From one sweep to the next: 1 or more, and 10 by default (2 on the simulator).")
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
            description = "How long a finding stays open after it was last seen; 300 by default.")
    private String hold = "300";

    @Activate
    public ServeCommand(
            @Reference MadService mad,
            @Reference Discovery discovery,
            @Reference CollectorRegistry collectors,
            @Reference WatchService watch,
            @Reference Health health,
            BundleContext bundles) {
        super(mad);
        this.discovery = discovery;
        this.collectors = collectors;
        this.watch = watch;
        this.health = health;
        this.bundles = bundles;
        checks = new CheckOptions(health);
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        checks.declare(spec, false);
    }

    @Override
    public int run(Invocation call) {
        boolean simulated = call.setting("transport").filter("sim"::equals).isPresent();
        Duration period = Numbers.parseSeconds("--interval", interval != null ? interval : simulated ? "2" : "10");
        if (period.toSeconds() < 1) {
            throw usage("--interval must be at least 1");
        }
        Duration rescanAfter = Numbers.parseSeconds("--rescan", rescan);
        Duration slow = slowInterval == null ? null : Numbers.parseSeconds("--slow-interval", slowInterval);
        Duration holdFor = Numbers.parseSeconds("--hold", hold);
        AccessGuard guard = new AccessGuard(
                listen,
                tokenFile == null
                        ? System.getenv("IBSCOPE_TOKEN")
                        : UserFiles.text(UserFiles.read(call.path(tokenFile))).strip());
        CheckSettings settings = new CheckSettings(
                () -> health.prepare(checks.settings(call), CollectorSchedule.ALWAYS),
                () -> !checks.namesStream(call),
                call::warn);

        Subnet subnet = subnet(call);
        try (WatchService.Run run = watch.start(call::warn);
                WebServer server = new WebServer(
                        guard, addOutputs(run, new EventRecorder(EventLog.of(call), simulated, call::warn)));
                CollectorSchedule schedule =
                        new CollectorSchedule(collectors, health, settings, slow, call::warn, System::nanoTime);
                WatchLoop loop = new WatchLoop(
                        subnet, schedule, health, rescanAfter, holdFor, run::happened, System::nanoTime)) {
            if (json()) {
                call.out().print(Json.report().put("url", server.url()).line() + "\n");
            }
            call.warn("listening on " + server.url());
            run.findListeners();
            run.happened(List.of(Event.of(
                    "started",
                    "Watching from " + subnet.options().device() + " port "
                            + subnet.options().port(),
                    List.of(),
                    new FabricBuilder().build())));
            for (long next = System.nanoTime(); ; ) {
                run.swept(loop.step());
                // A sweep that ran over is followed by the next at once, and not by those that it missed.
                next += Math.max(period.toNanos(), System.nanoTime() - next);
                TimeUnit.NANOSECONDS.sleep(Math.max(1, next - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            return CLEAN;
        } catch (RuntimeException e) {
            if (Thread.interrupted()) {
                return CLEAN;
            }
            throw e;
        }
    }

    private HttpRouter addOutputs(WatchService.Run run, EventRecorder events) {
        RateHistory history = new RateHistory();
        HttpRouter router = new HttpRouter(run::latest, history, events, () -> List.of(bundles.getBundles()));
        Stream.of(events, history, router).forEach(run::add);
        return router;
    }

    private Subnet subnet(Invocation call) {
        try (MadSession session = open(call, scan::limit)) {
            // Chosen once: while this port is down, the default would be another, perhaps of another subnet.
            // One that was named stays as named, since it may be one of several that send a split port's SMPs.
            LocalPort port = session.localPort();
            SessionOptions given = session.options();
            boolean named = given.device() != null && given.port() != 0;
            return new Subnet(
                    mad(),
                    discovery,
                    named ? given : given.withDevice(port.device()).withPort(port.number()),
                    names(call, scan.nameMap()),
                    vendorProbes(call));
        }
    }
}
