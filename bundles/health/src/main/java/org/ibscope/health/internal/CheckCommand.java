package org.ibscope.health.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.ibscope.command.CommandName;
import org.ibscope.command.FabricCommand;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.command.ScanOptions;
import org.ibscope.discovery.Discovery;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.CommandContext;
import org.ibscope.health.Counters;
import org.ibscope.health.Health;
import org.ibscope.health.Report;
import org.ibscope.health.ReportPage;
import org.ibscope.health.internal.checks.CounterCollector;
import org.ibscope.health.internal.checks.Thresholds;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeNames;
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
@CommandName("check")
@Command(
        description = {
            "Find the faults of the live fabric or of a saved one, and say what to do about them.",
            "It writes nothing to the fabric. Exits 0 if clean, 1 with warnings or errors, 2 for bad usage, and 3 if part of the fabric could not be read."
        })
public final class CheckCommand extends FabricCommand {
    private final Discovery discovery;
    private final Health health;

    @Mixin
    private final ScanOptions scan = new ScanOptions();

    @Mixin
    private final CheckOptions options = new CheckOptions();

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description = "Check a snapshot or a topology file in place of the live fabric.")
    private @Nullable String from;

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            description = "Read the counters twice, this far apart, and judge their rates.")
    private @Nullable String window;

    @Option(names = "--all", description = "List every finding, not only the first few of each check.")
    private boolean all;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write the report as one web page, with a map of the fabric.")
    private @Nullable String html;

    @Activate
    public CheckCommand(@Reference MadService mad, @Reference Discovery discovery, @Reference Health health) {
        super(mad);
        this.discovery = discovery;
        this.health = health;
    }

    @Override
    public int run(Invocation call) {
        if (from != null && window != null) {
            throw usage("--window needs the live fabric; give it to ibscope snapshot instead");
        }
        Map<String, List<String>> settings = options.settings(call);
        CounterCollector.setWindow(settings, window);
        NodeNames names = names(call, scan.nameMap());
        Snapshot prepared = health.prepare(settings);
        Report report = health.judge(
                from == null ? live(call, names, prepared) : health.open(prepared, call.path(from), names, call::warn));
        if (report.snapshot()
                        .get(Counters.class)
                        .filter(counters -> !counters.hasWindow())
                        .isPresent()
                && prepared.get(Thresholds.class).filter(Thresholds::hasRates).isPresent()) {
            call.warn("thresholds that are rates were not judged: they need --window");
        }
        if (json()) {
            report.json().print(call.out());
        } else {
            new TextReport(report, call.out(), TextReport.wantsColour(call)).print(all);
        }
        // Last, so that a file that cannot be written does not cost the report of a long scan.
        if (html != null) {
            call.out().flush();
            UserFiles.write(
                    call.path(html), ReportPage.html(report, caption(call)).getBytes(UTF_8));
        }
        return report.exitStatus();
    }

    private String caption(Invocation call) {
        return (from == null ? "" : call.path(from).getFileName() + ", ") + "checked "
                + DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm z", Locale.ROOT)
                        .format(ZonedDateTime.now(ZoneId.systemDefault()));
    }

    private Snapshot live(Invocation call, NodeNames names, Snapshot prepared) {
        try (MadSession session = open(call, scan::limit)) {
            return LiveReading.take(
                    health,
                    () -> discovery
                            .scan(session, vendorProbes(call), call::progress)
                            .withNames(names),
                    prepared,
                    new CommandContext(session, call));
        }
    }
}
