package org.ibscope.jobs.internal.pairs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.NodesOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.JobService;
import org.ibscope.mad.MadService;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("pairs")
@Command(
        description = {
            "Plan a bandwidth test: rounds of simultaneous pairs that load every cable between some hosts.",
            "It prints the table, and runs nothing. Give the results to explain --pairs.",
            "Exits 3 if part of the fabric could not be read, a host has no link, or a cable gets no load."
        })
public final class PairsCommand extends ScanCommand {
    private final Snapshots snapshots;

    @Mixin
    private final NodesOption nodes;

    @Mixin
    private final FromOption from = new FromOption();

    @Option(
            names = "--script",
            paramLabel = "FILE",
            description = "Also write a shell script that runs the rounds with srun and ib_write_bw.")
    private @Nullable String script;

    @Activate
    public PairsCommand(@Reference MadService mad, @Reference Snapshots snapshots, @Reference JobService jobs) {
        super(mad);
        this.snapshots = snapshots;
        nodes = new NodesOption(jobs);
    }

    @Override
    public int run(Invocation call) {
        if (nodes.hosts(call).isEmpty()) {
            throw usage("Name the hosts with --nodes, or the job with --job");
        }
        try (Source source = sourceOf(call, from.file(), snapshots, nodes)) {
            Snapshot snapshot = snapshots.take(source, nodes.needs());
            JobPaths job = (JobPaths) nodes.scope(snapshot, source).orElseThrow();
            PairRoutes routes = new PairRoutes(job.paths());
            // Static routes may keep the traffic of a rail off some of its leaves' uplinks.
            Set<Link> cables =
                    routes.isStatic() ? job.paths().among(job.hosts().ports()).cables() : job.cables();
            PairRounds plan = PairRounds.plan(job.hosts().ports(), cables, routes);
            if (plan.rounds().isEmpty()) {
                throw new InputException("a pair needs two hosts that have a link");
            }
            List<String> problems = new ArrayList<>(job.withOwnGaps(snapshot).distinctGaps().stream()
                    .map(snapshot.fabric()::describe)
                    .toList());
            job.absentHosts().forEach(absent -> problems.add(absent.message()));
            if (!plan.unloaded().isEmpty()) {
                problems.add("no pair loads " + Text.some(plan.unloaded()));
            }
            if (script != null) {
                UserFiles.write(call.path(script), PairScript.of(plan).getBytes(UTF_8));
            }
            print(plan, job, cables.size(), problems, call);
            problems.forEach(call::warn);
            return problems.isEmpty() ? CLEAN : INCOMPLETE;
        }
    }

    private void print(PairRounds plan, JobPaths job, int cables, List<String> problems, Invocation call) {
        int loaded = cables - plan.unloaded().size();
        if (json()) {
            Json.report()
                    .put("complete", problems.isEmpty())
                    .put("problems", problems)
                    .put("cables", cables)
                    .put("loaded", loaded)
                    .put(
                            "rounds",
                            plan.rounds().stream()
                                    .map(round -> Json.object()
                                            .put(
                                                    "pairs",
                                                    round.stream()
                                                            .map(pair -> Json.object()
                                                                    .put("from", PairRoutes.name(pair.get(0)))
                                                                    .put("to", PairRoutes.name(pair.get(1)))))))
                    .print(call.out());
            return;
        }
        call.out()
                .print(Text.printable("# " + Text.count(plan.rounds().size(), "round") + " for "
                                + String.format(Locale.ROOT, "%,d", loaded) + " of "
                                + Text.count(cables, "cable") + ", found "
                                + job.paths().basis() + ".")
                        + "\nround,from,to,Gb/s\n");
        for (int i = 0; i < plan.rounds().size(); i++) {
            for (List<Port> pair : plan.rounds().get(i)) {
                call.out()
                        .print((i + 1) + "," + PairRoutes.name(pair.get(0)) + "," + PairRoutes.name(pair.get(1))
                                + ",\n");
            }
        }
    }
}
