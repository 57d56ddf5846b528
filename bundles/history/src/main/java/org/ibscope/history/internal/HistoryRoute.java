package org.ibscope.history.internal;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.fabric.watch.ApiRoute;
import org.ibscope.util.InputException;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** /api/v1/history/NODE and /api/v1/history/NODE/PORT. */
@Component
public final class HistoryRoute implements ApiRoute {
    private static final List<String> PARAMETERS = List.of("node", "port", "since", "until", "subnet");

    private final HistoryService histories;

    @Activate
    public HistoryRoute(@Reference HistoryService histories) {
        this.histories = histories;
    }

    @Override
    public String name() {
        return "history";
    }

    @Override
    public Optional<Json> get(List<String> parts, Map<String, String> query) {
        query.keySet().stream()
                .filter(name -> !PARAMETERS.contains(name))
                .findAny()
                .ifPresent(name -> {
                    throw new InputException(
                            "there is no parameter " + name + "; use " + String.join(", ", PARAMETERS));
                });
        String node = parts.isEmpty() ? query.get("node") : parts.get(0);
        if (node == null) {
            throw new InputException("name a node, as in /api/v1/history/NODE/PORT?since=1h");
        }
        if (parts.size() > 2) {
            return Optional.empty();
        }
        TimeRange range =
                TimeRange.parse(query.get("since"), query.get("until"), ZonedDateTime.now(ZoneId.systemDefault()));
        try {
            String port = parts.size() > 1 ? parts.get(1) : query.get("port");
            return Optional.of(Pasts.read(
                            histories.find(node, port == null, null, null, query.get("subnet"), unread -> {}),
                            port,
                            range)
                    .json());
        } catch (HistoryService.UnknownNode e) {
            return Optional.empty();
        }
    }
}
