package org.ibscope.monitor.internal.events;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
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
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.past.History;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.MadService;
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
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("events")
@Command(description = "Show what ibscope serve has seen happen, oldest first. The service need not be running.")
public final class EventsCommand extends ScanCommand {
    /** Those that serve itself logs. A bundle's own types are known once the log has them. */
    private static final List<String> TYPES = List.of(
            "finding-changed",
            "finding-closed",
            "finding-opened",
            "link-down",
            "link-flapping",
            "link-slowed",
            "link-up",
            "master-changed",
            "node-gone",
            "node-new",
            "started");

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

    @Mixin
    private final NodesOption nodes;

    private final Snapshots snapshots;
    private final @Nullable History history;

    @Activate
    public EventsCommand(
            @Reference MadService mad,
            @Reference Snapshots snapshots,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Jobs jobs,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    History history) {
        super(mad);
        this.snapshots = snapshots;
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
        int limit = last == null ? Integer.MAX_VALUE : Numbers.parseInt("--last", last, 1, Integer.MAX_VALUE);
        EventLog log = EventLog.of(call);
        List<Event> all = log.read(call::warn);
        requireKnownTypes(all);
        Predicate<Event> isOnPaths = nodes.hosts(call).isEmpty() ? event -> true : onPaths(range, call);
        List<Event> chosen = all.stream()
                .filter(isOnPaths)
                .filter(event -> range.contains(event.time())
                        && (types.isEmpty() || types.stream().anyMatch(event.type()::startsWith)))
                .toList();
        List<Event> shown = chosen.subList(Math.max(0, chosen.size() - limit), chosen.size());
        if (json()) {
            Json.report().put("events", shown.stream().map(Event::json)).print(call.out());
        } else {
            shown.forEach(event -> call.out()
                    .print(Text.printable("%s  %-14s  %s"
                                    .formatted(
                                            event.time().truncatedTo(ChronoUnit.SECONDS),
                                            event.type(),
                                            event.message()))
                            + "\n"));
        }
        if (all.isEmpty()) {
            call.warn("there are no events in " + log.file() + "; ibscope serve writes them there");
        }
        return CLEAN;
    }

    /** The history's fabric has the cables that have gone down since. A scan stands in where there is none. */
    private Predicate<Event> onPaths(TimeRange range, Invocation call) {
        JobScope scope = Optional.ofNullable(history)
                .flatMap(past -> past.open(range))
                .map(recording -> {
                    try (recording) {
                        return recording.fabric();
                    }
                })
                .filter(fabric -> !fabric.nodes().isEmpty())
                .flatMap(fabric -> nodes.scope(Snapshot.of(fabric), null, call))
                .orElseGet(() -> {
                    try (Source source = source(call, null)) {
                        return nodes.scope(Snapshot.of(snapshots.fabric(source)), source)
                                .orElseThrow();
                    }
                });
        call.warn(scope.describe());
        return event -> event.ports().isEmpty()
                || event.ports().stream()
                        .anyMatch(place -> scope.covers(place.id())
                                || HostName.parse(Objects.toString(place.description(), ""))
                                        .map(HostName::host)
                                        .filter(scope.adapters()::containsValue)
                                        .isPresent());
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
