package org.ibscope.report.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnets;
import org.ibscope.subnet.recording.History;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.InputException;
import org.ibscope.util.TimeRange;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("report")
@Command(
        description = {
            "Report on a month, or another time: availability, outages, bad cables, repairs, use and congestion.",
            "It reads what ibscope serve recorded, which need not be running. Exits 3 if nothing was recorded of a subnet."
        })
public final class ReportCommand implements IbCommand {
    private final Subnets subnets;
    private final History history;

    @Parameters(
            arity = "0..2",
            paramLabel = "MONTH",
            description =
                    "A calendar month in local time: 2026-12, December, Dec 2026, last or this. The last 30 days by default.")
    private List<String> words = new ArrayList<>();

    @Option(names = "--month", paramLabel = "MONTH", description = "The same as an option.")
    private @Nullable String month;

    @Option(names = "--since", paramLabel = "TIME", description = TimeRange.SINCE_HELP)
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = TimeRange.UNTIL_HELP)
    private @Nullable String until;

    @Option(names = "--html", paramLabel = "FILE", description = "Also write the report as a page to send or print.")
    private @Nullable Path html;

    @Option(names = "--json", description = "Print JSON, whose lists are whole.")
    private boolean json;

    @Option(
            names = {"-C", "--Ca"},
            paramLabel = "NAME",
            description = "Report only on the subnet that this local adapter last reached.")
    private @Nullable String device;

    @Option(
            names = {"-P", "--Port"},
            paramLabel = "PORT",
            description = "The same for a local port's number.")
    private @Nullable String localPort;

    @Option(names = "--subnet", paramLabel = "NAME", description = "Report only on this subnet.")
    private @Nullable String subnet;

    @Activate
    public ReportCommand(@Reference Subnets subnets, @Reference History history) {
        this.subnets = subnets;
        this.history = history;
    }

    @Override
    public int run(Invocation call) {
        ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
        String typed = Stream.concat(Stream.ofNullable(month), words.stream()).collect(Collectors.joining(" "));
        Report report =
                read(ReportPeriod.parse(month == null && words.isEmpty() ? null : typed, since, until, now), call);
        ReportWords wording = new ReportWords(now.getZone());
        if (json) {
            report.json().print(call.out());
        } else {
            ReportText.print(report, wording, call.out());
        }
        if (html != null) {
            UserFiles.write(html, ReportHtml.of(report, wording).getBytes(UTF_8));
        }
        return report.isComplete() ? CLEAN : INCOMPLETE;
    }

    /** One subnet's damaged history does not cost the others their report. */
    private Report read(TimeRange range, Invocation call) {
        List<SubnetReport> reports = new ArrayList<>();
        Map<String, String> missing = new LinkedHashMap<>();
        List<InputException> failures = new ArrayList<>();
        for (Subnet each : subnets.chosen(device, localPort, subnet)) {
            call.progress(() -> "Reading the history of " + each.name());
            try (Recording recording = history.open(each.folder(), range).orElse(null)) {
                if (recording == null) {
                    missing.put(each.name(), "serve has never recorded it");
                } else {
                    reports.add(SubnetReport.of(each.name(), recording, new EventLog(each.folder()).read(call::warn)));
                }
            } catch (InputException e) {
                failures.add(e);
                missing.put(each.name(), String.valueOf(e.getMessage()));
            }
        }
        if (reports.isEmpty()) {
            throw failures.isEmpty()
                    ? new InputException("there is no history in " + subnets.folder()
                            + "; ibscope serve writes it there. IBSCOPE_STATE names another folder")
                    : failures.get(0);
        }
        return new Report(range, reports, missing);
    }
}
