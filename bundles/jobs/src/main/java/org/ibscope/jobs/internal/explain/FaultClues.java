package org.ibscope.jobs.internal.explain;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.discovery.JobScope;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.graph.Uplinks;
import org.ibscope.health.Outcome;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.mad.pm.Counter;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** The faults of the cables on a job's paths, of their switches and of its hosts. */
final class FaultClues {
    private static final int DOWN = Clue.DOWN, ERRORS = 80, OTHER = 50, MINOR = 30;

    /** Fewer errors than this cost a few retransmissions, which no job notices. */
    private static final int MANY_ERRORS = 10;

    private final JobPaths job;
    private final Recording recording;
    private final JobCables cables;
    private final TimeRange range;
    private final Map<String, CheckTraits> checks;

    /** {@code checks} are those that are registered now, which a past finding's may not be. */
    FaultClues(JobPaths job, Recording recording, Map<String, CheckTraits> checks) {
        this.checks = checks;
        this.job = job;
        this.recording = recording;
        range = recording.range();
        cables = new JobCables(job);
    }

    List<Clue> all() {
        Stream<Clue> absent = job.hosts().absent().stream()
                .map(hosts -> new Clue(
                        JobScope.ABSENT_HOST,
                        hosts.finding().severity(),
                        Clue.HOST_LOST,
                        hosts.finding().wording(),
                        hosts.finding().advice(),
                        hosts.finding().ports(),
                        range,
                        () -> Set.copyOf(hosts.names())));
        List<Clue> changes = new LinkChangeClues(job, recording).all();
        List<Recording.Errors> errors = recording.errors(job.chips());
        Set<PortId> eventful = Stream.concat(
                        changes.stream().flatMap(clue -> clue.ports().stream()),
                        errors.stream().map(each -> job.planes().whole(each.port())))
                .collect(Collectors.toSet());
        Stream<Clue> findings = recording.findings().stream()
                .filter(trouble -> recording instanceof ReportAsRecording
                        || !spansQuietTimes(traits(trouble))
                        || trouble.finding().ports().stream()
                                .map(job.planes()::whole)
                                .anyMatch(eventful::contains))
                .flatMap(this::finding);
        return Stream.of(absent, findings, changes.stream(), errors(errors))
                .flatMap(clues -> clues)
                .toList();
    }

    private Stream<Clue> finding(Recording.RecordedFinding trouble) {
        Finding finding = trouble.finding();
        Set<String> expected = finding.expected().values().stream()
                .flatMap(far -> job.hosts().hostOf(far.description()).stream())
                .collect(Collectors.toSet());
        CheckTraits check = traits(trouble);
        // With a plan, a missing cable is reported as miscabling alone.
        Finds.Harm harm = check.harm() == Finds.Harm.MISCABLING && isAtEmptyPorts(finding)
                ? (expected.isEmpty() ? Finds.Harm.FEWER_UPLINKS : Finds.Harm.LINK_DOWN)
                : check.harm();
        int weight = weight(harm);
        // Errors that did not grow while explain watched may have grown just before.
        boolean isOld = finding.severity() == Severity.INFO;
        if (weight == 0
                || (isOld && !check.counts())
                || !(job.covers(finding) || (harm == Finds.Harm.UNREACHABLE && surroundsOwnLeaf(finding)))
                || job.isAboutAbsentHosts(finding)
                || (harm == Finds.Harm.FEWER_UPLINKS && needsNoUplinks(finding))) {
            return Stream.empty();
        }
        List<PortId> ports =
                finding.ports().stream().map(job.planes()::whole).distinct().toList();
        return Stream.of(new Clue(
                trouble.check(),
                finding.severity(),
                isOld ? MINOR : weight + (finding.severity() == Severity.ERROR ? 2 : 0),
                finding.wording()
                        .placed(ports.stream()
                                .findFirst()
                                .flatMap(cables::cable)
                                .map(Link::toString)
                                .orElse("")),
                isOld
                        ? "These errors were counted before this command started. Run explain again with --window 60 to see whether they grow."
                        : finding.advice(),
                ports,
                trouble.time(),
                () -> expected.isEmpty() ? cables.touched(ports) : expected));
    }

    private CheckTraits traits(Recording.RecordedFinding found) {
        return checks.getOrDefault(found.check(), CheckTraits.UNKNOWN);
    }

    /** CongestionClues has congestion. */
    private static int weight(Finds.Harm harm) {
        return switch (harm) {
            case NONE, MISCABLING, CONGESTION -> 0;
            case FEWER_UPLINKS, SLIGHT -> 40;
            case UNKNOWN, DROPPED_PACKETS -> OTHER;
            case WEAK_SIGNAL -> 60;
            case SLOW_LINK -> Clue.SLOW;
            case ERRORS -> ERRORS;
            case MISROUTING -> 85;
            case UNREACHABLE, LINK_DOWN -> DOWN;
            case FLAPPING -> 95;
        };
    }

    /** In serve, such a finding stays open between one count of the port counters and the next. */
    private static boolean spansQuietTimes(CheckTraits check) {
        return check.harm() == Finds.Harm.FLAPPING
                || (check.counts() && check.needs().contains(Counters.COLLECTOR));
    }

    private boolean isAtEmptyPorts(Finding finding) {
        return !finding.expected().isEmpty()
                && finding.ports().stream().map(job::whole).allMatch(port -> port == null || port.peer() == null);
    }

    /** A silent leaf is known by the ports that lead to it, which are not on the paths among its own hosts. */
    private boolean surroundsOwnLeaf(Finding finding) {
        Set<PortId> ports = finding.ports().stream().map(job.planes()::whole).collect(Collectors.toSet());
        return job.hosts().ports().stream()
                .map(port -> requireNonNull(port.peer()).node())
                .distinct()
                .map(leaf -> Uplinks.of(leaf, job.tiers()::tier).cables())
                .anyMatch(uplinks -> !uplinks.isEmpty()
                        && uplinks.stream()
                                .allMatch(cable -> ports.contains(cable.a().id())
                                        || ports.contains(cable.b().id())));
    }

    /** On a rail-optimized fabric, a leaf that has all the hosts needs none. */
    private boolean needsNoUplinks(Finding finding) {
        return finding.ports().stream()
                .map(port -> job.planes().merged().node(job.planes().whole(port).node()))
                .allMatch(leaf -> leaf != null
                        && job.names(leaf.ports().stream().flatMap(port -> Stream.ofNullable(port.peer())))
                                .containsAll(job.hosts().adapters().values()));
    }

    private Stream<Clue> errors(List<Recording.Errors> all) {
        Map<PortId, Instant> plugged = new HashMap<>();
        recording
                .upPeriods()
                .forEach(period ->
                        List.of(period.a(), period.b()).forEach(port -> plugged.putIfAbsent(port, period.since())));
        return all.stream()
                // What a port counted before it had this cable is another cable's.
                .filter(errors -> !errors.time().until().isBefore(plugged.getOrDefault(errors.port(), Instant.MIN)))
                .flatMap(errors -> cables.cable(errors.port()).stream().flatMap(cable -> {
                    String counted =
                            job.whole(errors.port()) + " counted " + errors.counter() + " +" + errors.increase();
                    boolean isMany = errors.increase() >= MANY_ERRORS;
                    return switch (errors.counter()) {
                        case LINK_DOWNED ->
                            Stream.of(cables.on(
                                    cable,
                                    "link-down",
                                    DOWN - 2,
                                    "went down: " + counted,
                                    JobCables.AFTER_A_FALL,
                                    errors.time()));
                        case SYMBOL_ERRORS, RCV_ERRORS, LINK_RECOVERIES, LINK_INTEGRITY_ERRORS, BUFFER_OVERRUNS ->
                            Stream.of(cables.on(
                                    cable,
                                    "error-counters",
                                    isMany || errors.counter() == Counter.LINK_RECOVERIES ? ERRORS - 1 : MINOR,
                                    counted,
                                    "The signal is poor. Clean and reseat both connectors; if errors go on, replace the cable.",
                                    errors.time()));
                        case XMIT_DISCARDS ->
                            Stream.of(cables.on(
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

    /** Whether a job may suffer from what a check finds. */
    static boolean matters(Outcome check) {
        return check.traits().harm() == Finds.Harm.CONGESTION
                || weight(check.traits().harm()) > 0;
    }
}
