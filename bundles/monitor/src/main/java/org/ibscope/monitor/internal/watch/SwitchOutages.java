package org.ibscope.monitor.internal.watch;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.watch.Event;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Text;

/**
 * Makes one event of a switch that goes down with its cables, and one of its return. The events of those cables become details,
 * so each still has them in its history. Give it the events of the cables, and then say what has caused them.
 */
final class SwitchOutages {
    private static final String DOWN = "link-down", UP = "link-up";

    /** A switch, and those that went with it, from their fall until their cables have had time to come up. */
    private static final class Outage {
        final String name;
        final Set<Guid> switches = new HashSet<>();

        /** The nodes that went with it, and are not back. */
        final Set<Guid> away = new HashSet<>();

        /** The cables whose fall it stands for, and those of them that are not up again. */
        final Set<Set<PortId>> fallen = new HashSet<>(), down = new HashSet<>();

        /** 0 while it is down. */
        long upSince;

        Outage(Node first) {
            name = first.shortName();
            switches.add(first.guid());
        }

        boolean has(Event link) {
            return ends(link).stream().map(PortId::node).anyMatch(switches::contains);
        }
    }

    private final Duration hold;
    private final Consumer<Event> events;
    private final Consumer<Event> details;
    private final List<Event> waiting = new ArrayList<>();
    private final List<Outage> outages = new ArrayList<>();

    SwitchOutages(Duration hold, Consumer<Event> events, Consumer<Event> details) {
        this.hold = hold;
        this.events = events;
        this.details = details;
    }

    /** Takes an event of a cable. */
    void add(Event link) {
        waiting.add(link);
    }

    /** Passes on the events that no switch explains. */
    void flush() {
        waiting.forEach(events);
        waiting.clear();
    }

    /** The events came from a scan. Returns the nodes whose going or coming needs no event of its own. */
    Set<Guid> scanned(Fabric before, Fabric after, long now) {
        Set<Guid> told = new HashSet<>();
        Map<Guid, List<Event>> falls = fallsByNode();
        for (Node node : before.nodes(NodeType.SWITCH)) {
            if (after.node(node.guid()) != null || told.contains(node.guid())) {
                continue;
            }
            Set<Node> gone = goneWith(node, after);
            Set<Guid> switches =
                    gone.stream().filter(Node::isSwitch).map(Node::guid).collect(Collectors.toSet());
            Outage outage = outages.stream()
                    .filter(each -> each.upSince == 0 && !Collections.disjoint(each.switches, switches))
                    .findFirst()
                    .orElse(null);
            Node first = Collections.max(
                    gone,
                    Comparator.comparing(each -> each.isSwitch()
                            ? falls.getOrDefault(each.guid(), List.of()).size()
                            : -1));
            // Where only one cable fell, that is as likely the cause, and must be named.
            if (outage == null && falls.getOrDefault(first.guid(), List.of()).size() > 1) {
                outage = begin(first, gone.size() - 1, before);
            }
            if (outage != null) {
                outage.switches.addAll(switches);
                gone.stream().map(Node::guid).forEach(outage.away::add);
                told.addAll(outage.away);
            }
        }
        for (Outage outage : outages) {
            if (outage.upSince == 0) {
                takeFalls(outage);
            }
            takeRises(outage, after, now);
            List<Guid> back = outage.away.stream()
                    .filter(node -> after.node(node) != null)
                    .toList();
            if (outage.upSince != 0) {
                told.addAll(back);
            }
            back.forEach(outage.away::remove);
        }
        // One that came back unseen, as while its cables flapped, has had no event to end it.
        outages.removeIf(outage -> outage.upSince == 0
                && outage.away.isEmpty()
                && before.nodes().stream().noneMatch(node -> outage.switches.contains(node.guid())));
        flush();
        return told;
    }

    /** The events came from the counters, which may show an outage before a scan does, or one that no scan saw. */
    void swept(Fabric fabric, Set<PortId> read, long now) {
        outages.removeIf(outage -> outage.upSince != 0 && now - outage.upSince > hold.toNanos());
        outages.forEach(this::takeFalls);
        Map<Guid, List<Event>> falls = fallsByNode();
        List<Node> suspects = falls.entrySet().stream()
                .filter(each -> each.getValue().size() > 1)
                .sorted(Comparator.comparing(each -> -each.getValue().size()))
                .flatMap(each -> Stream.ofNullable(fabric.node(each.getKey())))
                .filter(Node::isSwitch)
                .toList();
        for (Node node : suspects) {
            Set<PortId> fell = falls.getOrDefault(node.guid(), List.of()).stream()
                    .filter(waiting::contains)
                    .flatMap(link -> ends(link).stream())
                    .collect(Collectors.toSet());
            long spared = node.ports().stream()
                    .flatMap(port -> Stream.ofNullable(port.peer()))
                    .filter(far -> read.contains(far.id()) && !fell.contains(far.id()))
                    .count();
            // The fall of this host's own cable is known already.
            int cables = fell.size() / 2;
            if (cables > 1 && spared <= (cables > 2 ? 1 : 0)) {
                takeFalls(begin(node, 0, fabric));
            }
        }
        flush();
    }

    /** The events came from a look at some switches, and must not wait for a scan. */
    void looked(Fabric fabric, Predicate<Node> isCutOff, long now) {
        outages.stream().filter(outage -> outage.upSince == 0).forEach(this::takeFalls);
        fallsByNode().forEach((guid, falls) -> {
            Node node = fabric.node(guid);
            if (node != null && falls.stream().filter(waiting::contains).count() > 1 && isCutOff.test(node)) {
                takeFalls(begin(node, 0, fabric));
            }
        });
        for (Outage outage : outages) {
            // The last scan may lack the switch, so its cables cannot be counted yet.
            List<PortId> risen = waiting.stream()
                    .filter(link -> link.type().equals(UP) && outage.has(link))
                    .flatMap(link -> ends(link).stream())
                    .map(end -> outage.switches.contains(end.node()) ? new PortId(end.node(), 0) : end)
                    .distinct()
                    .sorted(Comparator.comparing(PortId::port))
                    .toList();
            if (outage.upSince == 0 && !risen.isEmpty()) {
                outage.upSince = now;
                events.accept(Event.atAll("switch-up", outage.name + " is up again", risen, fabric));
            }
            takeRises(outage, fabric, now);
        }
        flush();
    }

    private Outage begin(Node node, int others, Fabric fabric) {
        outages.removeIf(earlier -> earlier.switches.contains(node.guid()));
        Outage outage = new Outage(node);
        outages.add(outage);
        List<PortId> far = farEnds(node);
        events.accept(event(
                "switch-down",
                outage.name + " went down or was cut off, with " + Text.count(far.size(), "cable")
                        + (others == 0 ? "" : " and " + Text.count(others, "other node")),
                node,
                fabric));
        return outage;
    }

    /** One fall of each cable is the switch's. A host counts it only when it can be read again. */
    private void takeFalls(Outage outage) {
        take(link -> link.type().equals(DOWN)
                && outage.has(link)
                && outage.fallen.add(ends(link))
                && outage.down.add(ends(link)));
    }

    private void takeRises(Outage outage, Fabric fabric, long now) {
        if (outage.upSince == 0) {
            Node node = waiting.stream()
                    .filter(link -> link.type().equals(UP))
                    .flatMap(link -> link.ports().stream())
                    .map(place -> place.id().node())
                    .filter(outage.switches::contains)
                    .flatMap(guid -> Stream.ofNullable(fabric.node(guid)))
                    .max(Comparator.comparing(each -> each.shortName().equals(outage.name)))
                    .orElse(null);
            if (node != null) {
                outage.upSince = now;
                events.accept(event(
                        "switch-up",
                        node.shortName() + " is up again, with "
                                + Text.count(farEnds(node).size(), "cable"),
                        node,
                        fabric));
            }
        }
        take(link -> link.type().equals(UP) && outage.down.remove(ends(link)));
    }

    private void take(Predicate<Event> isExplained) {
        Map<Boolean, List<Event>> parts = waiting.stream().collect(Collectors.partitioningBy(isExplained));
        parts.getOrDefault(true, List.of()).forEach(details);
        waiting.clear();
        waiting.addAll(parts.getOrDefault(false, List.of()));
    }

    private Map<Guid, List<Event>> fallsByNode() {
        Map<Guid, List<Event>> falls = new LinkedHashMap<>();
        waiting.stream()
                .filter(link -> link.type().equals(DOWN))
                .forEach(link -> link.ports()
                        .forEach(end -> falls.computeIfAbsent(end.id().node(), unused -> new ArrayList<>())
                                .add(link)));
        return falls;
    }

    /** A switch, and the nodes that are gone too and were cabled to it through each other. */
    private static Set<Node> goneWith(Node first, Fabric after) {
        Set<Node> gone = new LinkedHashSet<>(List.of(first));
        for (Deque<Node> next = new ArrayDeque<>(gone); !next.isEmpty(); ) {
            for (Port port : next.remove().ports()) {
                Port far = port.peer();
                if (far != null
                        && after.node(far.node().guid()) == null
                        && gone.add(far.node())
                        && far.node().isSwitch()) {
                    next.add(far.node());
                }
            }
        }
        return gone;
    }

    /** It is in the history of the switch, and of each port that is cabled to it. */
    private static Event event(String type, String message, Node node, Fabric fabric) {
        return Event.atAll(
                type,
                message,
                Stream.concat(Stream.of(new PortId(node.guid(), 0)), farEnds(node).stream())
                        .toList(),
                fabric);
    }

    private static List<PortId> farEnds(Node node) {
        return node.ports().stream()
                .flatMap(port -> Stream.ofNullable(port.peer()))
                .map(Port::id)
                .toList();
    }

    private static Set<PortId> ends(Event link) {
        return link.ports().stream().map(Event.Place::id).collect(Collectors.toSet());
    }
}
