package org.ibscope.notify.internal;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.watch.Event;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/**
 * One thing to tell people.
 *
 * @param check the id of a finding's check, or {@link Webhook#ACTIONS}
 */
record Notice(Event event, String check, Severity severity, Affected affected, String advice) {
    static final String OPENED = "finding-opened", CHANGED = "finding-changed", CLOSED = "finding-closed";

    /**
     * Whom it affects.
     *
     * @param hosts those whose own adapter, cable or switch it is about
     * @param nearby those on a switch at the end of a cable between switches
     */
    record Affected(List<String> hosts, List<String> nearby) {
        static final Affected NOBODY = new Affected(List.of(), List.of());

        static Affected byAll(List<Affected> parts) {
            return new Affected(
                    parts.stream()
                            .flatMap(part -> part.hosts.stream())
                            .distinct()
                            .toList(),
                    parts.stream()
                            .flatMap(part -> part.nearby.stream())
                            .distinct()
                            .toList());
        }
    }

    /** Empty unless the event asks for people to be told. */
    static Optional<Notice> ofAction(Event event) {
        return Optional.ofNullable(event.alert())
                .map(severity -> new Notice(event.brief(), Webhook.ACTIONS, severity, Affected.NOBODY, ""));
    }

    boolean isAction() {
        return check.equals(Webhook.ACTIONS);
    }

    boolean isClosing() {
        return event.type().equals(CLOSED);
    }

    Notice as(String type, Instant time, String message) {
        return new Notice(new Event(time, type, message, event.ports()), check, severity, affected, advice);
    }

    boolean sharesPortWith(Event other) {
        return event.ports().stream()
                .anyMatch(own ->
                        other.ports().stream().anyMatch(place -> place.id().equals(own.id())));
    }

    /** An event's members, and more. */
    Json json(String subnet) {
        return event.in(subnet)
                .json()
                .put("check", isAction() ? null : check)
                .put("severity", severity)
                .put("hosts", affected.hosts)
                .put("nearbyHosts", affected.nearby)
                .put("advice", advice);
    }

    static Notice read(JsonInput saved) {
        return new Notice(
                Event.read(saved),
                saved.get("check").optional().map(JsonInput::text).orElse(Webhook.ACTIONS),
                saved.get("severity").text(name -> Severity.valueOf(name.toUpperCase(Locale.ROOT))),
                new Affected(texts(saved.get("hosts")), texts(saved.get("nearbyHosts"))),
                saved.get("advice").text());
    }

    private static List<String> texts(JsonInput list) {
        return list.items().map(JsonInput::text).toList();
    }
}
