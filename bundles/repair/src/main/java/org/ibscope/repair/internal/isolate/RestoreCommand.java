package org.ibscope.repair.internal.isolate;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.fabric.NodeFinder;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Health;
import org.ibscope.mad.MadService;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("restore")
@Command(
        description = {
            "Put an isolated cable back into use: enable it, wait for the full rate, and watch it for errors. This is a write.",
            "Exits 0 if it is proved good, and 1 if it is still bad; then it is isolated again. Exits 3 if proof takes longer: the cable stays in use, on trial, and check and serve tell how that ends.",
            "After Ctrl-C, or if it cannot be watched, it is isolated again too."
        })
public final class RestoreCommand extends RepairCommand {
    private final Health health;
    private final CollectorRegistry collectors;

    @Parameters(index = "0", paramLabel = "NODE", description = "A switch or a host at either end of the cable.")
    private String node = "";

    @Parameters(index = "1", paramLabel = "PORT", description = "The port's number, or a label such as 17/2.")
    private String port = "";

    @Option(
            names = "--soak",
            paramLabel = "SECONDS",
            description = "How long to watch it here; 60 by default. The trial goes on afterwards.")
    private String soak = "60";

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long the link may take to become Active; 60 by default.")
    private String wait = "60";

    @Option(
            names = "--threshold",
            paramLabel = "NAME=VALUE",
            description =
                    "As for check, such as SymbolErrorCounter=5/min. It may be repeated, and holds for the whole trial.")
    private List<String> thresholds = new ArrayList<>();

    @Option(names = "--force", description = "Enable it and drop the record, without a trial.")
    private boolean force;

    @Option(
            names = "--forget",
            description =
                    "Only drop the record of the isolation or the trial, as for a switch that has gone. It writes nothing to the fabric.")
    private boolean forget;

    @Activate
    public RestoreCommand(
            @Reference MadService mad,
            @Reference RepairServices services,
            @Reference IsolationFile file,
            @Reference Health health,
            @Reference CollectorRegistry collectors) {
        super(mad, services, file);
        this.health = health;
        this.collectors = collectors;
    }

    @Override
    public int run(Invocation call) {
        Duration soakTime = soak.matches("0+(\\.0*)?") ? Duration.ZERO : Numbers.parseSeconds("--soak", soak);
        Duration waitTime = Numbers.parseSeconds("--wait", wait);
        // Refuses a bad threshold before anything is written.
        health.prepare(Map.of("threshold", thresholds), Needs.of());
        Restorer restorer = new Restorer(
                services,
                file,
                health,
                collectors,
                new Restorer.Terms(waitTime, soakTime, thresholds, force),
                line -> say(call, line));
        List<Isolation> records = Stream.concat(
                        file.read().stream(), file.trials().stream().map(Trial::cable))
                .toList();
        Predicate<Isolation> isChosen = chosen(call);
        Optional<Isolation> named = recorded(records.stream().filter(isChosen).toList(), node, port);
        if (forget) {
            Isolation isolation = named.orElseThrow(
                    () -> new InputException("there is no record of " + Text.quote(node + " port " + port)
                            + (records.stream().allMatch(isChosen)
                                    ? ""
                                    : " in the subnet that -C or -P chooses, and others were not searched")
                            + "; name it as ibscope isolate --list does"));
            return end(restorer.forget(isolation, call), call);
        }
        // --force is the way to get a port back whatever else is wrong, so a full disk must not stop it.
        try (Source source = liveSource(call, node, named, options -> force ? options.withUnloggedWrites() : options)) {
            Snapshot snapshot = services.scan(source);
            Isolation isolation = named.orElseGet(() -> find(records, snapshot, source));
            return end(restorer.restore(isolation, snapshot, source, () -> {}), call);
        }
    }

    /** A port that someone has disabled by hand has no record yet. */
    private Isolation find(List<Isolation> records, Snapshot snapshot, Source source) {
        // An isolated host has left its subnet, so no scan shows whether it had this LID.
        if (NodeFinder.isLid(node)
                && records.stream()
                        .filter(chosen(source.call()))
                        .anyMatch(each -> file.subnets().stream()
                                .anyMatch(subnet ->
                                        subnet.has(each.near().id()) && !subnet.isSeenIn(snapshot.fabric())))) {
            throw Sources.ambiguousLid(node);
        }
        Port at = services.targets(snapshot, source).port(node, port);
        return records.stream().filter(each -> each.isAt(at.id())).findFirst().orElseGet(() -> {
            if (!at.isDisabled() || !at.node().isSwitch()) {
                throw new InputException(at + " is not isolated; ibscope isolate --list shows those that are");
            }
            // Its serial number is not from before any repair.
            return new Isolation(
                    new Isolation.End(at.id(), at.node().shortName(), null),
                    null,
                    null,
                    user(source.call()),
                    Instant.now().truncatedTo(ChronoUnit.SECONDS),
                    "it was disabled by hand",
                    null);
        });
    }

    private int end(Restorer.Ending ending, Invocation call) {
        Isolation isolation = ending.isolation();
        Optional<TrialVerdict> verdict = Optional.ofNullable(ending.attempt()).map(Restorer.Attempt::verdict);
        Optional<Isolation> now = Optional.ofNullable(ending.attempt()).map(Restorer.Attempt::cable);
        if (json()) {
            Json.report()
                    .put("restored", ending.isInUse())
                    .put(
                            "verdict",
                            verdict.map(own -> own.isGood() ? "good" : own.isBad() ? "bad" : "unproven")
                                    .orElse(null))
                    .put("replaced", now.flatMap(isolation::wasReplacedBy).orElse(null))
                    .put("faults", verdict.map(TrialVerdict::faults).orElse(List.of()))
                    .put("obstacles", verdict.map(TrialVerdict::obstacles).orElse(List.of()))
                    .put(
                            "secondsLeft",
                            verdict.filter(own ->
                                            !own.isBad() && own.obstacles().isEmpty())
                                    .map(own -> own.left().plusMillis(999).toSeconds())
                                    .orElse(null))
                    .put(
                            "proof",
                            verdict.filter(TrialVerdict::isGood)
                                    .map(TrialVerdict::proof)
                                    .orElse(null))
                    .put("rate", now.map(Isolation::rate).orElse(null))
                    .put("isolation", isolation.busyFor(null).json())
                    .print(call.out());
        }
        return verdict.map(own -> own.isGood() ? CLEAN : own.isBad() ? FINDINGS : INCOMPLETE)
                .orElse(CLEAN);
    }
}
