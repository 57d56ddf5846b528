package org.ibscope.repair.internal.impact;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.repair.internal.RepairServices;
import org.ibscope.routing.Paths;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("impact")
@Command(
        description = {
            "Show what would happen without some cables or switches: the hosts that are cut off, the uplinks that remain, and the traffic and jobs that are affected.",
            "It writes nothing. Exits 1 if anything is cut off, and 3 if part of the fabric could not be read or Slurm does not answer."
        })
public final class ImpactCommand extends ScanCommand {
    private final RepairServices services;

    @Mixin
    private final FromOption from = new FromOption();

    @Parameters(
            arity = "1..*",
            paramLabel = "NODE [PORTS]",
            description =
                    "A switch or a host, and perhaps its ports, as in: leaf07 33-34,17/2 spine02. Without ports, the whole node.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--paths",
            paramLabel = "BASIS",
            description =
                    "How to find the paths: 'auto' (the default) goes by how each switch routes, 'tables' by the static forwarding tables, and 'shortest' takes all shortest paths.")
    private String paths = "auto";

    @Option(
            names = "--batches",
            description =
                    "Split the switches into the fewest batches that can each be taken out at once, and list the hosts to drain. Exits 1 if a switch fits no batch.")
    private boolean batches;

    @Option(
            names = "--keep",
            paramLabel = "PERCENT",
            description = "With --batches: the share of its uplinks that every switch keeps; 50 by default.")
    private @Nullable String keep;

    @Activate
    public ImpactCommand(@Reference MadService mad, @Reference RepairServices services) {
        super(mad);
        this.services = services;
    }

    @Override
    public int run(Invocation call) {
        Paths.Basis basis = Stream.of(Paths.Basis.values())
                .filter(each -> each.name().equalsIgnoreCase(paths))
                .findAny()
                .orElseThrow(() -> usage("--paths takes auto, tables or shortest, not " + Text.quote(paths)));
        if (keep != null && !batches) {
            throw usage("--keep needs --batches");
        }
        int percent = keep == null ? 50 : Numbers.parseInt("--keep, in percent,", keep.replaceFirst("%$", ""), 0, 100);
        try (Source source = sourceOf(call, from.file(), services.snapshots(), Targets.nodeNames(words))) {
            Snapshot snapshot = services.scan(source);
            if (batches) {
                return plan(
                        new Batches(snapshot, services.targets(snapshot, source).switches(words), percent),
                        snapshot,
                        call);
            }
            ImpactReport report =
                    services.impact(snapshot, services.targets(snapshot, source).outage(words), source, basis);
            boolean isComplete = report.unread().isEmpty() && report.running().failure() == null;
            if (json()) {
                report.addTo(Json.report().put("complete", isComplete))
                        .put("unread", report.unread().stream().map(snapshot.fabric()::json))
                        .print(call.out());
            } else {
                report.print(call.out());
            }
            report.unread()
                    .forEach(gap -> call.warn("incomplete: " + snapshot.fabric().describe(gap)));
            Optional.ofNullable(report.running().failure())
                    .ifPresent(why -> call.warn("the running jobs are not known: " + why));
            if (!isComplete) {
                return INCOMPLETE;
            }
            return report.impact().cutsOffAnything() ? FINDINGS : CLEAN;
        }
    }

    private int plan(Batches plan, Snapshot snapshot, Invocation call) {
        if (json()) {
            plan.addTo(Json.report().put("complete", snapshot.complete()))
                    .put("unread", snapshot.gaps().stream().map(snapshot.fabric()::json))
                    .print(call.out());
        } else {
            plan.print(call.out());
        }
        snapshot.gaps()
                .forEach(gap -> call.warn("incomplete: " + snapshot.fabric().describe(gap)));
        return !snapshot.complete() ? INCOMPLETE : plan.unsafe().isEmpty() ? CLEAN : FINDINGS;
    }
}
