package org.ibscope.drain.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.names.HostList;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.fabric.watch.SweepResult;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.mad.MadService;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TextTable;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("hosts")
@Command(
        description = {
            "Say of each host whether it is fit for jobs, from both ends of its cables in every subnet.",
            "It writes nothing. Exits 0 if all are ok, 1 if one has a fault, 2 for bad usage, and 3 if one is unknown or part of the fabric could not be read."
        })
public final class HostsCommand extends ScanCommand {
    private final Snapshots snapshots;
    private final Health health;
    private final KnownFabrics known;

    @Mixin
    private final CheckOptions options;

    @Mixin
    private final FromOption from = new FromOption();

    @Parameters(paramLabel = "HOSTS", description = "Only these, such as gpu[001-016].")
    private List<String> named = new ArrayList<>();

    @Option(
            names = "--list",
            paramLabel = "VERDICT",
            description = "Print only a host list, of those that are ok, fault or unknown.")
    private @Nullable String list;

    @Activate
    public HostsCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference Health health,
            @Reference KnownFabrics known) {
        super(mad);
        this.snapshots = snapshots;
        this.health = health;
        this.known = known;
        options = new CheckOptions(health);
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        options.declare(spec, true);
    }

    @Override
    public int run(Invocation call) {
        options.forLiveRun().filter(any -> from.file() != null).ifPresent(option -> {
            throw usage(option + " needs the live fabric; give it to ibscope snapshot instead");
        });
        Optional<HostVerdict.Kind> listed = Optional.ofNullable(list).map(this::listed);
        List<String> wanted = HostList.expand(String.join(",", named));
        Snapshot prepared = options.prepare(
                options.settings(call), from.file() == null ? inherited(call, Snapshot.class) : Optional.empty());
        Map<String, HostVerdict> all = new HashMap<>();
        boolean isComplete = true;
        try (Sources sources = sources(call, from.file(), snapshots)) {
            List<Snapshot> taken =
                    sources.take(sources.all(), source -> snapshots.take(source, health.needs(prepared), prepared));
            for (int i = 0; i < taken.size(); i++) {
                isComplete &= judge(taken.get(i), sources.all().get(i), call, all);
            }
        }
        List<HostVerdict> hosts = (wanted.isEmpty()
                        ? all.values().stream()
                        : wanted.stream().map(name -> all.getOrDefault(HostVerdict.key(name), absent(name))))
                .distinct()
                .sorted(Comparator.comparing(HostVerdict::name, HostList.ORDER))
                .toList();
        if (hosts.isEmpty()) {
            call.warn("no adapter's description names a host; give the names with --node-name-map");
        }
        print(hosts, listed, isComplete, call);
        if (hosts.stream().anyMatch(host -> host.kind() == HostVerdict.Kind.FAULT)) {
            return FINDINGS;
        }
        return isComplete && !hosts.isEmpty() && hosts.stream().allMatch(host -> host.kind() == HostVerdict.Kind.OK)
                ? CLEAN
                : INCOMPLETE;
    }

    private HostVerdict.Kind listed(String verdict) {
        if (json()) {
            throw usage("--list and --json cannot be combined");
        }
        return Stream.of(HostVerdict.Kind.values())
                .filter(kind -> kind.name().equalsIgnoreCase(verdict))
                .findFirst()
                .orElseThrow(() -> usage("--list takes ok, fault or unknown, not " + Text.quote(verdict)));
    }

    private static HostVerdict absent(String name) {
        return new HostVerdict(
                Text.printable(name), HostVerdict.Kind.UNKNOWN, "no adapter has this name", List.of(), Set.of());
    }

    /** Returns whether the whole subnet was read. */
    private boolean judge(Snapshot snapshot, Source source, Invocation call, Map<String, HostVerdict> all) {
        Optional<SweepResult> sweep = source.session().flatMap(known::lastSweep);
        Report own = health.judge(snapshot);
        Report report = sweep.map(last -> health.withHeldFindings(own, last)).orElse(own);
        SubnetVerdicts verdicts = new SubnetVerdicts("", report.snapshot(), health.traits());
        sweep.flatMap(last -> last.snapshot().get(CableHistory.class)).ifPresent(verdicts::remember);
        report.entries().forEach(entry -> verdicts.found(entry.check(), entry.finding(), ""));
        report.outcomes().forEach(outcome -> verdicts.covered(outcome.id(), outcome.coverage()));
        verdicts.addTo(all);
        long nameless = snapshot.fabric().nodes().stream()
                .filter(node -> HostName.isHost(node) && HostName.of(node).isEmpty())
                .count();
        if (nameless > 0) {
            call.warn("left out for lack of a host's name: " + Text.count(nameless, "adapter"));
        }
        if (!report.snapshot().complete()) {
            call.warn("part of the fabric could not be read, so hosts may be missing; ibscope check says which part");
        }
        return report.snapshot().complete();
    }

    private void print(
            List<HostVerdict> hosts, Optional<HostVerdict.Kind> listed, boolean isComplete, Invocation call) {
        if (json()) {
            Json.report()
                    .put("complete", isComplete)
                    .put(
                            "hosts",
                            hosts.stream()
                                    .map(host -> Json.object()
                                            .put("name", host.name())
                                            .put("verdict", host.kind().toString())
                                            .put("reason", host.reason())))
                    .print(call.out());
        } else if (listed.isPresent()) {
            call.out()
                    .println(HostList.compress(hosts.stream()
                            .filter(host -> host.kind() == listed.get())
                            .map(HostVerdict::name)
                            .toList()));
        } else {
            TextTable table = new TextTable(column -> false);
            hosts.forEach(host -> table.add(List.of(host.name(), host.kind().toString(), host.reason())));
            table.print(call.out());
        }
    }
}
