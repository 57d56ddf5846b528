package org.ibscope.repair.internal.isolate;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * The record of a cable that is back in use, and not yet proved.
 *
 * @param cable its ends, serial numbers and rate when the trial began, with the account of its isolation
 * @param isNew whether the serial numbers show that it is another cable than the one that was isolated
 * @param since when the trial began, or began again
 * @param restart why it began again; or null
 * @param until when it should have been measured for long enough
 * @param thresholds those that restore was given. They hold for the whole trial, whoever looks at it
 * @param checks the ids of those that must judge the cable before it passes
 * @param start what each collector read at the beginning, as the text that it saves in a snapshot
 * @param faults why it failed. They are kept, so that clearing the counters cannot undo that
 */
record Trial(
        Isolation cable,
        boolean isNew,
        Instant since,
        @Nullable String restart,
        Instant until,
        List<String> thresholds,
        List<String> checks,
        Map<String, String> start,
        List<String> faults) {
    static Trial read(JsonInput saved) {
        JsonInput start = saved.get("start");
        return new Trial(
                Isolation.read(saved.get("cable")),
                saved.get("new").optional().map(JsonInput::flag).orElse(false),
                Isolation.time(saved.get("since")),
                saved.get("restart")
                        .optional()
                        .map(JsonInput::text)
                        .map(Text::printable)
                        .orElse(null),
                Isolation.time(saved.get("until")),
                texts(saved.get("thresholds")),
                texts(saved.get("checks")),
                start.names().stream()
                        .collect(Collectors.toMap(
                                name -> name, name -> start.get(name).text())),
                texts(saved.get("faults")));
    }

    static List<String> texts(JsonInput saved) {
        return saved.items().map(JsonInput::text).map(Text::printable).toList();
    }

    /** What commands print. */
    Json json() {
        return Json.object()
                .put("cable", cable.json())
                .put("since", since)
                .put("restart", restart)
                .put("until", until)
                .put("thresholds", thresholds)
                .put("checks", checks)
                .put("faults", faults);
    }

    /** What {@link #read} takes. */
    Json saved() {
        Json readings = Json.object();
        new TreeMap<>(start).forEach(readings::put);
        return json().put("new", isNew).put("start", readings);
    }

    Trial failed(List<String> found) {
        return new Trial(cable, isNew, since, restart, until, thresholds, checks, start, found);
    }

    Trial endingAt(Instant time) {
        return new Trial(cable, isNew, since, restart, time, thresholds, checks, start, faults);
    }

    boolean hasFailed() {
        return !faults.isEmpty();
    }

    /** The words after isolate or restore that name its cable. */
    String arguments() {
        Isolation.End near = cable.near();
        return (near.name().matches("[a-zA-Z][\\w./-]*")
                        ? near.name()
                        : near.id().node()) + " " + near.id().port();
    }
}
