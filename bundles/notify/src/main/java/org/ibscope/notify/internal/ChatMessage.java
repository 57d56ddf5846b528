package org.ibscope.notify.internal;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.names.HostList;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/**
 * Notices as one message, of under the 4,000 characters that Slack advises.
 *
 * @param source who speaks, such as "ibscope"
 * @param open how many of the findings that this URL was told of are still open
 * @param dropped how many more notices there were than could be kept
 */
record ChatMessage(String source, String subnet, List<Notice> notices, int open, long dropped) {
    /** In characters. Each kind of news has its own, so that a storm of findings cannot crowd out an action. */
    private static final int FAULTS_ROOM = 1900, ACTIONS_ROOM = 1000, CLOSED_ROOM = 600;

    private static final int LONGEST_TEXT = 400, LONGEST_HOSTS = 150, SHOWN_OF_A_KIND = 3, ACTIONS_OF_A_KIND = 10;
    /** With three bytes to a character, this is still within Mattermost's usual limit on a request. */
    private static final int EVENTS_ROOM = 80_000;

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("MMM d HH:mm:ss 'UTC'", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    /** What a URL is sent. */
    String json() {
        List<Json> events = new ArrayList<>();
        int room = EVENTS_ROOM;
        for (Notice notice : notices) {
            Json event = notice.json(subnet).written();
            room -= event.line().length();
            if (room < 0) {
                break;
            }
            events.add(event);
        }
        return Json.object()
                .put("text", text())
                .put("events", events)
                .put("eventsLeftOut", dropped + notices.size() - events.size())
                // Or Slack makes a link of whatever looks like a domain. Mattermost ignores both.
                .put("parse", "none")
                .put("unfurl_links", false)
                .line();
    }

    String text() {
        List<Notice> faults = notices.stream()
                .filter(each -> !each.isAction() && !each.isClosing())
                .sorted(Comparator.comparing(Notice::severity).reversed())
                .toList();
        List<Notice> actions = notices.stream().filter(Notice::isAction).toList();
        List<Notice> closed = notices.stream().filter(Notice::isClosing).toList();
        boolean needsPerson = actions.stream().anyMatch(each -> each.severity() == Severity.ERROR);
        String state = open > 0
                ? ": " + Text.count(open, "open finding")
                : faults.isEmpty() && closed.isEmpty() ? "" : needsPerson ? ": no open finding" : ": all clear";
        return source
                + (subnet.isEmpty() ? "" : ", subnet " + cut(subnet, 60))
                + state
                + section(faults, SHOWN_OF_A_KIND, FAULTS_ROOM)
                + section(actions, ACTIONS_OF_A_KIND, ACTIONS_ROOM)
                + section(closed, SHOWN_OF_A_KIND, CLOSED_ROOM)
                + (dropped == 0 ? "" : "\nNot kept: " + Text.count(dropped, "event") + ". See ibscope events.");
    }

    private static String section(List<Notice> notices, int mostOfAKind, int room) {
        Map<String, List<Notice>> kinds = notices.stream()
                .collect(Collectors.groupingBy(
                        each -> each.isAction() ? each.event().type() : each.check(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (int shown = mostOfAKind; ; shown--) {
            StringBuilder text = new StringBuilder();
            int left = notices.size();
            for (List<Notice> kind : kinds.values()) {
                String part = alike(kind, shown);
                if (text.length() + part.length() <= room) {
                    text.append(part);
                    left -= kind.size();
                }
            }
            if (left == 0) {
                return text.toString();
            }
            if (shown == 1) {
                return text + "\nAnd " + Text.count(left, "more event") + ". See ibscope events.";
            }
        }
    }

    private static String alike(List<Notice> kind, int shown) {
        StringBuilder text = new StringBuilder();
        for (Notice notice : kind.subList(0, Math.min(shown, kind.size()))) {
            text.append("\n%s, %s: %s"
                    .formatted(
                            label(notice),
                            TIME.format(notice.event().time()),
                            cut(notice.event().message(), LONGEST_TEXT)));
        }
        if (kind.size() > shown) {
            text.append("\nAnd ").append(kind.size() - shown).append(" more like it.");
        }
        Notice first = kind.get(0);
        if (!first.isAction() && !first.isClosing()) {
            text.append("\nAffects: ")
                    .append(whom(Notice.Affected.byAll(
                            kind.stream().map(Notice::affected).toList())));
            kind.stream()
                    .limit(shown)
                    .map(Notice::advice)
                    .filter(advice -> !advice.isEmpty())
                    .distinct()
                    .forEach(advice -> text.append("\nTo do: ").append(cut(advice, LONGEST_TEXT)));
        }
        return text.toString();
    }

    private static String label(Notice notice) {
        if (notice.isClosing()) {
            return "Closed";
        }
        return notice.severity().name()
                + (notice.isAction() ? " (" + cut(notice.event().type(), 40) + ")" : "");
    }

    private static String whom(Notice.Affected affected) {
        List<String> parts = new ArrayList<>();
        if (!affected.hosts().isEmpty()) {
            parts.add(hosts(affected.hosts()));
        }
        if (!affected.nearby().isEmpty()) {
            parts.add("the uplink traffic of " + hosts(affected.nearby()));
        }
        return parts.isEmpty() ? "no host in particular" : String.join(", and ", parts);
    }

    private static String hosts(List<String> names) {
        String list = cut(HostList.compress(names), LONGEST_HOSTS);
        return names.size() == 1 ? list : Text.count(names.size(), "host") + ", " + list;
    }

    /** Every text that is not our own passes here. */
    private static String cut(String text, int most) {
        String safe = ChatText.of(text);
        // Half of a surrogate pair is not printable.
        return safe.length() <= most ? safe : Text.printable(safe.substring(0, most)) + "…";
    }
}
