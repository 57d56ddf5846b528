package org.ibscope.report.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.mad.LinkRate;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/** When each cable of a subnet was up, down or neither. */
final class Timeline {
    /** One event may take two scans to show in full. */
    static final Duration AT_ONCE = Duration.ofMinutes(2);
    /** A link that had been down this long when the report begins, and that stays down, was taken away for good. */
    private static final Duration REMOVED = Duration.ofDays(7);
    /** If more of the links vanish at once, serve's own switch may be the one that was cut off. */
    static final double MOST_LINKS = 0.8;

    final TimeRange range;
    /** The time in which serve saw the subnet. */
    final Spans recorded;
    /** The time in which it ran, and saw little or nothing. */
    final Spans cutOff;
    /** It has the names of the nodes that are gone too, and no cables. */
    final Fabric nodes;

    final List<Cable> cables = new ArrayList<>();
    /** The links that count as taken away. */
    final Set<List<PortId>> removed = new LinkedHashSet<>();

    private final Planes planes;
    private final ShortBreaks shortBreaks;
    /** Each XDR plane by itself. */
    private final Map<PortId, List<Cable>> linksByPort = new HashMap<>();

    private final Map<PortId, List<Recording.BlindSpot>> spots;
    private final Map<PortId, List<Cable>> byPort = new HashMap<>();
    private final Map<PortId, NavigableSet<Instant>> arrivals = new HashMap<>();

    Timeline(Recording recording) {
        range = recording.range();
        planes = Planes.of(recording.fabric());
        nodes = withoutChipNumbers(recording.allNodes(), planes);
        shortBreaks = new ShortBreaks(recording);
        List<Recording.UpPeriod> periods = recording.allUpPeriods().stream()
                .filter(period -> ends(period).stream().map(this::node).noneMatch(Timeline::isBuiltIn))
                .filter(period -> period.a().node().equals(period.b().node())
                        || !whole(period.a()).node().equals(whole(period.b()).node()))
                .toList();
        periods.forEach(period -> ends(period)
                .forEach(end ->
                        arrivals.computeIfAbsent(end, unused -> new TreeSet<>()).add(period.since())));
        spots = recording.outOfSight().stream().collect(Collectors.groupingBy(Recording.BlindSpot::port));
        Spans running = Spans.of(range)
                .minus(Spans.of(Stream.concat(recording.unrecorded().stream(), recording.pauses().stream())));
        cutOff = Spans.union(Stream.of(outOfSight(List.of(Coverage.NOWHERE), false), mostVanished(periods)))
                .within(running);
        recorded = running.minus(cutOff);
        periods.stream()
                .collect(Collectors.groupingBy(
                        period -> Set.copyOf(ends(period)), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(own -> link(own).stream())
                .collect(Collectors.groupingBy(
                        link -> Set.copyOf(whole(link.ends())), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(this::add);
    }

    /** The history keeps a router as it does an adapter, so only its name tells that it is part of a switch. */
    private static boolean isBuiltIn(Node node) {
        return node.isBuiltIn() || node.description().strip().endsWith("/RT");
    }

    private static Fabric withoutChipNumbers(Fabric nodes, Planes planes) {
        if (!planes.any()) {
            return nodes;
        }
        FabricBuilder named = new FabricBuilder();
        nodes.nodes()
                .forEach(node -> named.node(node.guid(), node.type(), node.portCount())
                        .description(Objects.requireNonNullElse(planes.merged().node(node.guid()), node)
                                .description()));
        return named.build();
    }

    /** Takes the planes of one cable, or its only link. */
    private void add(List<Cable> links) {
        Cable cable = Cable.of(whole(links.get(0).a()), whole(links.get(0).b()), links);
        cables.add(cable);
        cable.ends()
                .forEach(end ->
                        byPort.computeIfAbsent(end, unused -> new ArrayList<>()).add(cable));
        links.forEach(link -> link.ends()
                .forEach(end -> linksByPort
                        .computeIfAbsent(end, unused -> new ArrayList<>())
                        .add(link)));
    }

    /** The port that an XDR plane is part of. Any other port is its own whole. */
    PortId whole(PortId port) {
        return planes.whole(port);
    }

    List<PortId> whole(List<PortId> ports) {
        return ports.stream().map(this::whole).distinct().toList();
    }

    /** Because of a silent node, or else because serve could not read. */
    private Spans outOfSight(List<PortId> ports, boolean isSilent) {
        return Spans.of(ports.stream()
                .flatMap(port -> spots.getOrDefault(port, List.of()).stream())
                .filter(spot -> spot.reason().equals(Recording.BlindSpot.CUT_OFF) == isSilent)
                .map(Recording.BlindSpot::time));
    }

    private Spans silent(Recording.UpPeriod period) {
        return outOfSight(ends(period), true).within(Spans.of(time(period)));
    }

    private Optional<TimeRange> downAfter(Recording.UpPeriod period) {
        return Optional.ofNullable(period.until()).map(end -> new TimeRange(end, back(period, end)));
    }

    /** The time in which cables could not be read, added up. */
    double unseenSeconds() {
        return cables.stream().mapToDouble(cable -> cable.unseen().seconds()).sum();
    }

    private static List<PortId> ends(Recording.UpPeriod period) {
        return List.of(period.a(), period.b());
    }

    private static TimeRange time(Recording.UpPeriod period) {
        return new TimeRange(period.since(), Objects.requireNonNullElse(period.until(), TimeRange.NO_END));
    }

    /** When a link next came up at either end. A replaced adapter or switch ends its old link's break. */
    private Instant back(Recording.UpPeriod period, Instant end) {
        return ends(period).stream()
                .flatMap(port -> Stream.ofNullable(
                        arrivals.getOrDefault(port, new TreeSet<>()).ceiling(end)))
                .min(Comparator.naturalOrder())
                .orElse(TimeRange.NO_END);
    }

    /** From each scan that lost most links, until half of those were back. */
    private Spans mostVanished(List<Recording.UpPeriod> periods) {
        List<TimeRange> times = new ArrayList<>();
        periods.stream()
                .flatMap(period -> Stream.concat(downAfter(period).stream(), silent(period).ranges().stream()))
                .filter(loss -> loss.until().isAfter(loss.since()))
                .collect(Collectors.groupingBy(TimeRange::since))
                .forEach((scan, lost) -> {
                    if (lost.size() > 2 && lost.size() > MOST_LINKS * linksBefore(scan, periods)) {
                        times.add(new TimeRange(
                                scan,
                                lost.stream()
                                        .map(TimeRange::until)
                                        .sorted()
                                        .toList()
                                        .get(lost.size() / 2)));
                    }
                });
        return Spans.of(times.stream());
    }

    private static long linksBefore(Instant scan, List<Recording.UpPeriod> periods) {
        return periods.stream()
                .filter(period ->
                        period.since().isBefore(scan) && !time(period).until().isBefore(scan))
                .count();
    }

    /** Takes all periods of one pair of ports. */
    private Optional<Cable> link(List<Recording.UpPeriod> periods) {
        PortId a = periods.get(0).a(), b = periods.get(0).b();
        Spans unseen = outOfSight(List.of(a, b), false)
                .within(recorded)
                .within(Spans.of(periods.stream().map(Timeline::time)));
        Spans seen = recorded.minus(unseen);
        Spans scannedUp = Spans.union(
                periods.stream().map(period -> Spans.of(time(period)).minus(silent(period))));
        List<Cable.Break> breaks =
                new ArrayList<>(shortBreaks.of(a, b, Spans.of(range).minus(scannedUp), seen));
        Spans betweenScans = Spans.of(breaks.stream().map(Cable.Break::time));
        Map<Double, Spans> upAt = new HashMap<>();
        for (Recording.UpPeriod period : periods) {
            Spans silent = silent(period),
                    up =
                            Spans.of(time(period))
                                    .minus(silent)
                                    .minus(betweenScans)
                                    .within(seen);
            LinkRate rate = period.rate();
            if (!up.isEmpty()) {
                upAt.merge(
                        rate == null ? 0 : rate.dataBytesPerSecond().orElse(0),
                        up,
                        (one, other) -> Spans.union(Stream.of(one, other)));
            }
            silent.ranges()
                    .forEach(time -> breaks.add(
                            new Cable.Break(a, b, time, Spans.of(time).within(seen), true)));
            downAfter(period).ifPresent(time -> {
                if (time.until().equals(TimeRange.NO_END)
                        && time.since().isBefore(range.since().minus(REMOVED))) {
                    removed.add(whole(List.of(a, b)));
                } else {
                    breaks.add(new Cable.Break(a, b, time, Spans.of(time).within(seen), false));
                }
            });
        }
        breaks.removeIf(each -> each.down().isEmpty());
        return upAt.isEmpty() && breaks.isEmpty() && unseen.isEmpty()
                ? Optional.empty()
                : Optional.of(new Cable(a, b, upAt, Spans.union(upAt.values().stream()), unseen, breaks));
    }

    Node node(PortId port) {
        return Objects.requireNonNull(nodes.node(port.node()));
    }

    /** The cables that a port has had, oldest first. */
    List<Cable> at(PortId port) {
        return byPort.getOrDefault(whole(port), List.of());
    }

    /** The same, but for an XDR plane only that plane. */
    List<Cable> linksAt(PortId port) {
        return linksByPort.getOrDefault(port, List.of());
    }

    Optional<Cable> latestAt(PortId port) {
        return at(port).stream().reduce((earlier, later) -> later);
    }

    /** The name of the host that a port belongs to. An adapter that names none stands for itself. */
    Optional<String> host(PortId port) {
        Node node = node(port);
        return HostName.isHost(node)
                ? Optional.of(
                        HostName.of(node).map(HostName::host).orElse(node.guid().toString()))
                : Optional.empty();
    }

    String name(List<PortId> ends) {
        return ends.stream().map(nodes::name).collect(Collectors.joining(" to "));
    }

    /** With the members {@code a} and {@code b}. The second is null if only one end is known. */
    Json json(List<PortId> ends) {
        return Json.object()
                .put("a", nodes.json(ends.get(0)))
                .put("b", ends.size() > 1 ? nodes.json(ends.get(1)) : null);
    }
}
