package org.ibscope.counters.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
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
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.pma.Performance;
import org.ibscope.util.IbException;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("counters")
@Command(
        description = {
            "Show the counters or the rates of every cabled port.",
            "It never resets one. Exits 3 if some could not be read."
        })
public final class CountersCommand extends ScanCommand {
    private static final String CLEAR_SCREEN = "\033[H\033[2J";
    private static final int WATCHED_ROWS = 20;

    private final Snapshots snapshots;
    private final Performance performance;

    @Mixin
    private final FromOption from = new FromOption();

    @Mixin
    private final NodesOption nodes;

    @Option(names = "--csv", description = "Print CSV, with every counter.")
    private boolean csv;

    @Option(
            names = "--interval",
            paramLabel = "SECONDS",
            description = "Read the counters twice, this many seconds apart, and show rates.")
    private @Nullable String intervalText;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Show only the first N ports, in the order that --by gives.")
    private @Nullable String topText;

    @Option(
            names = "--by",
            paramLabel = "ORDER",
            description = "Sort by traffic (the default with --top), congestion or errors.")
    private @Nullable String rankingText;

    @Option(
            names = "--watch",
            description =
                    "Keep showing rates until Ctrl-C. By default it updates every 2 s, and shows the top 20 on a terminal.")
    private boolean watch;

    @Option(names = "--count", paramLabel = "N", description = "With --watch, stop after N updates.")
    private @Nullable String countText;

    private Predicate<Port> isWanted = port -> true;

    @Activate
    public CountersCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference Performance performance,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Jobs jobs) {
        super(mad);
        nodes = new NodesOption(jobs);
        this.snapshots = snapshots;
        this.performance = performance;
    }

    @Override
    public int run(Invocation call) {
        if (csv && json()) {
            throw usage("--csv and --json do not go together");
        }
        if (from.file() != null && (watch || intervalText != null)) {
            throw usage("--watch and --interval need the live fabric");
        }
        if (countText != null && !watch) {
            throw usage("--count needs --watch");
        }
        Duration interval = intervalText != null
                ? Numbers.parseSeconds("--interval", intervalText)
                : watch ? Duration.ofSeconds(2) : Duration.ZERO;
        long frames = !watch
                ? 1
                : countText == null ? Long.MAX_VALUE : Numbers.parse("--count", countText, 1, Long.MAX_VALUE);
        boolean redraws = watch && call.streams().outIsTerminal() && !csv && !json();
        int top = topText != null
                ? Numbers.parseInt("--top", topText, 1, Integer.MAX_VALUE)
                : redraws ? WATCHED_ROWS : Integer.MAX_VALUE;
        Comparator<PortRow> order = order(top);
        boolean rates = !interval.isZero();
        try (Source source = sourceOf(call, from.file(), snapshots, nodes)) {
            MadSession session = source.session().orElse(null);
            if (session == null) {
                return saved(
                        call,
                        limit(
                                snapshots.take(
                                        source, Needs.of(Counters.COLLECTOR).and(nodes.needs())),
                                source),
                        order,
                        top);
            }
            Snapshot scanned = limit(source.start(snapshots.fabric(source)), source);
            Fabric fabric = scanned.fabric();
            CounterReader reader = new CounterReader(
                    performance,
                    () -> CounterReader.serviceLevels(mad(), session, call::warn),
                    fabric,
                    session,
                    false,
                    isWanted);
            long started = System.nanoTime();
            CounterReader.Reading before = rates ? reader.read(call::progress) : CounterReader.Reading.NONE;
            if (csv) {
                CounterViews.csvHeader(rates, call.out());
            }
            boolean complete = true;
            for (long frame = 0; frame < frames; frame++) {
                sleepUntil(started + interval.toNanos());
                started = System.nanoTime();
                CounterReader.Reading now = reader.read(call::progress);
                List<Gap> gaps = Stream.of(scanned.gaps(), before.gaps(), now.gaps())
                        .flatMap(List::stream)
                        .distinct()
                        .toList();
                call.out().print(redraws ? CLEAR_SCREEN : "");
                show(
                        call,
                        fabric,
                        choose(PortRow.all(fabric, now, before, rates), order, top),
                        gaps,
                        Instant.now(),
                        interval);
                complete &= gaps.isEmpty();
                before = now;
            }
            return complete ? CLEAN : INCOMPLETE;
        }
    }

    /** Applies --nodes and --job. */
    private Snapshot limit(Snapshot snapshot, Source source) {
        JobScope scope = nodes.scope(snapshot, source).orElse(null);
        if (scope == null) {
            return snapshot;
        }
        source.call().warn(scope.describe());
        isWanted = port -> scope.covers(port.id());
        return scope.narrow(snapshot);
    }

    private int saved(Invocation call, Snapshot snapshot, Comparator<PortRow> order, int top) {
        Counters counters = snapshot.get(Counters.class)
                .orElseThrow(() -> new InputException(from.file() + " holds no counters; ibscope snapshot saves them"));
        if (csv) {
            CounterViews.csvHeader(false, call.out());
        }
        List<PortRow> rows = choose(
                PortRow.all(
                        snapshot.fabric(),
                        new CounterReader.Reading(counters.latest(), List.of()),
                        CounterReader.Reading.NONE,
                        false),
                order,
                top);
        show(call, snapshot.fabric(), rows, snapshot.gaps(), snapshot.taken().orElseGet(Instant::now), Duration.ZERO);
        return snapshot.complete() ? CLEAN : INCOMPLETE;
    }

    private List<PortRow> choose(Stream<PortRow> rows, Comparator<PortRow> order, int top) {
        return rows.filter(row -> isWanted.test(row.port()))
                .sorted(order)
                .limit(top)
                .toList();
    }

    private Comparator<PortRow> order(int top) {
        Comparator<PortRow> byName = Comparator.comparing(
                        (PortRow row) -> row.port().node().name())
                .thenComparing(row -> row.port().node().guid())
                .thenComparingInt(row -> row.port().number());
        if (rankingText == null) {
            return top == Integer.MAX_VALUE
                    ? byName
                    : PortRow.order(PortRow.Ranking.TRAFFIC).thenComparing(byName);
        }
        return PortRow.order(Arrays.stream(PortRow.Ranking.values())
                        .filter(ranking -> ranking.name().equalsIgnoreCase(rankingText))
                        .findAny()
                        .orElseThrow(() -> usage("--by " + Text.quote(String.valueOf(rankingText))
                                + " is not traffic, congestion or errors")))
                .thenComparing(byName);
    }

    private void show(
            Invocation call, Fabric fabric, List<PortRow> rows, List<Gap> gaps, Instant taken, Duration interval) {
        Instant time = taken.truncatedTo(ChronoUnit.MILLIS);
        if (json()) {
            Json.report()
                    .put("complete", gaps.isEmpty())
                    .put("unread", gaps.stream().map(fabric::json))
                    .put("time", time)
                    .put("interval", interval.isZero() ? null : interval.toNanos() / 1e9)
                    .put("ports", rows.stream().map(row -> CounterViews.json(row)))
                    .print(call.out());
        } else if (csv) {
            CounterViews.csv(rows, time, call.out());
        } else {
            call.out()
                    .print(
                            watch
                                    ? time.truncatedTo(ChronoUnit.SECONDS) + "  "
                                            + Planes.of(fabric).merged().census() + "\n"
                                    : "");
            CounterViews.table(rows, !interval.isZero(), call.out());
        }
        call.out().flush();
        gaps.forEach(gap -> call.warn(fabric.describe(gap)));
    }

    private static void sleepUntil(long nanos) {
        try {
            TimeUnit.NANOSECONDS.sleep(nanos - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IbException("Interrupted", e);
        }
    }
}
