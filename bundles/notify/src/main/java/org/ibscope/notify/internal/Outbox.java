package org.ibscope.notify.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.ibscope.fabric.watch.Event;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;

/**
 * What one URL knows of one subnet, what it is yet to be told, and when. It has no thread or clock. It follows the open findings rather
 * than their events, since those of the first sweep have none. So each is told once, through restarts too.
 */
final class Outbox {
    static final int MOST_WAITING = 2000;
    /** A storm that does not pause is told after this many quiet times. */
    private static final int LONGEST_GATHERING = 4;

    private static final Duration FIRST_PAUSE = Duration.ofSeconds(5), LONGEST_PAUSE = Duration.ofMinutes(10);
    private static final Duration LONGEST_ASKED_PAUSE = Duration.ofHours(1);

    private final Webhook hook;
    private final Duration quiet;
    /** By the finding's id. */
    private final Map<Long, Notice> open = new LinkedHashMap<>();

    private final List<Notice> waiting = new ArrayList<>();
    private long dropped;
    private long changes;
    private int failures;
    private Instant firstNews = Instant.EPOCH, lastNews = Instant.EPOCH, nextTry = Instant.EPOCH;

    Outbox(Webhook hook, Duration quiet) {
        this.hook = hook;
        this.quiet = quiet;
    }

    synchronized void acted(Notice action, Instant now) {
        if (hook.wants(action.check(), action.severity())) {
            add(action, now);
        }
    }

    /**
     * @param findings all that are open, by id
     * @param closings the events of those that have closed since the last call, which say why
     */
    synchronized void swept(Map<Long, Notice> findings, List<Event> closings, Instant now) {
        findings.forEach((id, finding) -> {
            Notice told = open.get(id);
            if (hook.wants(finding.check(), finding.severity()) && (told == null || isWorse(finding, told))) {
                open.put(id, finding);
                add(
                        told == null
                                ? finding
                                : finding.as(
                                        Notice.CHANGED, now, finding.event().message()),
                        now);
            }
        });
        List<Event> unused = new ArrayList<>(closings);
        for (Long id : List.copyOf(open.keySet())) {
            if (findings.containsKey(id)) {
                continue;
            }
            Notice told = Objects.requireNonNull(open.get(id));
            Optional<Event> closing = unused.stream()
                    .filter(event -> event.message().startsWith(told.check() + ": ")
                            && (event.ports().isEmpty() || told.sharesPortWith(event)))
                    .findFirst();
            // Without such an event it may only be hidden behind another finding at its ports.
            if (closing.isPresent()
                    || findings.values().stream().noneMatch(other -> told.sharesPortWith(other.event()))) {
                closing.ifPresent(unused::remove);
                open.remove(id);
                add(told.as(Notice.CLOSED, now, closing.orElse(told.event()).message()), now);
            }
        }
    }

    private static boolean isWorse(Notice now, Notice told) {
        return now.severity().compareTo(told.severity()) > 0
                || now.event().ports().size()
                        >= Math.max(1, 2 * told.event().ports().size());
    }

    private void add(Notice notice, Instant now) {
        firstNews = waiting.isEmpty() ? now : firstNews;
        lastNews = now;
        changes++;
        waiting.add(notice);
        if (waiting.size() > MOST_WAITING) {
            // The oldest finding, since an action is told nowhere else.
            waiting.remove(waiting.stream()
                    .filter(each -> !each.isAction())
                    .findFirst()
                    .orElse(waiting.get(0)));
            dropped++;
        }
    }

    /** The message to send now, if any. Answer it with {@link #delivered} or {@link #failed}. */
    synchronized Optional<ChatMessage> due(String source, String subnet, Instant now) {
        boolean isGathered = !now.isBefore(lastNews.plus(quiet))
                || !now.isBefore(firstNews.plus(quiet.multipliedBy(LONGEST_GATHERING)));
        return waiting.isEmpty() || !isGathered || now.isBefore(nextTry)
                ? Optional.empty()
                : Optional.of(new ChatMessage(source, subnet, List.copyOf(waiting), open.size(), dropped));
    }

    synchronized void delivered(ChatMessage message, Instant now) {
        message.notices().forEach(waiting::remove);
        dropped -= message.dropped();
        changes++;
        failures = 0;
        firstNews = now;
        // Slack takes one message a second.
        nextTry = now.plusSeconds(1);
    }

    /** Returns whether it is the first failure since a delivery. */
    synchronized boolean failed(Duration asked, Instant now) {
        Duration own = Collections.min(List.of(FIRST_PAUSE.multipliedBy(1L << Math.min(failures, 10)), LONGEST_PAUSE));
        nextTry = now.plus(Collections.max(List.of(own, Collections.min(List.of(asked, LONGEST_ASKED_PAUSE)))));
        return failures++ == 0;
    }

    synchronized boolean isFailing() {
        return failures > 0;
    }

    synchronized int waiting() {
        return waiting.size();
    }

    /** Goes up with each change that is worth saving. */
    synchronized long changes() {
        return changes;
    }

    /** The result holds copies, so it may be written without the lock. */
    synchronized Json save(Json file) {
        return file.put("dropped", dropped)
                .put("waiting", waiting.stream().map(each -> each.json("")).toList())
                .put(
                        "open",
                        open.entrySet().stream()
                                .map(each -> each.getValue().json("").put("id", String.valueOf(each.getKey())))
                                .toList());
    }

    /** Takes all of a file or nothing. Findings that the line no longer asks for are forgotten. */
    synchronized void restore(JsonInput file) {
        List<Notice> untold = file.get("waiting").items().map(Notice::read).toList();
        Map<Long, Notice> told = new LinkedHashMap<>();
        file.get("open").items().forEach(each -> told.put(each.get("id").text(Long::valueOf), Notice.read(each)));
        dropped = file.get("dropped").number(Long.MAX_VALUE);
        told.values().removeIf(each -> !hook.wants(each.check(), each.severity()));
        waiting.addAll(untold);
        open.putAll(told);
    }
}
