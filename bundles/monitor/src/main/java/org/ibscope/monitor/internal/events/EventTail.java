package org.ibscope.monitor.internal.events;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.Subnet;

/** Reads the subnets' logs again and again, and gives each event once. */
final class EventTail {
    private final Map<Path, Seen> byFolder = new HashMap<>();

    private static final class Seen {
        /** A set, and no offset, since a log may be rotated, or end within a line. */
        final Set<Event> events = new HashSet<>();

        List<Long> stamp = List.of();
    }

    /** Those that no earlier call gave, oldest first. Damage is told to {@code warn} only at a log's first reading. */
    List<Event> next(List<Subnet> subnets, Consumer<String> warn) {
        return EventRecorder.merged(
                subnets.stream().map(subnet -> next(subnet, warn)).toList());
    }

    private List<Event> next(Subnet subnet, Consumer<String> warn) {
        Seen seen = byFolder.computeIfAbsent(subnet.folder(), unused -> new Seen());
        EventLog log = new EventLog(subnet.folder());
        List<Long> stamp =
                List.of(log.file().toFile().length(), log.file().toFile().lastModified());
        if (stamp.equals(seen.stamp)) {
            return List.of();
        }
        List<Event> all = log.read(seen.stamp.isEmpty() ? warn : skipped -> {});
        seen.stamp = stamp;
        List<Event> fresh = all.stream()
                .filter(event -> !seen.events.contains(event))
                .map(event -> event.in(subnet.name()))
                .toList();
        all.stream()
                .map(Event::time)
                .min(Comparator.naturalOrder())
                .ifPresent(oldest -> seen.events.removeIf(event -> event.time().isBefore(oldest)));
        seen.events.addAll(all);
        return fresh;
    }
}
