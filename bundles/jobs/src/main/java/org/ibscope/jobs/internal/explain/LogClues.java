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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.names.AdapterList;
import org.ibscope.fabric.names.HostList;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.explain.LogEnds.End;
import org.ibscope.jobs.internal.explain.LogEnds.Located;
import org.ibscope.jobs.log.LogEntry.Kind;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** Tells the cause of a log's failed connections from its victims. Each step explains some, and leaves the rest to the next. */
final class LogClues {
    /** How long before an error its cause may lie, and how long after it serve may notice that cause. */
    static final Duration BEFORE = Duration.ofMinutes(5), AFTER = Duration.ofMinutes(1);

    private static final int PROVEN = Clue.HOST_LOST - 1, COMMON = Clue.DOWN + 5, EITHER = 60;
    private static final String ADVICE =
            "See whether the host or the job's process on it died first, which gives the same errors. If not, reseat both connectors, then replace the cable.";

    final List<Clue> clues = new ArrayList<>();
    final List<String> remarks = new ArrayList<>();

    private final List<Located> open;
    private final Recording recording;
    private final @Nullable Instant failed;
    private final Map<PortId, Instant> falls = new HashMap<>();

    /** The ports that had a link at some time near the failure. */
    private final Set<PortId> wereUp = new HashSet<>();

    /** @param failed when the job failed, if that is known */
    LogClues(List<Located> errors, JobPaths job, Recording recording, @Nullable Instant failed) {
        open = new ArrayList<>(errors);
        this.recording = recording;
        this.failed = failed;
        findFalls(job);
        leavesThatFell();
        endsThatFell();
        endsThatSaySo();
        open.removeIf(each -> !each.isInFabric());
        while (commonHost(2) || commonSwitch() || commonHost(1)) {
            // Each round takes errors out of those that are open.
        }
        rest();
    }

    /** Whether some errors have no suspect. */
    boolean leavesOpen() {
        return !open.isEmpty();
    }

    private void findFalls(JobPaths job) {
        TimeRange near = failed == null ? recording.range() : new TimeRange(failed.minus(BEFORE), failed.plus(AFTER));
        Map<PortId, Instant> ended = new HashMap<>();
        for (Recording.UpPeriod period : recording.upPeriods()) {
            for (PortId chip : List.of(period.a(), period.b())) {
                PortId port = job.planes().whole(chip);
                // A change of rate ends one period as the next begins.
                if (period.since().equals(ended.remove(chip))) {
                    falls.remove(port, period.since());
                }
                Instant end = period.until();
                if (!period.since().isAfter(near.until()) && (end == null || !end.isBefore(near.since()))) {
                    wereUp.add(port);
                }
                if (end != null && near.contains(end) && recording.earliest(end).equals(end)) {
                    ended.put(chip, end);
                    falls.putIfAbsent(port, end);
                }
            }
        }
    }

    /** Cables do not fail several at a time, but their switch does. */
    private void leavesThatFell() {
        Map<Node, Set<Port>> down = new LinkedHashMap<>();
        for (Located each : open) {
            boolean saysSo = each.failure().entry().kind() == Kind.PORT_FAILED;
            each.ends()
                    .filter(end -> end.ports().size() == 1)
                    .map(end -> end.ports().get(0))
                    .filter(port -> saysSo || falls.containsKey(port.id()))
                    .forEach(port -> down.computeIfAbsent(
                                    requireNonNull(port.peer()).node(), unused -> new HashSet<>())
                            .add(port));
        }
        down.forEach((leaf, ports) -> {
            boolean isDead = lostAllLinks(leaf);
            long hosts = ports.stream().map(AdapterList::host).distinct().count();
            boolean othersFailed = open.stream()
                    .anyMatch(each -> leaves(each).contains(leaf)
                            && each.ends().noneMatch(end -> end.ports().stream().anyMatch(ports::contains)));
            List<Located> own = !isDead && hosts < (othersFailed ? 2 : 3)
                    ? List.of()
                    : take(end -> end.ports().size() == 1
                            && requireNonNull(end.ports().get(0).peer()).node().equals(leaf));
            if (!own.isEmpty()) {
                add(
                        leaf,
                        List.of(new PortId(leaf.guid(), 0)),
                        PROVEN,
                        (isDead ? "all links of" : "the links of " + hosts + " hosts on") + " this switch went down"
                                + ports.stream()
                                        .flatMap(port -> Stream.ofNullable(falls.get(port.id())))
                                        .min(Comparator.naturalOrder())
                                        .map(fell ->
                                                ", the first at " + ExplanationText.span(new TimeRange(fell, fell)))
                                        .orElse(""),
                        "See whether the switch restarted or lost power, or else whether those hosts did.",
                        own);
            }
        });
    }

    /** The history knows this, however few hosts logged it. */
    private boolean lostAllLinks(Node leaf) {
        List<Port> cabled = leaf.ports().stream()
                .filter(port -> port.peer() != null && !port.peer().node().isBuiltIn())
                .filter(port -> wereUp.contains(port.id()))
                .toList();
        return leaf.isSwitch()
                && cabled.size() > 1
                && cabled.stream().map(Port::id).allMatch(falls::containsKey);
    }

    private void endsThatFell() {
        List<Port> fallen = open.stream()
                .flatMap(Located::ends)
                .flatMap(end -> end.ports().stream())
                .filter(port -> falls.containsKey(port.id()))
                .distinct()
                .sorted(Comparator.comparing(port -> falls.get(port.id())))
                .toList();
        for (Port port : fallen) {
            List<Located> own = take(end -> end.ports().contains(port));
            if (!own.isEmpty()) {
                Instant fell = requireNonNull(falls.get(port.id()));
                long gap = failed == null ? 0 : failed.getEpochSecond() - fell.getEpochSecond();
                String then = failed == null
                        ? ", and the log has errors at that end"
                        : gap >= 0
                                ? ", and the job failed " + gap + " s later"
                                : ", as serve noticed " + -gap + " s after the job failed";
                End end = own.get(0)
                        .ends()
                        .filter(each -> each.ports().contains(port))
                        .findFirst()
                        .orElseThrow();
                add(
                        List.of(new End(end.host(), end.device(), List.of(port))),
                        PROVEN,
                        "went down at " + ExplanationText.span(new TimeRange(fell, fell)) + then,
                        JobCables.AFTER_A_FALL,
                        own);
            }
        }
    }

    private void endsThatSaySo() {
        for (Located event : List.copyOf(open)) {
            End down = event.near();
            Predicate<End> isSame = end -> end.host().equals(down.host())
                    && (end.device().equals(down.device())
                            || end.device().isEmpty()
                            || down.device().isEmpty());
            if (event.failure().entry().kind() == Kind.PORT_FAILED
                    && open.stream()
                            .anyMatch(each -> each.isInFabric() && each.ends().anyMatch(isSame))) {
                List<Located> own = take(isSame);
                own.add(0, event);
                add(
                        List.of(down),
                        PROVEN,
                        down + " logged that " + event.failure().entry().error(),
                        JobCables.AFTER_A_FALL,
                        own);
            }
        }
    }

    /** The hosts that each host failed with. */
    private Map<String, Set<String>> partners() {
        Map<String, Set<String>> partners = new LinkedHashMap<>();
        for (Located each : open) {
            End far = each.far();
            if (far != null) {
                partners.computeIfAbsent(each.near().host(), unused -> new HashSet<>())
                        .add(far.host());
                partners.computeIfAbsent(far.host(), unused -> new HashSet<>())
                        .add(each.near().host());
            }
        }
        return partners;
    }

    private static int pairs(Map<String, Set<String>> partners) {
        return (partners.values().stream().mapToInt(Set::size).sum() + 1) / 2;
    }

    /** A host that is in more pairs than any of its partners, and in this many thirds of all. */
    private boolean commonHost(int thirds) {
        Map<String, Set<String>> partners = partners();
        int pairs = pairs(partners);
        Optional<Map.Entry<String, Set<String>>> best = partners.entrySet().stream()
                .filter(host -> host.getValue().size() * 3 >= pairs * thirds)
                .filter(host -> host.getValue().stream()
                        .allMatch(other -> requireNonNull(partners.get(other)).size()
                                < host.getValue().size()))
                .max(Comparator.comparingInt(host -> host.getValue().size()));
        best.ifPresent(host -> {
            List<Located> own = take(end -> end.host().equals(host.getKey()));
            add(
                    endsOf(host.getKey(), own),
                    clues.isEmpty() ? COMMON : COMMON - 1,
                    "the log's failures have this end in common: its connections with "
                            + Text.count(host.getValue().size(), "host") + " got no answer",
                    ADVICE,
                    own);
        });
        return best.isPresent();
    }

    /** The only leaf that all of several pairs have at one end. */
    private boolean commonSwitch() {
        int pairs = pairs(partners());
        if (pairs < 3) {
            return false;
        }
        List<Located> own = open.stream().filter(each -> each.far() != null).toList();
        Set<Node> common = leaves(own.get(0));
        own.forEach(each -> common.retainAll(leaves(each)));
        if (common.size() != 1) {
            return false;
        }
        Node leaf = common.iterator().next();
        open.removeIf(each -> each.far() != null);
        add(
                leaf,
                List.of(new PortId(leaf.guid(), 0)),
                Clue.DOWN - 5,
                "all " + pairs + " pairs of hosts that failed in the log have an end on this switch",
                "See whether the switch restarted or lost its uplinks. If the job failed as it began, check its partition and its choice of adapters.",
                own);
        return true;
    }

    private static Set<Node> leaves(Located error) {
        return error.ends()
                .filter(end -> end.ports().size() == 1)
                .map(end -> requireNonNull(end.ports().get(0).peer()).node())
                .filter(Node::isSwitch)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private void rest() {
        Map<String, Set<String>> partners = partners();
        if (partners.size() == 2) {
            List<Located> own = open.stream().filter(each -> each.far() != null).toList();
            open.removeIf(each -> each.ends().anyMatch(end -> partners.containsKey(end.host())));
            String both = partners.keySet().stream()
                    .map(host -> name(endsOf(host, own)))
                    .collect(Collectors.joining(" and "));
            for (String host : partners.keySet()) {
                add(
                        endsOf(host, own),
                        EITHER,
                        "a connection got no answer, and the log cannot tell between its ends, " + both,
                        "Test each of the two against a third host, with ib_write_bw. If both pass, look at the cables between them.",
                        own);
            }
        }
        if (!open.isEmpty()) {
            remarks.add("Log: "
                    + HostList.compress(open.stream()
                            .map(each -> each.near().host())
                            .distinct()
                            .toList())
                    + " got no answer, "
                    + (open.stream().allMatch(each -> each.far() == null)
                            ? "and the log does not say from whom, so it cannot tell the cause from its victims."
                            : "but these failures have no end in common. If the job failed as it began, check its partition and its choice of adapters.")
                    + " See " + open.get(0).failure().quote());
        }
    }

    private List<Located> take(Predicate<End> isCause) {
        List<Located> own = open.stream()
                .filter(each -> each.ends().anyMatch(isCause))
                .collect(Collectors.toCollection(ArrayList::new));
        open.removeIf(each -> each.ends().anyMatch(isCause));
        return own;
    }

    /** Those that name a device, if any does. */
    private static List<End> endsOf(String host, List<Located> errors) {
        List<End> all = errors.stream()
                .flatMap(Located::ends)
                .filter(end -> end.host().equals(host))
                .distinct()
                .toList();
        List<End> exact = all.stream().filter(end -> !end.device().isEmpty()).toList();
        return exact.isEmpty() ? all : exact;
    }

    private static String name(List<End> ends) {
        return ends.size() == 1 ? ends.get(0).toString() : ends.get(0).host();
    }

    private void add(List<End> ends, int weight, String problem, String advice, List<Located> own) {
        List<Link> cables = ends.stream()
                .flatMap(end -> end.ports().stream())
                .distinct()
                .map(port -> requireNonNull(Link.of(port)))
                .toList();
        String doubt = cables.isEmpty()
                ? ". No port with a link in this fabric is known as " + name(ends)
                : cables.size() == 1
                        ? ""
                        : ends.size() == 1
                                ? ". The log does not say which of its adapters"
                                : ". Several of its adapters failed, which points at the host";
        List<String> victims = own.stream()
                .flatMap(Located::ends)
                .map(End::host)
                .filter(host -> !host.equals(ends.get(0).host()))
                .distinct()
                .toList();
        add(
                cables.size() == 1 ? cables.get(0) : name(ends),
                cables.stream()
                        .flatMap(cable -> cable.ends().stream())
                        .map(Port::id)
                        .toList(),
                weight,
                problem
                        + doubt
                        + (victims.isEmpty() || weight == EITHER ? "" : ". Victims: " + HostList.compress(victims)),
                advice,
                own);
    }

    private void add(Object place, List<PortId> ports, int weight, String problem, String advice, List<Located> own) {
        List<Instant> times = own.stream()
                .flatMap(each -> Stream.ofNullable(each.failure().time()))
                .toList();
        Set<String> hosts = own.stream()
                .flatMap(Located::ends)
                .filter(end -> !end.ports().isEmpty())
                .map(End::host)
                .collect(Collectors.toSet());
        clues.add(new Clue(
                "log",
                weight == EITHER ? Severity.WARNING : Severity.ERROR,
                weight,
                new Wording(place, problem + ". See " + own.get(0).failure().quote()),
                advice,
                ports,
                times.isEmpty() ? recording.range() : new TimeRange(Collections.min(times), Collections.max(times)),
                () -> hosts));
    }
}
