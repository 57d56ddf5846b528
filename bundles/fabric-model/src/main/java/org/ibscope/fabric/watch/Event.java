package org.ibscope.fabric.watch;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.Saved;
import org.ibscope.fabric.check.Severity;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened.
 *
 * @param type in lower case with dashes, such as {@code link-down}. Any bundle may add types
 * @param subnet the name of its subnet. serve fills it in where it is empty
 * @param alert how urgently people should be told of it; null if it is only for the log
 */
public record Event(
        Instant time,
        String type,
        String message,
        List<Place> ports,
        String subnet,
        @Nullable Severity alert) {
    /** More than any switch has. An event of every host must not fill the log. */
    private static final int MAX_PORTS = 256;

    public Event {
        type = Text.printable(type);
        message = Text.printable(message);
        ports = List.copyOf(ports);
    }

    public Event(Instant time, String type, String message, List<Place> ports) {
        this(time, type, message, ports, "");
    }

    public Event(Instant time, String type, String message, List<Place> ports, String subnet) {
        this(time, type, message, ports, subnet, null);
    }

    /** The same as one that people should be told of, such as a listener's own action. Hand it to {@link Watch#report}. */
    public Event alerting(Severity severity) {
        return new Event(time, type, message, ports, subnet, severity);
    }

    /** The same in the subnet of this name. */
    public Event in(String name) {
        return new Event(time, type, message, ports, name, alert);
    }

    /** A port, with the name that its node had then. */
    public record Place(PortId id, @Nullable String description) {}

    /** An event of this moment. */
    public static Event of(String type, String message, List<PortId> ports, Fabric fabric) {
        return atAll(type, message, ports.stream().limit(MAX_PORTS).toList(), fabric);
    }

    /** The same with only its first ports, as the log keeps it. */
    public Event brief() {
        return new Event(time, type, message, ports.stream().limit(MAX_PORTS).toList(), subnet, alert);
    }

    /** Whether ports may have been left out of it, so that it may concern any other too. */
    public boolean mayLackPorts() {
        return ports.size() == MAX_PORTS;
    }

    /** An event of this moment that is in the history of each of its ports, however many they are. */
    public static Event atAll(String type, String message, List<PortId> ports, Fabric fabric) {
        return new Event(
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                type,
                message,
                ports.stream()
                        .map(id -> {
                            Node node = fabric.node(id.node());
                            return new Place(id, node == null ? null : node.description());
                        })
                        .toList());
    }

    /** Reads what {@link #json} wrote. */
    public static Event read(JsonInput saved) {
        return new Event(
                saved.get("time").text(Instant::parse),
                saved.get("type").text(),
                saved.get("message").text(),
                saved.get("ports")
                        .items()
                        .map(port -> new Place(
                                Saved.portId(port),
                                port.get("description")
                                        .optional()
                                        .map(JsonInput::text)
                                        .orElse(null)))
                        .toList(),
                "",
                saved.get("alert")
                        .optional()
                        .map(alert -> alert.text(name -> Severity.valueOf(name.toUpperCase(Locale.ROOT))))
                        .orElse(null));
    }

    /** As the log and /api/v1/events have it. */
    public Json json() {
        Json json = Json.object()
                .put("time", time)
                .put("type", type)
                .put("message", message)
                .put("ports", ports.stream().map(port -> Saved.port(port.id).put("description", port.description)));
        json = alert == null ? json : json.put("alert", alert);
        return subnet.isEmpty() ? json : json.put("subnet", subnet);
    }
}
