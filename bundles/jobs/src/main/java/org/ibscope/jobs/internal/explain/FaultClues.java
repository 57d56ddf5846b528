package org.ibscope.jobs.internal.explain;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.past.Recording;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.MatchedHosts;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.TimeRange;

/** The faults of the cables on a job's paths, of their switches and of its hosts. */
final class FaultClues {
    private static final int DOWN = 90, ERRORS = 80, SLOW = 75, OTHER = 50, MINOR = 30;

    /** By check. One that is not here, such as a vendor's, has {@link #OTHER}; one with 0 slows no job. */
    private static final Map<String, Integer> WEIGHTS = Stream.of(
                    Map.entry(95, "link-flapping"),
                    Map.entry(DOWN, "link-lost unreachable missing-adapter link-state"),
                    Map.entry(85, "routing credit-loop duplicate-lid duplicate-guid invalid-lid"),
                    Map.entry(ERRORS, "ber error-counters"),
                    Map.entry(SLOW, "link-width link-speed"),
                    Map.entry(70, "pcie"),
                    // A weak module costs nothing until bits are lost, and then ber has it.
                    Map.entry(60, "optics"),
                    Map.entry(40, "uplinks rails link-config subnet-manager"),
                    // CongestionClues has congestion.
                    Map.entry(
                            0,
                            "congestion cabling duplicate-name firmware fans power-supply port-disabled isolation-lost"))
            .flatMap(row -> Stream.of(row.getValue().split(" ", -1)).map(check -> Map.entry(check, row.getKey())))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** Fewer errors than this cost a few retransmissions, which no job notices. */
    private static final int MANY_ERRORS = 10;

    private static final String AFTER_A_FALL =
            "Unless a reboot explains that, check that both connectors are latched, then replace the cable.";

    private final JobPaths job;
    private final Recording recording;
    private final TimeRange range;

    FaultClues(JobPaths job, Recording recording) {
        this.job = job;
        this.recording = recording;
        range = recording.range();
    }

    List<Clue> all() {
        Stream<Clue> absent = Stream.of(job.hosts().absent())
                .filter(names -> !names.isEmpty())
                .map(names -> new Clue(
                        "missing-adapter",
                        DOWN,
                        HostList.compress(names) + ": no adapter of that name is in the fabric",
                        MatchedHosts.ABSENT_ADVICE,
                        List.of(),
                        range,
                        () -> Set.copyOf(names)));
        return Stream.of(
                        absent,
                        recording.findings().stream().flatMap(this::finding),
                        linkChanges(),
                        hostsDownAllAlong(),
                        errors())
                .flatMap(clues -> clues)
                .toList();
    }

    private Stream<Clue> finding(Recording.Trouble trouble) {
        Finding finding = trouble.finding();
        int weight = WEIGHTS.getOrDefault(trouble.check(), OTHER);
        // Errors that did not grow while explain watched may have grown just before.
        boolean isOld = finding.severity() == Severity.INFO;
        if (weight == 0
                || (isOld && weight != ERRORS)
                || !job.covers(finding)
                || (trouble.check().equals("uplinks") && needsNoUplinks(finding))) {
            return Stream.empty();
        }
        Set<String> expected = finding.expected().values().stream()
                .flatMap(far -> job.hosts().hostOf(far.description()).stream())
                .collect(Collectors.toSet());
        List<PortId> ports =
                finding.ports().stream().map(job.planes()::whole).distinct().toList();
        return Stream.of(new Clue(
                trouble.check(),
                isOld ? MINOR : weight + (finding.severity() == Severity.ERROR ? 2 : 0),
                finding.message(),
                isOld
                        ? "These errors were counted before this command started. Run explain again with --window 60 to see whether they grow."
                        : finding.advice().replaceFirst(" If [^.]*accept[^.]*\\.", ""),
                ports,
                trouble.time(),
                () -> expected.isEmpty() ? touched(ports) : expected));
    }

    /** On a rail-optimized fabric, a leaf that has all the hosts needs none. */
    private boolean needsNoUplinks(Finding finding) {
        return finding.ports().stream()
                .map(port -> job.planes().merged().node(job.planes().whole(port).node()))
                .allMatch(leaf -> leaf != null
                        && job.names(leaf.ports().stream().flatMap(port -> Stream.ofNullable(port.peer())))
                                .containsAll(job.hosts().adapters().values()));
    }

    /** A host that keeps some links is missing-adapter's to judge, since an old cable may have gone for good. */
    private Stream<Clue> hostsDownAllAlong() {
        Map<Link, Instant> fell = new LinkedHashMap<>();
        Set<Link> wasUp = new HashSet<>();
        recording
                .stays()
                .forEach(stay -> cable(stay.a())
                        .filter(cable -> !cable.b().node().isSwitch())
                        .ifPresent(cable -> {
                            Instant end = stay.until();
                            if (end != null && end.isBefore(range.since())) {
                                fell.put(cable, end);
                            } else {
                                wasUp.add(cable);
                            }
                        }));
        Set<String> reachable = job.names(wasUp.stream().map(Link::b));
        return fell.entrySet().stream()
                .filter(each -> Collections.disjoint(
                        reachable, job.names(Stream.of(each.getKey().b()))))
                .map(each -> on(
                        each.getKey(),
                        "link-down",
                        DOWN + 1,
                        "was down all that time",
                        "If the host was on, check its driver and both connectors.",
                        new TimeRange(each.getValue(), range.until())));
    }

    private Stream<Clue> linkChanges() {
        Map<PortId, List<Recording.Stay>> byCable = recording.stays().stream()
                .collect(Collectors.groupingBy(Recording.Stay::a, LinkedHashMap::new, Collectors.toList()));
        return byCable.values().stream()
                .filter(stays -> stays.get(0).until() != null)
                .flatMap(stays -> cable(stays.get(0).a()).stream().flatMap(cable -> changes(cable, stays)));
    }

    private Stream<Clue> changes(Link cable, List<Recording.Stay> stays) {
        List<Clue> clues = new ArrayList<>();
        for (int i = 0; i < stays.size(); i++) {
            Instant end = stays.get(i).until();
            Recording.Stay next = i + 1 < stays.size() ? stays.get(i + 1) : null;
            if (end == null || (next == null ? end : next.since()).isBefore(range.since())) {
                continue;
            }
            Instant last = Collections.max(List.of(end, range.until()));
            if (next == null || next.since().isAfter(end)) {
                clues.add(on(
                        cable,
                        "link-down",
                        DOWN + 1,
                        next == null ? "went down, and stayed down" : "went down, and came back",
                        AFTER_A_FALL,
                        new TimeRange(end, next == null ? last : next.since())));
            } else if (capacity(next) < capacity(stays.get(i))) {
                clues.add(on(
                        cable,
                        "link-slowed",
                        SLOW - 1,
                        "fell from " + stays.get(i).rate() + " to " + next.rate(),
                        "Reseat both ends. If it stays slow, replace the cable.",
                        new TimeRange(end, Objects.requireNonNullElse(next.until(), last))));
            }
        }
        return clues.stream();
    }

    private static double capacity(Recording.Stay stay) {
        LinkRate rate = stay.rate();
        return rate == null ? Double.NaN : rate.dataBytesPerSecond().orElse(Double.NaN);
    }

    private Stream<Clue> errors() {
        return recording.errors(job.chips()).stream()
                .flatMap(errors -> cable(errors.port()).stream().flatMap(cable -> {
                    String counted =
                            job.whole(errors.port()) + " counted " + errors.counter() + " +" + errors.increase();
                    boolean isMany = errors.increase() >= MANY_ERRORS;
                    return switch (errors.counter()) {
                        case LINK_DOWNED ->
                            Stream.of(on(
                                    cable,
                                    "link-down",
                                    DOWN - 2,
                                    "went down: " + counted,
                                    AFTER_A_FALL,
                                    errors.time()));
                        case SYMBOL_ERRORS, RCV_ERRORS, LINK_RECOVERIES, LINK_INTEGRITY_ERRORS, BUFFER_OVERRUNS ->
                            Stream.of(on(
                                    cable,
                                    "error-counters",
                                    isMany || errors.counter() == Counter.LINK_RECOVERIES ? ERRORS - 1 : MINOR,
                                    counted,
                                    "The signal is poor. Clean and reseat both connectors; if errors go on, replace the cable.",
                                    errors.time()));
                        case XMIT_DISCARDS ->
                            Stream.of(on(
                                    cable,
                                    "discards",
                                    isMany ? OTHER : MINOR,
                                    counted,
                                    "A port drops packets that have waited too long, or that come while its link is down. Fix the congestion or the link.",
                                    errors.time()));
                        default -> Stream.<Clue>empty();
                    };
                }));
    }

    /** The cable in a port, if it is on the paths. */
    private Optional<Link> cable(PortId port) {
        return Optional.ofNullable(job.whole(port)).map(Link::of).filter(job.cables()::contains);
    }

    private Clue on(Link cable, String kind, int weight, String problem, String advice, TimeRange time) {
        List<PortId> ports = List.of(cable.a().id(), cable.b().id());
        return new Clue(kind, weight, cable + ": " + problem, advice, ports, time, () -> touched(ports));
    }

    /** A host's own cable touches that host. A switch, or an empty port of one, touches all whose traffic passes it. */
    private Set<String> touched(List<PortId> ports) {
        if (ports.isEmpty()) {
            return Set.copyOf(job.hosts().job().names());
        }
        List<Port> own = new ArrayList<>();
        Set<Port> exits = new HashSet<>();
        for (PortId id : ports.stream().filter(job::covers).toList()) {
            Node node = requireNonNull(job.planes().merged().node(id.node()));
            Port port = node.port(id.port());
            Port peer = port == null ? null : port.peer();
            if (!node.isSwitch()) {
                own.addAll(node.ports());
            } else if (peer == null) {
                node.ports()
                        .forEach(each -> Optional.ofNullable(each.peer())
                                .ifPresent(far -> (far.node().isSwitch() ? exits : own).add(far)));
            } else if (peer.node().isSwitch()) {
                exits.addAll(List.of(requireNonNull(port), peer));
            } else {
                own.add(peer);
            }
        }
        return job.names(Stream.concat(own.stream(), job.paths().leaving(exits).all()));
    }

    /** Whether a check's findings can be suspects. */
    static boolean matters(String check) {
        return WEIGHTS.getOrDefault(check, OTHER) > 0;
    }
}
