package org.ibscope.health.internal;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.JobScope;
import org.ibscope.discovery.Jobs;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.NodesOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.collect.CollectorRegistry;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.check.Setting;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.DataOrigin;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.health.ReportFormat;
import org.ibscope.health.Reports;
import org.ibscope.health.internal.checks.PartitionCollector;
import org.ibscope.health.internal.checks.Thresholds;
import org.ibscope.mad.MadService;
import org.ibscope.util.IbException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;
import org.ibscope.whiteboard.DeclaredOptions;
import org.ibscope.whiteboard.Plugin;
import org.ibscope.whiteboard.PluginFailure;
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

@Component(
        scope = ServiceScope.PROTOTYPE,
        service = IbCommand.class,
        reference =
                @Reference(
                        name = "formats",
                        service = ReportFormat.class,
                        cardinality = ReferenceCardinality.MULTIPLE,
                        policy = ReferencePolicy.DYNAMIC))
@CommandName("check")
@Command(
        description = {
            "Find the faults of each subnet that this host reaches, or of a saved fabric, and say what to do about them.",
            "It writes nothing to the fabric. Exits 0 if clean, 1 with warnings or errors, 2 for bad usage, and 3 if part of the fabric could not be read or a check is unproven."
        })
public final class CheckCommand extends ScanCommand {
    private static final Duration TO_RENDER = Duration.ofMinutes(5);

    private final Snapshots snapshots;
    private final CollectorRegistry collectors;
    private final Health health;
    private final KnownFabrics known;

    private final List<Whiteboard.Entry<ReportFormat, Setting>> formats;
    private final DeclaredOptions formatOptions = new DeclaredOptions();

    @Mixin
    private final CheckOptions options;

    @Mixin
    private final FromOption from = new FromOption();

    @Mixin
    private final NodesOption nodes;

    @Option(names = "--all", description = "List every finding, not only the first few of each check.")
    private boolean all;

    @Activate
    public CheckCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference CollectorRegistry collectors,
            @Reference Health health,
            @Reference KnownFabrics known,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Jobs jobs,
            BundleContext context) {
        super(mad);
        nodes = new NodesOption(jobs);
        this.snapshots = snapshots;
        this.collectors = collectors;
        this.health = health;
        this.known = known;

        options = new CheckOptions(health);
        formats = Whiteboard.of(context, ReportFormat.class, ReportFormat::option)
                .now()
                .working();
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        formatOptions.declare(spec, formats.stream().map(Whiteboard.Entry::declared), false);
        options.declare(spec, true);
    }

    @Override
    public int run(Invocation call) {
        options.forLiveRun().filter(any -> from.file() != null).ifPresent(option -> {
            throw usage(option + " needs the live fabric; give it to ibscope snapshot instead");
        });
        nodes.hosts(call);
        Settings outputs = formatOptions.settings(call), settings = options.settings(call);
        formatOptions
                .given()
                .forEach(option -> outputs.files(option.name()).forEach(file -> {
                    option.validate(file.toString());
                    refuseOverwriting(file, settings, call);
                }));
        Snapshot prepared =
                options.prepare(settings, from.file() == null ? inherited(call, Snapshot.class) : Optional.empty());
        Reports reports = check(
                nodes.hosts(call)
                        .map(hosts -> prepared.withNamedHosts(hosts.names()))
                        .orElseGet(() -> PartitionCollector.quickly(prepared)),
                call);
        if (Thresholds.of(prepared).hasRates()
                && reports.all().stream()
                        .flatMap(report -> report.snapshot().get(Counters.class).stream())
                        .anyMatch(counters -> !counters.hasWindow())) {
            call.warn("thresholds that are rates were not judged: they need --window");
        }
        if (json()) {
            reports.json().print(call.out());
        } else {
            TextReport.print(reports, call, all);
        }
        // Last, so that a file that cannot be written does not cost the report of a long scan.
        call.out().flush();
        DataOrigin origin = DataOrigin.of(
                call, Optional.ofNullable(from.file()).map(call::path).orElse(null), inputFiles(prepared.settings()));
        Reports withOrigin =
                reports.map(report -> new Report(report.snapshot().with(DataOrigin.class, origin), report.outcomes()));
        formats.forEach(format -> outputs.files(format.declared().name())
                .forEach(file -> write(format.plugin(), withOrigin, file, call)));
        return reports.exitStatus();
    }

    private Reports check(Snapshot prepared, Invocation call) {
        Map<String, Report> reports = new LinkedHashMap<>();
        Needs needs = health.needs(prepared).and(nodes.needs());
        try (Sources sources = sources(call, from.file(), snapshots)) {
            List<Source> chosen = nodes.concerned(sources.all());
            Iterator<Source> rest = chosen.iterator();
            for (Snapshot snapshot : sources.take(chosen, source -> snapshots.take(source, needs, prepared))) {
                Source source = rest.next();
                reports.put(snapshots.subnetName(source, snapshot.fabric()), judge(snapshot, source));
            }
        }
        return new Reports(reports);
    }

    private Report judge(Snapshot snapshot, Source source) {
        Optional<JobScope> scope = nodes.scope(snapshot, source);
        source.file()
                .ifPresent(file -> collectors
                        .unreadData(snapshot)
                        .forEach(name -> source.call()
                                .warn(file + " holds " + Text.quote(name) + ", which no running bundle reads")));
        Report own = health.judge(
                scope.map(hosts -> snapshot.with(JobScope.class, hosts)).orElse(snapshot));
        Report whole = source.session()
                .flatMap(known::lastSweep)
                .map(sweep -> health.withHeldFindings(own, sweep))
                .orElse(own);
        return scope.map(whole::within).orElse(whole);
    }

    /** By their options' names. */
    private Map<String, List<Path>> inputFiles(Settings settings) {
        return Stream.concat(health.options().stream().filter(Setting::isFile).map(Setting::name), Stream.of("accept"))
                .distinct()
                .collect(Collectors.toMap(name -> name, settings::files));
    }

    private void refuseOverwriting(Path output, Settings settings, Invocation call) {
        Stream<Path> inputs = inputFiles(settings).values().stream().flatMap(List::stream);
        if (Stream.concat(inputs, Stream.ofNullable(from.file()).map(call::path))
                .anyMatch(input -> input.toAbsolutePath()
                        .normalize()
                        .equals(output.toAbsolutePath().normalize()))) {
            throw usage(output + " is read by this run, so it cannot be written too");
        }
    }

    private void write(Plugin<ReportFormat> format, Reports report, Path file, Invocation call) {
        String caption = caption(call);
        try {
            UserFiles.write(file, format.call("writing " + file, TO_RENDER, own -> own.render(report, file, caption)));
        } catch (PluginFailure e) {
            throw new IbException(String.valueOf(e.getMessage()), e);
        }
    }

    private String caption(Invocation call) {
        String file = from.file();
        return (file == null ? "" : call.path(file).getFileName() + ", ") + "checked "
                + DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z", Locale.ROOT)
                        .format(ZonedDateTime.now(ZoneId.systemDefault()));
    }
}
