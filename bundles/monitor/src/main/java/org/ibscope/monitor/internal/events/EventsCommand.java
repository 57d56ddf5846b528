package org.ibscope.monitor.internal.events;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.discovery.JobHosts;
import org.ibscope.discovery.JobScope;
import org.ibscope.discovery.Jobs;
import org.ibscope.discovery.NodesOption;
import org.ibscope.discovery.ScanCommand;
import org.ibscope.discovery.Snapshots;
import org.ibscope.discovery.Source;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.MadService;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnets;
import org.ibscope.subnet.recording.History;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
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
@CommandName("events")
@Command(description = "Show what ibscope serve has seen happen, oldest first. The service need not be running.")
public final class EventsCommand extends ScanCommand {
    /** Those that ibscope itself logs. A bundle's own types are known once the log has them. */
    private static final List<String> TYPES = List.of(
            "auto-isolate-held",
            "auto-isolated",
            "auto-restore-failed",
            "auto-restored",
            "finding-changed",
            "finding-closed",
            "finding-opened",
            "isolate-failed",
            "isolated",
            "link-down",
            "link-flapping",
            "link-slowed",
            "link-up",
            "master-changed",
            "multicast-group-added",
            "multicast-group-changed",
            "multicast-group-removed",
            "node-gone",
            "node-new",
            "notified",
            "notify-failed",
            "partition-changed",
            "partition-closed",
            "partition-opened",
            "priority-changed",
            "program-failed",
            "program-ran",
            "restore-failed",
            "restored",
            "routes-changed",
            "standby-changed",
            "started",
            "switch-down",
            "switch-up",
            "trial-failed",
            "trial-passed",
            "trial-restarted");

    private static final int SHOWN_BEFORE_FOLLOWING = 10, LOOK_MILLIS = 500;

    @Option(
            names = {"-f", "--follow"},
            description = "Show the last 10, and then each new event, until stopped. With --json, each is one line.")
    private boolean follows;

    @Option(names = "--since", paramLabel = "TIME", description = TimeRange.SINCE_HELP)
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "TIME", description = TimeRange.UNTIL_HELP)
    private @Nullable String until;

    @Option(
            names = "--type",
            split = ",",
            paramLabel = "TYPE",
            description = "Only the events whose type begins with this text, such as link or node-gone.")
    private List<String> types = new ArrayList<>();

    @Option(
            names = {"-n", "--last"},
            paramLabel = "N",
            description = "Only the last N.")
    private @Nullable String last;

    @Option(names = "--subnet", paramLabel = "NAME", description = "Only the events of this subnet.")
    private @Nullable String subnetName;

    @Mixin
    private final NodesOption nodes;

    private final Snapshots snapshots;
    private final Subnets subnets;
    private final @Nullable History history;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Activate
    public EventsCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference Subnets subnets,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Jobs jobs,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    History history) {
        super(mad);
        this.snapshots = snapshots;
        this.subnets = subnets;
        this.history = history;
        nodes = new NodesOption(jobs);
    }

    @Override
    public int run(Invocation call) {
        TimeRange given = TimeRange.parse(since, until, ZonedDateTime.now(ZoneId.systemDefault()));
        TimeRange range = nodes.hosts(call)
                .map(JobHosts::time)
                .map(job -> new TimeRange(
                        since == null ? job.since() : given.since(), until == null ? job.until() : given.until()))
                .orElse(given);
        if (follows && until != null) {
            throw new InputException("--follow has no end, so it does not go with --until");
        }
        int limit = last != null
                ? Numbers.parseInt("--last", last, 1, Integer.MAX_VALUE)
                : follows && since == null ? SHOWN_BEFORE_FOLLOWING : Integer.MAX_VALUE;
        List<Subnet> asked = asked();
        EventTail tail = new EventTail();
        List<Event> all = tail.next(asked, call::warn);
        requireKnownTypes(all);
        Predicate<Event> isOnPaths = nodes.hosts(call).isEmpty() ? event -> true : onPaths(asked, range, call);
        Predicate<Event> isChosen = isOnPaths.and(event -> range.contains(event.time())
                && (types.isEmpty() || types.stream().anyMatch(event.type()::startsWith)));
        List<Event> chosen = all.stream().filter(isChosen).toList();
        print(chosen.subList(Math.max(0, chosen.size() - limit), chosen.size()), asked, call);
        if (all.isEmpty()) {
            call.warn("there are no events in " + subnets.folder() + "; ibscope serve writes them there");
        }
        if (follows) {
            follow(tail, asked, isChosen, call);
        }
        return CLEAN;
    }

    private List<Subnet> asked() {
        return subnets.chosen(
                spec.findOption('C').getValue(), spec.findOption('P').getValue(), subnetName);
    }

    private void follow(EventTail tail, List<Subnet> first, Predicate<Event> isChosen, Invocation call) {
        List<Subnet> asked = first;
        try {
            for (long look = 1; ; look++) {
                call.out().flush();
                Thread.sleep(LOOK_MILLIS);
                // serve may meet a new subnet. Their files are large, so they are read less often.
                asked = asked.isEmpty() || look % 20 == 0 ? asked() : asked;
                print(tail.next(asked, call::warn).stream().filter(isChosen).toList(), asked, call);
            }
        } catch (InterruptedException stopped) {
            // That is how it ends.
        }
    }

    private void print(List<Event> events, List<Subnet> asked, Invocation call) {
        if (json() && follows) {
            events.forEach(
                    event -> call.out().print(event.json().put("schema", 1).line() + "\n"));
        } else if (json()) {
            Json.report().put("events", events.stream().map(Event::json)).print(call.out());
        } else {
            // With one subnet there is no need to say which.
            String form = asked.size() < 2
                    ? "%s  %3$-14s  %4$s"
                    : "%s  %-"
                            + asked.stream()
                                    .mapToInt(each -> each.name().length())
                                    .max()
                                    .orElseThrow() + "s  %-14s  %s";
            events.forEach(event -> call.out()
                    .print(Text.printable(form.formatted(
                                    event.time().truncatedTo(ChronoUnit.SECONDS),
                                    event.subnet(),
                                    event.type(),
                                    event.message()))
                            + "\n"));
        }
    }

    /** A history's fabric has the cables that have gone down since. A scan stands in where there is none. */
    private Predicate<Event> onPaths(List<Subnet> asked, TimeRange range, Invocation call) {
        Map<String, JobScope> scopes = new LinkedHashMap<>();
        InputException refusal = null;
        for (Subnet subnet : asked) {
            Optional<Fabric> fabric = recorded(subnet, range);
            try {
                fabric.flatMap(own -> nodes.scope(Snapshot.of(own), null, call))
                        .ifPresent(scope -> scopes.put(subnet.name(), scope));
            } catch (InputException notHere) {
                refusal = notHere;
            }
        }
        if (scopes.isEmpty() && refusal != null) {
            throw refusal;
        }
        if (scopes.isEmpty()) {
            try (Source source = sourceOf(call, null, snapshots, nodes)) {
                JobScope scanned = nodes.scope(source.start(snapshots.fabric(source)), source)
                        .orElseThrow();
                call.warn(scanned.describe());
                return event -> concerns(event, scanned);
            }
        }
        scopes.forEach((name, scope) -> call.warn((asked.size() > 1 ? name + ": " : "") + scope.describe()));
        return event -> Optional.ofNullable(scopes.get(event.subnet()))
                .filter(scope -> concerns(event, scope))
                .isPresent();
    }

    private Optional<Fabric> recorded(Subnet subnet, TimeRange range) {
        try (Recording recording =
                history == null ? null : history.open(subnet.folder(), range).orElse(null)) {
            return Optional.ofNullable(recording)
                    .map(Recording::fabric)
                    .filter(fabric -> !fabric.nodes().isEmpty());
        }
    }

    private static boolean concerns(Event event, JobScope scope) {
        return event.ports().isEmpty()
                || event.mayLackPorts()
                || event.ports().stream()
                        .anyMatch(place ->
                                scope.covers(place.id()) || scope.isOwn(Objects.toString(place.description(), "")));
    }

    private void requireKnownTypes(List<Event> logged) {
        List<String> known = Stream.concat(TYPES.stream(), logged.stream().map(Event::type))
                .distinct()
                .sorted()
                .toList();
        for (String type : types) {
            if (known.stream().noneMatch(each -> each.startsWith(type))) {
                throw new InputException(
                        "no type of event begins with " + Text.quote(type) + "; there are " + String.join(", ", known));
            }
        }
    }
}
