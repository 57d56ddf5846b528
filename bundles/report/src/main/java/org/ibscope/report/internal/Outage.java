package org.ibscope.report.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.HostList;
import org.ibscope.mad.Guid;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;

/**
 * Links that went down together, and came back together.
 *
 * @param time it ends at NO_END if it lasted beyond the report
 * @param seconds how much of it was recorded within the report's time
 * @param hosts those that lost a link
 * @param hostsWithFewerUplinks the others whose leaf lost an uplink
 * @param hostSeconds the time that the first kind lost, added up
 */
record Outage(
        String what,
        TimeRange time,
        double seconds,
        List<List<PortId>> cables,
        List<String> hosts,
        List<String> hostsWithFewerUplinks,
        double hostSeconds) {
    /** A link that stays down longer than the rest is an outage of its own. */
    private static final Duration BACK_TOGETHER = Duration.ofMinutes(10);

    /** The costliest first. */
    static List<Outage> all(Timeline timeline, Availability availability, List<Repair> repairs) {
        Map<Guid, List<Cable>> hostCables = new HashMap<>();
        timeline.cables.stream()
                .filter(cable ->
                        cable.ends().stream().anyMatch(end -> timeline.host(end).isPresent()))
                .forEach(cable -> cable.ends()
                        .forEach(end -> hostCables
                                .computeIfAbsent(end.node(), unused -> new ArrayList<>())
                                .add(cable)));
        List<Cable.Break> breaks = timeline.cables.stream()
                .flatMap(cable -> cable.breaks().stream())
                .toList();
        return near(breaks, TimeRange::since, Timeline.AT_ONCE).stream()
                .flatMap(group -> near(group, TimeRange::until, BACK_TOGETHER).stream())
                // A cable that fails by itself is no part of a switch's outage at the same time.
                .flatMap(group -> group.stream()
                        .collect(Collectors.partitioningBy(each ->
                                each.ends().stream().anyMatch(end -> availability.wentDownWhole(end, each, timeline))))
                        .values()
                        .stream())
                .flatMap(group -> connected(group, timeline).stream())
                .map(group -> of(group, what(group, timeline, availability, repairs), timeline, hostCables))
                .sorted(Comparator.comparingDouble((Outage each) -> -each.hostSeconds)
                        .thenComparingDouble(each -> -each.seconds * each.cables.size())
                        .thenComparing(each -> each.time.since()))
                .toList();
    }

    private static List<List<Cable.Break>> near(
            List<Cable.Break> breaks, Function<TimeRange, Instant> moment, Duration limit) {
        List<List<Cable.Break>> groups = new ArrayList<>();
        Instant last = Instant.MIN;
        for (Cable.Break each : breaks.stream()
                .sorted(Comparator.comparing(Cable.Break::time, Comparator.comparing(moment)))
                .toList()) {
            if (moment.apply(each.time()).isAfter(last)) {
                groups.add(new ArrayList<>());
                last = moment.apply(each.time()).plus(limit);
            }
            groups.get(groups.size() - 1).add(each);
        }
        return groups;
    }

    /** Breaks belong together if they share a switch or a host. */
    private static Collection<List<Cable.Break>> connected(List<Cable.Break> breaks, Timeline timeline) {
        Map<String, String> parents = new HashMap<>();
        Function<PortId, String> root = port -> {
            String device = timeline.host(port).orElse(port.node().toString()), top = device;
            while (parents.containsKey(top)) {
                top = Objects.requireNonNull(parents.get(top));
            }
            parents.replace(device, top);
            return top;
        };
        for (Cable.Break each : breaks) {
            String one = root.apply(each.a()), other = root.apply(each.b());
            if (!one.equals(other)) {
                parents.put(other, one);
            }
        }
        return breaks.stream()
                .collect(Collectors.groupingBy(each -> root.apply(each.a()), TreeMap::new, Collectors.toList()))
                .values();
    }

    private static String what(
            List<Cable.Break> breaks, Timeline timeline, Availability availability, List<Repair> repairs) {
        Cable.Break first = breaks.get(0);
        long links = breaks.stream().map(Cable.Break::ends).distinct().count();
        boolean isSilent = breaks.stream().allMatch(Cable.Break::isSilent);
        if (links == 1) {
            boolean isIsolated = repairs.stream().anyMatch(repair -> repair.isolates(first));
            return timeline.name(first.ends())
                    + (isIsolated ? " isolated for repair" : isSilent ? " gave no answer" : " down");
        }
        Set<String> switches = new TreeSet<>(HostList.ORDER), hosts = new TreeSet<>(HostList.ORDER);
        breaks.forEach(each -> each.ends().stream()
                .filter(end -> availability.wentDownWhole(end, each, timeline))
                .forEach(end -> timeline.host(end)
                        .ifPresentOrElse(
                                hosts::add,
                                () -> switches.add(timeline.node(end).toString()))));
        if (!switches.isEmpty()) {
            return Text.some(List.copyOf(switches))
                    + (isSilent ? " gave no answer, with " : " down or cut off, with ")
                    + Text.count(links, "cable");
        }
        if (!hosts.isEmpty()) {
            return Text.some(List.copyOf(hosts))
                    + (isSilent ? " gave no answer, with " : " down, with ")
                    + Text.count(links, "cable");
        }
        return Text.count(links, "cable") + " down at "
                + Text.some(breaks.stream()
                        .flatMap(each -> each.ends().stream())
                        .map(timeline::node)
                        .filter(Node::isSwitch)
                        .map(Node::toString)
                        .distinct()
                        .sorted(HostList.ORDER)
                        .toList());
    }

    private static Outage of(
            List<Cable.Break> breaks, String what, Timeline timeline, Map<Guid, List<Cable>> hostCables) {
        Spans down = Spans.union(breaks.stream().map(Cable.Break::down));
        Map<String, Spans> hosts = new TreeMap<>(HostList.ORDER);
        Set<Guid> thinner = new HashSet<>();
        for (Cable.Break each : breaks) {
            each.ends()
                    .forEach(end -> timeline.host(end)
                            .ifPresent(host -> hosts.merge(
                                    host, each.down(), (one, other) -> Spans.union(Stream.of(one, other)))));
            if (each.ends().stream().allMatch(end -> timeline.node(end).isSwitch())) {
                each.ends().forEach(end -> thinner.add(end.node()));
            }
        }
        List<TimeRange> times = breaks.stream().map(Cable.Break::time).toList();
        return new Outage(
                what,
                new TimeRange(
                        Collections.min(times.stream().map(TimeRange::since).toList()),
                        Collections.max(times.stream().map(TimeRange::until).toList())),
                down.seconds(),
                breaks.stream().map(Cable.Break::ends).distinct().toList(),
                List.copyOf(hosts.keySet()),
                thinner.stream()
                        .flatMap(leaf -> hostCables.getOrDefault(leaf, List.of()).stream())
                        .filter(cable -> !cable.up().within(down).isEmpty())
                        .flatMap(cable -> cable.ends().stream())
                        .flatMap(end -> timeline.host(end).stream())
                        .filter(host -> !hosts.containsKey(host))
                        .distinct()
                        .sorted(HostList.ORDER)
                        .toList(),
                hosts.values().stream().mapToDouble(Spans::seconds).sum());
    }

    boolean hasEnded() {
        return !time.until().equals(TimeRange.NO_END);
    }

    Json json(Timeline timeline) {
        return Json.object()
                .put("what", what)
                .put("since", time.since())
                .put("until", hasEnded() ? time.until() : null)
                .put("seconds", Math.round(seconds))
                .put("hosts", hosts)
                .put("hostSeconds", Math.round(hostSeconds))
                .put("hostsWithFewerUplinks", hostsWithFewerUplinks)
                .put("cables", cables.stream().map(timeline::json));
    }
}
