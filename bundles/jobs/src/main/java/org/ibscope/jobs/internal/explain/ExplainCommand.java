package org.ibscope.jobs.internal.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.FromOption;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.JobScope;
import org.ibscope.discovery.Needs;
import org.ibscope.discovery.NodesOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.discovery.Sources;
import org.ibscope.discovery.diags.KnownFabrics;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Settings;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.CheckOptions;
import org.ibscope.health.Health;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.JobService;
import org.ibscope.jobs.internal.pairs.PairFile;
import org.ibscope.jobs.log.LogReader;
import org.ibscope.mad.MadService;
import org.ibscope.subnet.Subnets;
import org.ibscope.subnet.recording.History;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.ibscope.util.UserFiles;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("explain")
@Command(
        description = {
            "Rank what in the fabric could have slowed a job: faults and congestion on its paths, and its placement.",
            "A past time comes from the history that ibscope serve keeps. With no time it looks at the fabric now.",
            "Exits 0 if it finds nothing, 1 with suspects, and 3 if part of the time or of the paths could not be judged."
        })
public final class ExplainCommand extends ScanCommand {
    private static final Duration AROUND = Duration.ofMinutes(5);

    private final Snapshots snapshots;
    private final Health health;
    private final JobService jobs;
    private final @Nullable History history;
    private final Subnets subnets;
    private final KnownFabrics known;

    @Spec
    private CommandSpec parsed = CommandSpec.create();

    @Mixin
    private final NodesOption nodes;

    @Mixin
    private final FromOption from = new FromOption();

    @Mixin
    private final CheckOptions options;

    @Mixin
    private final LogOption logs;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description =
                    "Look at this time. A time such as 03:10 covers 5 minutes before and after; a time with seconds covers only that moment.")
    private @Nullable String at;

    @Option(names = "--since", paramLabel = "TIME", description = TimeRange.SINCE_HELP)
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = TimeRange.UNTIL_HELP)
    private @Nullable String until;

    @Option(
            names = "--window",
            paramLabel = "SECONDS",
            description = "When no time is given, watch the counters for this many seconds; 2 by default.")
    private @Nullable String window;

    @Option(
            names = "--html",
            paramLabel = "FILE",
            description = "Also write a web page with the map, on which the hosts and the suspects are marked.")
    private @Nullable String html;

    @Option(
            names = "--pairs",
            paramLabel = "FILE",
            description =
                    "Find what explains the slow pairs of a bandwidth test: a table of two ends and a result, or perftest's output.")
    private @Nullable String pairs;

    @Option(names = "--all", description = "List every suspect, not only the first three.")
    private boolean all;

    @Activate
    public ExplainCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference Health health,
            @Reference JobService jobs,
            @Reference Subnets subnets,
            @Reference KnownFabrics known,
            @Reference(policyOption = ReferencePolicyOption.GREEDY) List<LogReader> readers,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    History history) {
        super(mad);
        this.snapshots = snapshots;
        this.health = health;
        this.jobs = jobs;
        this.history = history;
        this.subnets = subnets;
        this.known = known;
        nodes = new NodesOption(jobs);
        logs = new LogOption(readers, jobs);
        options = new CheckOptions(health);
    }

    @Override
    public void declare(CommandSpec spec) {
        super.declare(spec);
        options.declare(spec, true);
    }

    @Override
    public int run(Invocation call) {
        boolean hasTime = at != null || since != null || until != null;
        if (at != null && (since != null || until != null)) {
            throw usage("Give either --at, or --since and --until");
        }
        if (hasTime && (from.file() != null || window != null)) {
            throw usage("--from and --window do not go with a time");
        }
        if (from.file() != null) {
            Optional.ofNullable(window)
                    .map(any -> "--window")
                    .or(() -> options.forLiveRun())
                    .ifPresent(option -> {
                        throw usage(option + " needs the live fabric; give it to ibscope snapshot instead");
                    });
        }
        Optional<JobHosts> named = nodes.hosts(call);
        Question question = new Question(nodes, evidence(call), jobs, call);
        if (named.isEmpty() && question.evidence().isEmpty()) {
            throw usage("Name the hosts with --nodes, or the job with --job");
        }
        if (!hasTime && (question.time().isEmpty() || from.file() != null || window != null)) {
            return show(present(question), question);
        }
        TimeRange range = range((hasTime ? named.map(JobHosts::time) : question.time()).orElse(null));
        if (nodes.asksForTables()) {
            throw usage(
                    "--paths tables does not go with a past time, since the history keeps no static forwarding tables");
        }
        options.settings(call).values().forEach((name, values) -> {
            if (!values.isEmpty()) {
                throw usage(
                        "--" + name
                                + " does not go with a past time, which serve has judged with its own options. Add --window to look at the fabric now");
            }
        });
        Map<String, Explanation> past = history == null
                ? Map.of()
                : new PastExplanations(history, health, question)
                        .of(
                                subnets.reachedBy(
                                        parsed.findOption('C').getValue(),
                                        parsed.findOption('P').getValue()),
                                range,
                                () -> nameMap(call));
        if (!past.isEmpty()) {
            return show(past, question);
        }
        if (!question.evidence().isEmpty()) {
            call.warn("the history does not cover " + ExplanationText.span(range)
                    + ", so this is the fabric as it is now");
            return show(present(question), question);
        }
        if (!hasTime && range.until().equals(TimeRange.NO_END)) {
            call.warn(
                    "the history has nothing of this job's time; it is still running, so this is the fabric as it is now");
            return show(present(question), question);
        }
        return unrecorded(
                named.orElseThrow(),
                new TimeRange(
                        range.since(),
                        Collections.min(
                                List.of(range.until(), Collections.max(List.of(range.since(), Instant.now()))))),
                call);
    }

    /** Each option that brings evidence adds it here. */
    private List<JobEvidence> evidence(Invocation call) {
        List<JobEvidence> evidence = new ArrayList<>();
        logs.evidence(nodes.hosts(call).orElse(null), call).ifPresent(evidence::add);
        if (pairs != null) {
            evidence.add(new PairEvidence(PairFile.read(call.path(pairs))));
        }
        return evidence;
    }

    private TimeRange range(@Nullable TimeRange job) {
        ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
        if (at != null) {
            Instant moment = TimeRange.parseTime("at", at, now);
            Duration around = at.matches(".*(\\d:\\d\\d:\\d\\d.*|\\d ?s)") ? Duration.ZERO : AROUND;
            return new TimeRange(moment.minus(around), moment.plus(around));
        }
        if (since == null && job == null) {
            throw usage("--until needs --since");
        }
        TimeRange given = TimeRange.parse(since, until, now);
        TimeRange range = job == null
                ? given
                : new TimeRange(
                        since == null ? job.since() : given.since(), until == null ? job.until() : given.until());
        if (range.until().isBefore(range.since())) {
            throw usage("The job did not run at that time");
        }
        return range;
    }

    private Map<String, Explanation> present(Question question) {
        Invocation call = question.call();
        Settings settings = options.settings(call);
        if (from.file() == null) {
            settings = settings.with(Collector.WINDOW.name(), List.of(Objects.requireNonNullElse(window, "2")));
        }
        Snapshot prepared = options.prepare(
                        settings, from.file() == null ? inherited(call, Snapshot.class) : Optional.empty())
                .withNamedHosts(question.named().map(JobHosts::names).orElse(List.of()));
        Instant began = Instant.now();
        Needs needs = health.needs(prepared).and(question.needs());
        Map<String, Explanation> found = new LinkedHashMap<>();
        try (Sources sources = sources(call, from.file(), snapshots)) {
            List<Source> chosen = nodes.concerned(sources.all());
            Iterator<Source> rest = chosen.iterator();
            for (Snapshot snapshot : sources.take(chosen, source -> snapshots.take(source, needs, prepared))) {
                Source source = rest.next();
                question.paths(snapshot, source.session().orElse(null))
                        .ifPresent(job -> found.put(
                                snapshots.subnetName(source, snapshot.fabric()),
                                present(job, snapshot, source, began, question)));
            }
        }
        return found;
    }

    private Explanation present(JobPaths job, Snapshot snapshot, Source source, Instant began, Question question) {
        Report own = health.judge(snapshot.with(JobScope.class, job));
        Report report = source.session()
                .flatMap(known::lastSweep)
                .map(sweep -> health.withHeldFindings(own, sweep))
                .orElse(own);
        Instant ended = snapshot.taken().orElse(began);
        boolean hasRates =
                snapshot.get(Counters.class).filter(Counters::hasWindow).isPresent();
        return Explanation.of(
                job,
                new ReportAsRecording(report, new TimeRange(from.file() == null ? began : ended, ended)),
                report,
                health.traits(),
                () -> jobs.everyones(snapshot.fabric()),
                (from.file() == null ? "the fabric now" : from.file())
                        + (hasRates ? "" : ", which has no rates to show congestion") + ", by the checks "
                        + report.within(job).outcomes().stream()
                                .filter(outcome -> !outcome.id().equals(JobScope.ABSENT_HOST))
                                .filter(outcome ->
                                        !outcome.coverage().judged().isEmpty() && FaultClues.matters(outcome))
                                .map(Outcome::id)
                                .collect(Collectors.joining(", ")),
                question.evidenceIn(snapshot));
    }

    private int unrecorded(JobHosts hosts, TimeRange range, Invocation call) {
        Gap gap = history == null
                ? PastExplanations.gap(range, "The history bundle is not running.")
                : PastExplanations.gap(range);
        if (html != null) {
            call.warn(html + " was not written, since there is nothing to show");
        }
        if (json()) {
            Explanation.head(
                            hosts,
                            range,
                            Snapshot.of(new FabricBuilder().build()).with(gap))
                    .print(call.out());
        } else {
            call.out()
                    .print(Text.printable(hosts + ": " + gap.problem() + ". " + gap.advice()
                                    + " With no time, explain looks at the fabric now.")
                            + "\n");
        }
        return INCOMPLETE;
    }

    private int withoutHosts(Question question) {
        Invocation call = question.call();
        List<JobEvidence.Testimony> said =
                question.evidence().stream().map(JobEvidence::withoutHosts).toList();
        if (html != null) {
            call.warn(html + " was not written, since there is nothing to show");
        }
        if (json()) {
            Instant now = Instant.now();
            Json json = Explanation.head(
                    new JobHosts(List.of(), null, null),
                    question.time().orElse(new TimeRange(now, now)),
                    Snapshot.of(new FabricBuilder().build()));
            Explanation.with(json, said).print(call.out());
        } else {
            said.forEach(each -> each.remarks().forEach(remark -> call.out().print(Text.printable(remark) + "\n")));
        }
        return said.stream().anyMatch(JobEvidence.Testimony::isUnproven) ? INCOMPLETE : CLEAN;
    }

    private int show(Map<String, Explanation> found, Question question) {
        if (found.isEmpty()) {
            return withoutHosts(question);
        }
        Invocation call = question.call();
        Explanations whole = new Explanations(found);
        if (json()) {
            whole.json().print(call.out());
        } else {
            whole.print(call.out(), all);
        }
        call.out().flush();
        if (html != null) {
            UserFiles.write(call.path(html), whole.page().getBytes(UTF_8));
        }
        return whole.exitStatus();
    }
}
