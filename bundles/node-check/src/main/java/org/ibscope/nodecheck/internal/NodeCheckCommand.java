package org.ibscope.nodecheck.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.fabric.collect.CollectorRunner;
import org.ibscope.fabric.collect.RegisteredCollector;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.pma.Performance;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.ibscope.whiteboard.Deadline;
import org.ibscope.whiteboard.DeclaredOptions;
import org.ibscope.whiteboard.Whiteboard;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The references tell the launcher to start the bundles of the checks and collectors. */
@Component(
        scope = ServiceScope.PROTOTYPE,
        service = IbCommand.class,
        reference = {
            @Reference(
                    name = "hostChecks",
                    service = Check.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC),
            @Reference(
                    name = "collectors",
                    service = Collector.class,
                    cardinality = ReferenceCardinality.MULTIPLE,
                    policy = ReferencePolicy.DYNAMIC)
        })
@CommandName("node-check")
@Command(
        description = {
            "Check this host's InfiniBand ports and both ends of their cables, for a Slurm prolog, a health check or NHC. It never scans and never asks the subnet manager.",
            "Prints one line, which can serve as a drain reason. Exits 0 if the host is healthy, 1 if it has a fault, and 3 if it could not be checked."
        })
public final class NodeCheckCommand extends FabricCommand {
    /** NHC ends a run after 30 s, and drains the host. */
    private static final Duration DEADLINE = Duration.ofSeconds(20);

    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    private final Performance performance;
    private final HostChecks registered;
    private final List<AdapterCheck> checks;
    private final DeclaredOptions declared = new DeclaredOptions();

    @Mixin
    private final ExpectationOptions options = new ExpectationOptions();

    @Option(
            names = "--hca",
            paramLabel = "NAME",
            split = ",",
            description = "Check only these devices, such as mlx5_0,mlx5_1. Each must have an Active port.")
    private List<String> devices = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "ID", split = ",", description = "Leave these checks out, such as pcie.")
    private Set<String> skipped = new HashSet<>();

    @Option(
            names = "--forget",
            description = "Forget what earlier runs saw, after a repair or a change to the host's adapters or cables.")
    private boolean forget;

    @Activate
    public NodeCheckCommand(
            @Reference MadService mad,
            @Reference Performance performance,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<AdapterCheck> own,
            BundleContext context) {
        super(mad, "tyYz");
        this.performance = performance;
        registered = new HostChecks(
                Whiteboard.of(context, Check.class, HostChecks.Declared::of),
                CollectorRunner.of(Whiteboard.of(context, Collector.class, RegisteredCollector.Declaration::of)
                        .now()),
                Stream.concat(HostJudge.IDS.stream(), own.stream().flatMap(check -> check.ids().stream()))
                        .toList());
        checks = Stream.concat(own.stream(), registered.all().stream()).toList();
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        declared.declare(spec, checks.stream().flatMap(check -> check.options().stream()), false);
    }

    @Override
    public int run(Invocation call) {
        List<String> ids = Stream.concat(HostJudge.IDS.stream(), checks.stream().flatMap(check -> check.ids().stream()))
                .distinct()
                .sorted()
                .toList();
        skipped.stream().filter(id -> !ids.contains(id)).findAny().ifPresent(id -> {
            throw usage("There is no check " + Text.quote(id) + "; there are " + String.join(", ", ids));
        });
        List<Threshold> thresholds =
                checks.stream().flatMap(check -> check.thresholds().stream()).toList();
        Expectations expected = options.parse(thresholds);
        Settings settings = declared.settings(call)
                .with("threshold", options.thresholdsFor(thresholds))
                .with(Deadline.OPTION.name(), List.of(Integer.toString(HostCheck.SECONDS)));
        Snapshot prepared = Snapshot.of(new FabricBuilder().build()).withSettings(settings);
        for (AdapterCheck check : checks) {
            prepared = check.prepare(prepared);
        }
        Verdict verdict = new Verdict(ids, skipped);
        String summary = "";
        try {
            summary = check(prepared, expected, verdict, call);
        } catch (InputException e) {
            throw e;
        } catch (IbException e) {
            MadException.rethrowIfCancelled(e);
            ids.forEach(id -> verdict.add(id, null, Evidence.missing(firstSentence(e), "")));
        }
        if (json()) {
            verdict.json(summary).print(call.out());
        } else {
            call.out().print(verdict.line(summary) + "\n");
        }
        return verdict.exitStatus();
    }

    /** Returns the words for a healthy host. */
    private String check(Snapshot prepared, Expectations expected, Verdict verdict, Invocation call) {
        // Before any counter is read, so that another run at the same time cannot leave values that are newer than
        // ours.
        String folder = call.setting("state").orElseThrow();
        StateFile state = new StateFile(
                Path.of(folder, "node-check.json"),
                Path.of(call.setting("state.root").orElse(folder), "node-check.json"),
                verdict::note);
        Instant now = Instant.now();
        Host host = Host.of(
                mad(),
                devices.stream()
                        .map(String::strip)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList());
        HostMemory memory = state.memoryOf(host, forget);
        memory.update(host, bootId(), now);
        List<AdapterCheck> chosen = checks.stream()
                .filter(check -> check.ids().isEmpty() || !skipped.containsAll(check.ids()))
                .toList();
        PortInspector inspector = new PortInspector(
                mad()::driverFacts,
                performance,
                prepared,
                (adapter, context) -> registered.collect(adapter, context, skipped),
                chosen);
        List<Supplier<PortReading>> started = host.ports().stream()
                .filter(port -> port.isActive() || (expected.ports() == null && port.hasGuid() && !port.hasLink()))
                .map(port -> start(
                        port,
                        inspector,
                        skipped.contains(ErrorRule.ID) ? null : memory.of(port),
                        now.plus(DEADLINE),
                        call))
                .toList();
        List<PortReading> readings = started.stream().map(Supplier::get).toList();
        String summary = HostJudge.judge(host, readings, memory, expected, verdict);
        for (AdapterCheck check : chosen) {
            List<String> given = check.options().stream()
                    .filter(option -> option.in(prepared).isPresent())
                    .map(option -> "--" + option.name())
                    .toList();
            readings.stream()
                    .filter(reading -> reading.port.isActive())
                    .forEach(reading -> HostJudge.addResult(reading, check, given, verdict));
        }
        try {
            state.save(now);
        } catch (InputException e) {
            verdict.add(
                    ErrorRule.ID,
                    null,
                    Evidence.missing(
                            "the next run cannot see errors grow: " + e.getMessage() + "; set IBSCOPE_STATE", ""));
        }
        return summary;
    }

    private static String bootId() {
        return Files.isReadable(BOOT_ID)
                ? UserFiles.text(UserFiles.read(BOOT_ID)).strip()
                : "";
    }

    /** Each port has a thread, so that a host waits for silent agents only once. */
    private Supplier<PortReading> start(
            HostPort port, PortInspector inspector, @Nullable PortMemory memory, Instant deadline, Invocation call) {
        MadSession opened = session(port, call);
        FutureTask<PortReading> task = new FutureTask<>(() -> {
            try (opened) {
                return inspector.read(port, opened, memory);
            }
        });
        Thread thread = new Thread(task, "ibscope-node-check");
        thread.setDaemon(true);
        thread.start();
        return () -> {
            String cause;
            try {
                return task.get(Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS);
            } catch (ExecutionException e) {
                if (e.getCause() instanceof InputException refusal) {
                    throw refusal;
                }
                cause = firstSentence(Objects.requireNonNullElse(e.getCause(), e));
            } catch (TimeoutException e) {
                task.cancel(true);
                cause = "it was not read within " + DEADLINE.toSeconds() + " s";
            } catch (InterruptedException e) {
                throw MadException.interrupted();
            }
            PortReading reading = new PortReading(port, Instant.now());
            reading.reached = Evidence.missing(cause, "See dmesg.");
            reading.far = PortReading.End.without(reading.reached);
            return reading;
        };
    }

    /** Null if there is no access. A virtual function gets no answer to SMPs, and its driver shows all that it has. */
    private @Nullable MadSession session(HostPort port, Invocation call) {
        try {
            // Without the subnet manager's LID, not even --keys can ask it whose a LID is.
            return port.facts().isVirtual()
                    ? null
                    : open(
                            call,
                            defaults -> defaults.withDevice(port.device().name())
                                    .withPort(port.local().number())
                                    .withSmLid(Lid.NONE));
        } catch (InputException e) {
            throw e;
        } catch (IbException e) {
            return null;
        }
    }

    private static String firstSentence(Throwable failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("\\. To try ibscope.*", "");
    }
}
