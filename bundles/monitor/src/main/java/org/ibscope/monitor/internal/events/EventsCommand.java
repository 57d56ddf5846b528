package org.ibscope.monitor.internal.events;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.command.CommandName;
import org.ibscope.command.IbCommand;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.watch.Event;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.Numbers;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Component(scope = ServiceScope.PROTOTYPE, service = IbCommand.class)
@CommandName("events")
@Command(description = "Show what ibscope serve has seen happen, oldest first. The service need not be running.")
public final class EventsCommand implements IbCommand {
    private static final Pattern AGE = Pattern.compile("(\\d{1,6})([smhd])");
    private static final Map<String, ChronoUnit> UNITS =
            Map.of("s", ChronoUnit.SECONDS, "m", ChronoUnit.MINUTES, "h", ChronoUnit.HOURS, "d", ChronoUnit.DAYS);

    @Option(
            names = "--since",
            paramLabel = "AGE",
            description = "Only those of the last while, such as 90m, 12h or 7d.")
    private @Nullable String since;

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
        Instant from = since == null ? Instant.MIN : Instant.now().minus(age(since));
        int limit = last == null ? Integer.MAX_VALUE : Numbers.parseInt("--last", last, 1, Integer.MAX_VALUE);
        EventLog log = EventLog.of(call);
        List<Event> all = log.read(call::warn);
        List<Event> chosen = all.stream()
                .filter(event -> !event.time().isBefore(from)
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

    private static Duration age(String text) {
        Matcher parts = AGE.matcher(text);
        if (!parts.matches()) {
            throw new InputException("--since " + Text.quote(text) + " is not an age such as 90m, 12h or 7d");
        }
        return Duration.of(Long.parseLong(parts.group(1)), requireNonNull(UNITS.get(parts.group(2))));
    }
}
