package org.ibscope.monitor.internal.events;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.watch.Event;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("events")
@Command(description = "Show what ibscope serve has seen happen, oldest first. The service need not be running.")
public final class EventsCommand implements IbCommand {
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
            description = "Only those whose type begins so, such as link or node-gone.")
    private List<String> types = new ArrayList<>();

    @Option(
            names = {"-n", "--last"},
            paramLabel = "N",
            description = "Only the last N.")
    private @Nullable String last;

    @Option(names = "--json", description = "Print JSON.")
    private boolean json;

    @Override
    public int run(Invocation call) {
        TimeRange range = TimeRange.parse(since, until, ZonedDateTime.now(ZoneId.systemDefault()));
        int limit = last == null ? Integer.MAX_VALUE : Numbers.parseInt("--last", last, 1, Integer.MAX_VALUE);
        EventLog log = EventLog.of(call);
        List<Event> all = log.read(call::warn);
        requireKnownTypes(all);
        List<Event> chosen = all.stream()
                .filter(event -> range.contains(event.time())
                        && (types.isEmpty() || types.stream().anyMatch(event.type()::startsWith)))
                .toList();
        List<Event> shown = chosen.subList(Math.max(0, chosen.size() - limit), chosen.size());
        if (json) {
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
