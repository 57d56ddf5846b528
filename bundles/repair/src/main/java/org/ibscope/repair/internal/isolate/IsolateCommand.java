package org.ibscope.repair.internal.isolate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.names.HostList;
import org.ibscope.mad.MadService;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.repair.internal.impact.Impact;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("isolate")
@Command(
        description = {
            "Take a bad cable out of use: show the impact, ask, disable the switch's end, and keep a record. This is a write.",
            "Exits 1 if that would be unsafe or you say no, and 3 if too little is known of the fabric or the jobs to decide."
        })
public final class IsolateCommand extends RepairCommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "NODE",
            description = "A switch or a host at either end of the cable.")
    private @Nullable String node;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PORT",
            description = "The port's number, or a label such as 17/2.")
    private @Nullable String port;

    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            description = "Why the cable is taken out. The reason is recorded, and check shows it.")
    private String reason = "";

    @Option(names = "--yes", description = "Do not ask. You need this option when there is no terminal.")
    private boolean yes;

    @Option(names = "--dry-run", description = "Show the impact and whether it is safe, and write nothing.")
    private boolean dryRun;

    @Option(
            names = "--force",
            description = "Go ahead even if it is unsafe, if a job uses the cable, or if too little is known.")
    private boolean force;

    @Option(names = "--list", description = "List the cables that are isolated, and those that are on trial.")
    private boolean list;

    @Activate
    public IsolateCommand(
            @Reference MadService mad, @Reference RepairServices services, @Reference IsolationFile file) {
        super(mad, services, file);
    }

    @Override
    public int run(Invocation call) {
        if (list) {
            if (node != null) {
                throw usage("--list takes no node");
            }
            Predicate<Isolation> isChosen = chosen(call);
            new IsolationList(
                            file.read().stream().filter(isChosen).toList(),
                            file.trials().stream()
                                    .filter(trial -> isChosen.test(trial.cable()))
                                    .toList(),
                            file.subnets())
                    .print(json(), call.out());
            return CLEAN;
        }
        if (port == null || (reason.isBlank() && !dryRun)) {
            throw usage(port == null ? "Give NODE and PORT, or --list" : "Say why, with --reason TEXT");
        }
        // A record that cannot be read must not cost a scan.
        Optional<Isolation> named = recorded(
                file.read().stream().filter(chosen(call)).toList(), requireNonNull(node), requireNonNull(port));
        try (Source source = liveSource(call, requireNonNull(node), named, options -> options)) {
            Isolator isolator = new Isolator(
                    services, file, requireNonNull(node), requireNonNull(port), force, line -> say(call, line));
            Isolator.IsolationPlan asked = null;
            if (dryRun || !yes) {
                asked = isolator.plan(source);
                int status = show(asked, call);
                if (status != CLEAN || dryRun) {
                    return end(asked, null, status, call);
                }
                if (!call.askYesNo(question(asked))
                        .orElseThrow(() -> new InputException(
                                "there is no terminal to ask on, so nothing was changed; --yes goes ahead"))) {
                    call.warn("nothing was changed");
                    return end(asked, null, FINDINGS, call);
                }
            }
            // The fabric is read under the lock, so that two isolations cannot each count on the other's cable.
            try (IsolationFile.Lock lock = file.lock(call::progress)) {
                Isolator.IsolationPlan plan = isolator.plan(source);
                boolean hasChanged = asked != null && !asked.gist().equals(plan.gist());
                int status = asked == null || hasChanged ? show(plan, call) : refusal(plan, call);
                if (status == CLEAN && hasChanged) {
                    call.warn("the fabric changed while you were asked, so nothing was changed; run the command again");
                    status = FINDINGS;
                }
                return end(plan, status == CLEAN ? isolator.isolate(plan, reason, source, lock) : null, status, call);
            }
        }
    }

    private int show(Isolator.IsolationPlan plan, Invocation call) {
        if (!json() || (!yes && !dryRun)) {
            plan.report().print(json() ? new PrintWriter(call.streams().err(), true, UTF_8) : call.out());
        }
        return refusal(plan, call);
    }

    private int refusal(Isolator.IsolationPlan plan, Invocation call) {
        String lead = force ? "warning: " : "refused: ";
        List<String> unknowns = plan.safeguards().unknowns();
        plan.safeguards().dangers().forEach(danger -> call.warn(lead + danger));
        if (!unknowns.isEmpty()) {
            call.warn(lead + "too little is known: " + unknowns.get(0)
                    + (unknowns.size() > 1 ? " (and " + (unknowns.size() - 1) + " more, which --json lists)" : ""));
        }
        if (force || plan.safeguards().allow()) {
            return CLEAN;
        }
        call.warn("nothing was changed; --force goes ahead anyway");
        return unknowns.isEmpty() ? FINDINGS : INCOMPLETE;
    }

    private static String question(Isolator.IsolationPlan plan) {
        Impact impact = plan.report().impact();
        Set<String> lost = impact.hostsLost();
        String cut = lost.isEmpty()
                ? Text.some(impact.cutOff().ports().stream().map(Port::node).toList())
                : HostList.compress(lost);
        return "Disable " + plan.end().port() + (cut.isEmpty() ? "" : " and cut off " + cut) + "?";
    }

    private int end(Isolator.IsolationPlan plan, @Nullable Isolation isolation, int status, Invocation call) {
        if (json()) {
            Json report = Json.report()
                    .put("complete", plan.safeguards().unknowns().isEmpty())
                    .put("isolated", isolation != null)
                    .put("isolation", isolation == null ? null : isolation.json())
                    .put("dangers", plan.safeguards().dangers())
                    .put("unknowns", plan.safeguards().unknowns())
                    .put(
                            "unread",
                            plan.report().unread().stream().map(plan.snapshot().fabric()::json));
            plan.report().addTo(report).print(call.out());
        } else if (dryRun && status == CLEAN) {
            say(call, "Would disable " + plan.end().port() + ". Nothing was changed.");
        }
        return status;
    }
}
