package org.ibscope.jobs.internal.explain;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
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
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.names.HostList;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.mad.LinkRate;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** The links that the history saw go down or slow down. Those of one host or one switch that went together are one clue. */
final class LinkChangeClues {
    /** A link that came up just before a job may be noticed only this much later. */
    private static final Duration TO_NOTICE = Duration.ofSeconds(10);

    private static final String SWITCH_ADVICE =
            "Unless a reboot explains that, check the switch's power and its uplinks.";

    /**
     * A time without a link.
     *
     * @param since when serve noticed; null if that was before the range
     * @param until null if it lasted to the end of the range
     */
    private record Outage(
            Link cable, @Nullable Instant since, @Nullable Instant until) {
        boolean isAllAlong() {
            return since == null && until == null;
        }

        /** Whether it was under way when another began. */
        boolean spans(Outage other) {
            return other.since == null
                    ? since == null
                    : (since == null || !since.isAfter(other.since)) && (until == null || until.isAfter(other.since));
        }
    }

    /** Hosts that were lost in the same way, since these switches were. */
    private record Cause(List<Node> switches, String what) {}

    private final JobPaths job;
    private final JobCables cables;
    private final Recording recording;
    private final TimeRange range;
    private final Map<Link, List<Outage>> outages = new LinkedHashMap<>();
    /** Those that a clue about a host or a switch stands for. */
    private final Set<Outage> told = new HashSet<>();

    private final List<Clue> clues = new ArrayList<>();

    LinkChangeClues(JobPaths job, Recording recording) {
        this.job = job;
        this.recording = recording;
        cables = new JobCables(job);
        range = recording.range();
    }

    List<Clue> all() {
        recording.upPeriods().stream()
                .collect(Collectors.groupingBy(Recording.UpPeriod::a, LinkedHashMap::new, Collectors.toList()))
                .forEach((port, upPeriods) -> Optional.ofNullable(job.whole(port))
                        .map(Link::of)
                        .ifPresent(cable -> follow(cable, upPeriods)));
        Map<String, List<Link>> byHost = job.hosts().ports().stream()
                .collect(Collectors.groupingBy(
                        port -> requireNonNull(job.hosts().adapters().get(port.node())),
                        LinkedHashMap::new,
                        Collectors.mapping(port -> requireNonNull(Link.of(port)), Collectors.toList())));
        lostHosts(byHost);
        silentHosts(byHost);
        job.nodes().stream().filter(Node::isSwitch).forEach(this::lostSwitch);
        // A cable that was down all along may have gone for good. It is for the checks to miss it.
        outages.values().stream()
                .flatMap(List::stream)
                .filter(outage -> job.cables().contains(outage.cable) && !outage.isAllAlong() && !told.contains(outage))
                .forEach(outage -> clues.add(cables.on(
                        outage.cable,
                        "link-down",
                        Clue.DOWN + 1,
                        describe(outage),
                        JobCables.AFTER_A_FALL,
                        time(outage))));
        return clues;
    }

    private void follow(Link cable, List<Recording.UpPeriod> upPeriods) {
        List<Outage> own = new ArrayList<>();
        Instant first = upPeriods.get(0).since();
        if (first.isAfter(range.since().plus(TO_NOTICE)) && wasWatched(first)) {
            own.add(new Outage(cable, null, first));
        }
        for (int i = 0; i < upPeriods.size(); i++) {
            Recording.UpPeriod period = upPeriods.get(i);
            Recording.UpPeriod next = i + 1 < upPeriods.size() ? upPeriods.get(i + 1) : null;
            Instant end = period.until();
            if (end != null
                    && (next == null
                            || (next.since().isAfter(end) && next.since().isAfter(range.since())))) {
                own.add(new Outage(
                        cable, end.isBefore(range.since()) ? null : end, next == null ? null : next.since()));
            }
            if (next != null
                    && (next.until() == null || next.until().isAfter(range.since()))
                    && capacity(next) < capacity(period)
                    && job.cables().contains(cable)) {
                clues.add(cables.on(
                        cable,
                        "link-slowed",
                        Clue.SLOW - 1,
                        "fell from " + period.rate() + " to " + next.rate() + unwatched(next.since()),
                        "Reseat both ends. If it stays slow, replace the cable.",
                        time(new Outage(cable, next.since(), next.until()))));
            }
        }
        if (!own.isEmpty()) {
            outages.computeIfAbsent(cable, unused -> new ArrayList<>()).addAll(own);
        }
    }

    private static double capacity(Recording.UpPeriod period) {
        LinkRate rate = period.rate();
        return rate == null ? Double.NaN : rate.dataBytesPerSecond().orElse(Double.NaN);
    }

    /** The outage of each of some cables when another began. Empty if one of them was up then. */
    private List<Outage> together(List<Link> all, Outage moment) {
        List<Outage> found = new ArrayList<>();
        for (Link cable : all) {
            Optional<Outage> own = outages.getOrDefault(cable, List.of()).stream()
                    .filter(outage -> outage.spans(moment))
                    .findFirst();
            if (own.isEmpty()) {
                return List.of();
            }
            found.add(own.get());
        }
        return found;
    }

    /** The times at which some cables were all down, each from the last one's fall to the first one's return. */
    private List<Outage> blackouts(List<Link> all) {
        return all.stream()
                .flatMap(cable -> outages.getOrDefault(cable, List.of()).stream())
                .flatMap(moment -> Stream.of(together(all, moment))
                        .filter(found -> !found.isEmpty())
                        .map(found -> new Outage(
                                all.get(0),
                                moment.since,
                                found.stream()
                                        .flatMap(outage -> Stream.ofNullable(outage.until))
                                        .min(Comparator.naturalOrder())
                                        .orElse(null))))
                .distinct()
                .toList();
    }

    private static List<Link> cablesOf(Node node) {
        return node.ports().stream()
                .flatMap(port -> Stream.ofNullable(Link.of(port)))
                .toList();
    }

    private void lostHosts(Map<String, List<Link>> byHost) {
        Map<Cause, Set<String>> cutOff = new LinkedHashMap<>();
        Map<Cause, Outage> times = new HashMap<>();
        byHost.forEach((host, own) -> blackouts(own).forEach(blackout -> {
            List<Node> leaves = leaves(own);
            if (!leaves.isEmpty()
                    && leaves.stream()
                            .noneMatch(
                                    leaf -> together(cablesOf(leaf), blackout).isEmpty())) {
                Cause cause = new Cause(leaves, describe(blackout));
                cutOff.computeIfAbsent(cause, unused -> new HashSet<>()).add(host);
                times.merge(
                        cause,
                        blackout,
                        (one, other) -> time(one).since().isAfter(time(other).since()) ? other : one);
                leaves.forEach(leaf -> told.addAll(together(cablesOf(leaf), blackout)));
            } else if (own.size() > 1 || blackout.until == null) {
                told.addAll(together(own, blackout));
                clues.add(hostClue(
                        Set.of(host),
                        own.size() == 1
                                ? new Wording(own.get(0), describe(blackout))
                                : new Wording(host, "each of its " + own.size() + " links " + describe(blackout)),
                        "See whether the host was on. If it was, check its driver and both connectors.",
                        own,
                        time(blackout)));
            }
        }));
        cutOff.forEach((cause, hosts) -> clues.add(hostClue(
                hosts,
                new Wording(
                        HostList.compress(hosts),
                        "cut off, since each link to " + Text.some(cause.switches) + " " + cause.what),
                SWITCH_ADVICE,
                cause.switches.stream().flatMap(leaf -> cablesOf(leaf).stream()).toList(),
                time(requireNonNull(times.get(cause))))));
    }

    private static List<Node> leaves(List<Link> hostCables) {
        return hostCables.stream()
                .map(cable -> cable.a().node())
                .filter(Node::isSwitch)
                .distinct()
                .sorted(Comparator.comparing(Node::name))
                .toList();
    }

    /** Nothing says whether the links behind a silent node were up. */
    private void silentHosts(Map<String, List<Link>> byHost) {
        Map<PortId, TimeRange> hidden = new HashMap<>();
        recording.blindSpots().stream()
                .filter(spot -> spot.reason().equals(Recording.BlindSpot.CUT_OFF))
                .forEach(spot -> hidden.put(job.planes().whole(spot.port()), spot.time()));
        byHost.entrySet().stream()
                .filter(host -> host.getValue().stream()
                        .allMatch(cable -> hidden.containsKey(cable.b().id())))
                .collect(
                        Collectors.groupingBy(host -> leaves(host.getValue()), LinkedHashMap::new, Collectors.toList()))
                .forEach((leaves, hosts) -> {
                    Set<String> names = hosts.stream().map(Map.Entry::getKey).collect(Collectors.toSet());
                    List<Link> own = hosts.stream()
                            .flatMap(host -> host.getValue().stream())
                            .toList();
                    clues.add(hostClue(
                            names,
                            new Wording(
                                    HostList.compress(names),
                                    "could not be reached through " + Text.some(leaves)
                                            + ", since a node did not answer"),
                            "See whether the switch or the host had hung.",
                            own,
                            Clue.spanning(own.stream()
                                    .map(cable ->
                                            requireNonNull(hidden.get(cable.b().id())))
                                    .toList())));
                });
    }

    private void lostSwitch(Node node) {
        List<Link> own = cablesOf(node);
        for (Outage blackout : blackouts(own)) {
            if (own.size() > 1 && !blackout.isAllAlong() && told.addAll(together(own, blackout))) {
                List<PortId> ports = ends(own);
                clues.add(new Clue(
                        "link-down",
                        Severity.ERROR,
                        Clue.DOWN + 3,
                        new Wording(node, "each link to it " + describe(blackout)),
                        SWITCH_ADVICE,
                        ports,
                        time(blackout),
                        () -> cables.touched(ports)));
            }
        }
    }

    private static Clue hostClue(Set<String> hosts, Wording wording, String advice, List<Link> own, TimeRange time) {
        return new Clue("link-down", Severity.ERROR, Clue.HOST_LOST, wording, advice, ends(own), time, () -> hosts);
    }

    private static List<PortId> ends(List<Link> own) {
        return own.stream()
                .flatMap(cable -> cable.ends().stream())
                .map(Port::id)
                .distinct()
                .toList();
    }

    /** It says nothing of what came after the range. */
    private String describe(Outage outage) {
        if (outage.since == null) {
            return outage.until == null ? "was down all that time" : "was down at first, and came up later";
        }
        return "went down" + unwatched(outage.since)
                + (outage.until == null ? ", and was still down at the end of that time" : ", and came back");
    }

    private boolean wasWatched(Instant noticed) {
        return recording.earliest(noticed).equals(noticed);
    }

    private String unwatched(Instant noticed) {
        return wasWatched(noticed) ? "" : " while serve was not recording";
    }

    private TimeRange time(Outage outage) {
        Instant since = outage.since == null ? range.since() : recording.earliest(outage.since);
        return new TimeRange(
                since,
                outage.until != null
                        ? outage.until
                        : Collections.max(List.of(Objects.requireNonNullElse(outage.since, since), range.until())));
    }
}
