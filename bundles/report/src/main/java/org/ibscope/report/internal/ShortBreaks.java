package org.ibscope.report.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** The times in which events say that a link was down or a node gone. They also have those that no recorded scan has. */
final class ShortBreaks {
    /** A scan sees what lasts longer, so two events that are further apart do not belong together. */
    private static final Duration LONGEST = Duration.ofMinutes(10);
    /** A scan is recorded a little after its events. */
    private static final Duration RECORDED_WITHIN = Duration.ofSeconds(10);

    /** Port 0 stands for a whole node. */
    private final Map<PortId, List<TimeRange>> down = new HashMap<>(), gone = new HashMap<>();

    ShortBreaks(Recording recording) {
        pair(recording.events(Set.of("link-down", "link-up")), "link-down", port -> port.port() > 0, down);
        pair(recording.events(Set.of("switch-down", "switch-up")), "switch-down", port -> port.port() == 0, down);
        int nodes = recording.fabric().nodes().size();
        pair(
                recording.events(Set.of("node-gone", "node-new")).stream()
                        .filter(event -> event.ports().size() <= Timeline.MOST_LINKS * nodes)
                        .toList(),
                "node-gone",
                port -> true,
                gone);
    }

    private static void pair(
            List<Event> events, String beginning, Predicate<PortId> isMeant, Map<PortId, List<TimeRange>> times) {
        Map<PortId, Instant> open = new HashMap<>();
        for (Event event : events) {
            event.ports().stream().map(Event.Place::id).filter(isMeant).forEach(port -> {
                Instant since = open.remove(port);
                if (event.type().equals(beginning)) {
                    open.put(port, event.time());
                } else if (since != null && event.time().isBefore(since.plus(LONGEST))) {
                    times.computeIfAbsent(port, unused -> new ArrayList<>()).add(new TimeRange(since, event.time()));
                }
            });
        }
    }

    private static Spans at(Map<PortId, List<TimeRange>> times, PortId a, PortId b) {
        return Spans.of(Stream.of(a, b, new PortId(a.node(), 0), new PortId(b.node(), 0))
                .flatMap(port -> times.getOrDefault(port, List.of()).stream()));
    }

    /** Those of a link, but for the ones that touch the {@code scanned} time in which it was not up. */
    List<Cable.Break> of(PortId a, PortId b, Spans scanned, Spans seen) {
        Spans fallen = at(down, a, b);
        return Spans.union(Stream.of(fallen, at(gone, a, b))).ranges().stream()
                .filter(time -> scanned.secondsIn(
                                new TimeRange(time.since(), time.until().plus(RECORDED_WITHIN)))
                        == 0)
                .map(time -> new Cable.Break(a, b, time, Spans.of(time).within(seen), fallen.secondsIn(time) == 0))
                .toList();
    }
}
