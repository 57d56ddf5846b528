package org.ibscope.subnet.internal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.subnet.EventLog;
import org.ibscope.subnet.OldFolder;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.Subnet.Via;
import org.jspecify.annotations.Nullable;

/** Deals out the real or the simulated events of release 1.1.0. An event goes by its ports, or else with its run of serve. */
final class OldEvents {
    private static final Pattern STARTED = Pattern.compile("Watching from (\\S+) port (\\d{1,3})\\b.*");

    private static final int MANY_LINKS = 4;

    /** The events from one start to the next. */
    private static final class Run {
        final List<Event> events = new ArrayList<>();
        Instant next = Instant.MAX;

        @Nullable
        Via via;

        /** Its subnet's id. */
        @Nullable
        String subnet;
    }

    private final List<Run> runs = new ArrayList<>();
    private final Migration old;
    private final boolean simulated;
    private final Map<Instant, Set<String>> cableLists;

    /** @param cableLists the ids of subnets, by a time at which the service was watching them */
    OldEvents(Migration old, boolean simulated, Map<Instant, Set<String>> cableLists) {
        this.old = old;
        this.simulated = simulated;
        this.cableLists = cableLists;
        read();
    }

    /** Remembers the subnets that only the events know of. */
    void findSubnets() {
        runs.forEach(run -> run.subnet = evidence(run).orElse(null));
    }

    void copy() {
        for (Run run : runs) {
            if (run.subnet == null) {
                run.subnet = runs.stream()
                        .filter(other -> other.subnet != null && run.via != null && run.via.equals(other.via))
                        .findFirst()
                        .map(other -> other.subnet)
                        .orElseGet(() -> old.remember(simulated, Set.of()).id());
            }
        }
        for (Run run : runs) {
            if (run.via != null) {
                old.side(simulated).reached(Objects.requireNonNull(run.subnet), run.via);
                old.step();
            }
        }
        write();
    }

    private void read() {
        // A damaged line stays in the retired file.
        for (Event event : new EventLog(old.root()).read(skipped -> {})) {
            if (event.message().endsWith(OldFolder.SIMULATED) != simulated) {
                continue;
            }
            Matcher started = STARTED.matcher(event.type().equals("started") ? event.message() : "");
            if (runs.isEmpty() || started.matches()) {
                if (!runs.isEmpty()) {
                    runs.get(runs.size() - 1).next = event.time();
                }
                Run run = new Run();
                run.via = started.matches() ? new Via(started.group(1), Integer.parseInt(started.group(2))) : null;
                runs.add(run);
            }
            runs.get(runs.size() - 1).events.add(event);
        }
    }

    /**
     * isolate may have worked on another subnet meanwhile, so its events do not count. And where the local port was moved,
     * the run begins with all links of the new subnet coming up, and all of the old going down.
     */
    private Optional<String> evidence(Run run) {
        List<Event> up = run.events.stream()
                .filter(event -> event.type().equals("link-up"))
                .toList();
        List<Event> seen = up.size() >= MANY_LINKS
                ? up
                : run.events.stream()
                        .filter(event -> !event.type().matches("isolated|restored|restore-failed"))
                        .toList();
        List<Subnet> known = old.known(simulated);
        Optional<String> most = seen.stream()
                .flatMap(event -> owner(event, known).stream())
                .collect(Collectors.groupingBy(id -> id, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
        Set<PortId> members = seen.stream()
                .flatMap(event -> event.ports().stream())
                .map(OldEvents::member)
                .collect(Collectors.toSet());
        return most.or(() -> byTime(run))
                .or(() -> members.isEmpty()
                        ? Optional.empty()
                        : Optional.of(old.remember(simulated, members).id()));
    }

    /** An event does not say what is a switch, but a host's description has its adapter. */
    private static PortId member(Event.Place place) {
        return HostName.parse(Objects.toString(place.description(), ""))
                        .filter(host -> !host.adapter().isEmpty())
                        .isPresent()
                ? place.id()
                : new PortId(place.id().node(), 0);
    }

    /** Nothing if the folder was copied, which gave all files one time. */
    private Optional<String> byTime(Run run) {
        // A file's time is coarser than the clock.
        Instant start = run.events.get(0).time().minusMillis(50);
        Set<String> ids = cableLists.entrySet().stream()
                .filter(each -> each.getKey().isAfter(start)
                        && each.getKey().plusMillis(50).isBefore(run.next))
                .flatMap(each -> each.getValue().stream())
                .collect(Collectors.toSet());
        return ids.stream().filter(any -> ids.size() == 1).findAny();
    }

    private static Optional<String> owner(Event event, List<Subnet> known) {
        return event.ports().stream()
                .flatMap(place -> known.stream().filter(subnet -> subnet.has(place.id())))
                .map(Subnet::id)
                .findFirst();
    }

    private void write() {
        List<Subnet> known = old.known(simulated);
        Set<Event> copied = new HashSet<>();
        known.forEach(subnet -> copied.addAll(new EventLog(subnet.folder()).read(skipped -> {})));
        Map<String, List<Event>> byId = new HashMap<>();
        runs.forEach(run -> run.events.stream()
                .filter(event -> !copied.contains(event))
                .forEach(event -> byId.computeIfAbsent(
                                owner(event, known).orElse(Objects.requireNonNull(run.subnet)), id -> new ArrayList<>())
                        .add(event)));
        for (Subnet subnet : known) {
            List<Event> own = byId.get(subnet.id());
            if (own != null) {
                new EventLog(subnet.folder()).takeOver(own);
                old.step();
            }
        }
    }
}
