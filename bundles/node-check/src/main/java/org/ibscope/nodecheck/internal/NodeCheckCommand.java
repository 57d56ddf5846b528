package org.ibscope.nodecheck.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.plugin.DeclaredOptions;
import org.ibscope.mad.MadException;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalDevice;
import org.ibscope.mad.transport.LocalPort;
import org.ibscope.pma.Performance;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("node-check")
@Command(
        description = {
            "Check this host's InfiniBand ports, for a Slurm prolog, a health check or NHC. It never scans and never asks the subnet manager.",
            "Prints one line, which can serve as a drain reason. Exits 0 if the host is healthy, 1 if it has a fault, and 3 if it could not be checked."
        })
public final class NodeCheckCommand extends FabricCommand {
    private final Performance performance;
    private final List<AdapterCheck> checks;
    private final DeclaredOptions declared = new DeclaredOptions();

    @Mixin
    private final Expectations expected = new Expectations();

    @Option(
            names = "--hca",
            paramLabel = "NAME",
            split = ",",
            description = "Check only these devices, such as mlx5_0,mlx5_1.")
    private List<String> devices = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "ID", split = ",", description = "Leave these checks out, such as pcie.")
    private Set<String> skipped = new HashSet<>();

    @Activate
    public NodeCheckCommand(
            @Reference MadService mad,
            @Reference Performance performance,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<AdapterCheck> checks) {
        super(mad, "tyYz");
        this.performance = performance;
        this.checks = checks;
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        declared.declare(spec, checks.stream().flatMap(check -> check.options().stream()), false);
    }

    @Override
    public int run(Invocation call) {
        Snapshot prepared = prepare(call);
        Verdict verdict = new Verdict(skipped);
        String summary = "";
        try {
            summary = check(prepared, verdict, call);
        } catch (IbException e) {
            MadException.rethrowIfCancelled(e);
            if (e instanceof InputException) {
                throw e;
            }
            verdict.unread(firstSentence(e));
        }
        if (json()) {
            verdict.json(summary).print(call.out());
        } else {
            call.out().print(verdict.line(summary) + "\n");
        }
        return verdict.exitStatus();
    }

    private Snapshot prepare(Invocation call) {
        List<String> ids = Stream.concat(
                        Expectations.IDS.stream(), checks.stream().flatMap(check -> check.ids().stream()))
                .sorted()
                .toList();
        skipped.stream().filter(id -> !ids.contains(id)).findAny().ifPresent(id -> {
            throw usage("There is no check " + Text.quote(id) + "; there are " + String.join(", ", ids));
        });
        Map<String, List<String>> settings = declared.settings(call);
        settings.put(
                "threshold",
                expected.parse(checks.stream()
                        .flatMap(check -> check.thresholds().stream())
                        .toList()));
        Snapshot prepared = Snapshot.of(new FabricBuilder().build()).withSettings(settings);
        for (AdapterCheck check : checks) {
            prepared = check.prepare(prepared);
        }
        return prepared;
    }

    /** Returns the words for a healthy host. */
    private String check(Snapshot prepared, Verdict verdict, Invocation call) {
        List<LocalPort> ports = mad().fabricPorts().stream()
                .filter(port -> isChosen(port.device()))
                .toList();

        List<String> readable = mad().devices().stream().map(LocalDevice::name).toList();
        mad().deviceNames().stream()
                .filter(name -> isChosen(name) && !readable.contains(name))
                .forEach(name -> verdict.unread(name + " cannot be read; see dmesg"));
        devices.stream()
                .filter(name -> !mad().deviceNames().contains(name))
                .forEach(name -> verdict.fail(
                        "missing-adapter", "the host has no " + name, "Check the adapter with lspci and dmesg."));
        List<LocalPort> active =
                ports.stream().filter(port -> port.state() == PortInfo.ACTIVE).toList();
        Map<LocalPort, Supplier<PortReading>> started = new LinkedHashMap<>();
        active.forEach(port -> started.put(port, start(port, prepared, verdict, call)));
        Map<LocalPort, PortReading> readings = new LinkedHashMap<>();
        started.forEach((port, pending) -> readings.put(port, pending.get()));
        expected.judgeStates(
                ports,
                readings.values().stream()
                        .mapToInt(PortReading::hostPorts)
                        .max()
                        .orElse(0),
                devices.isEmpty(),
                verdict);
        LastCounts last = new LastCounts(
                call.setting("state")
                        .map(folder -> Path.of(folder, "node-check.json"))
                        .orElse(null),
                verdict::note);
        Set<String> rates = new TreeSet<>();
        readings.forEach((port, reading) -> {
            Optional.ofNullable(reading.rate()).ifPresent(rate -> rates.add(rate.toString()));
            expected.judgeRate(port, reading.rate(), verdict);
            if (!reading.errors().isEmpty()) {
                expected.judgeErrors(port, last.growth(port, reading.errors()), verdict);
            }
            reading.findings()
                    .forEach((id, findings) -> findings.stream()
                            .filter(finding -> finding.severity() != Severity.INFO)
                            .forEach(finding -> verdict.fail(id, finding.message(), finding.advice())));
            reading.unread().forEach(what -> verdict.unread(port.name() + ": " + what));
        });
        try {
            last.save();
        } catch (InputException e) {
            verdict.unread("the next run cannot see errors grow: " + e.getMessage() + "; set IBSCOPE_STATE");
        }
        return Text.count(active.size(), "port") + " Active"
                + (rates.isEmpty() ? "" : " at " + Text.all(List.copyOf(rates)));
    }

    private boolean isChosen(String device) {
        return devices.isEmpty() || devices.contains(device);
    }

    /** Each port has a thread, so that a host waits for silent agents only once. */
    private Supplier<PortReading> start(LocalPort port, Snapshot prepared, Verdict verdict, Invocation call) {
        MadSession session;
        try {
            session = open(call, options -> options.withDevice(port.device()).withPort(port.number()));
        } catch (InputException e) {
            throw e;
        } catch (IbException e) {
            verdict.note("only sysfs was read: no access to the MAD devices");
            List<String> unread = declared.given(call).keySet().stream()
                    .map(option -> "--" + option.name() + " could not be checked")
                    .toList();
            return () -> new PortReading(port.rate(), mad().driverFacts(port).errors(), Map.of(), unread, 0);
        }
        List<AdapterCheck> chosen = checks.stream()
                .filter(check -> !skipped.containsAll(check.ids()))
                .toList();
        FutureTask<PortReading> reading = new FutureTask<>(() -> {
            try (session) {
                return PortReading.take(session, performance, prepared, chosen);
            }
        });
        new Thread(reading, "ibscope-node-check").start();
        return () -> {
            try {
                return reading.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof InputException refusal) {
                    throw refusal;
                }
                return new PortReading(
                        port.rate(),
                        Map.of(),
                        Map.of(),
                        List.of(firstSentence(Objects.requireNonNullElse(e.getCause(), e))),
                        0);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new MadException(MadException.Kind.CANCELLED, 0, "Interrupted");
            }
        };
    }

    private static String firstSentence(Throwable failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("\\. To try ibscope.*", "");
    }
}
