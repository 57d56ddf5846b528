package org.ibscope.jobs.internal.explain;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.graph.Backpressure;
import org.ibscope.fabric.names.HostList;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.mad.pm.Counter;
import org.ibscope.routing.HostPaths;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** The congestion on a job's paths: where it began, and whose traffic was there. */
final class CongestionClues {
    /** In ticks a second, as for the check congestion. */
    private static final double MILD = 100_000, HEAVY = 1_000_000;

    /** Each costs a read of every port's load. */
    private static final int MOST_SAMPLES = 6;

    private static final Recording.Load IDLE = new Recording.Load(0, 0, 0);

    private final JobPaths job;
    private final Recording recording;
    private final Set<Link> bottlenecks;
    private final Supplier<HostPaths> everyones;
    private @Nullable HostPaths allPaths;

    /** @param everyones gives the paths among all hosts */
    CongestionClues(JobPaths job, Recording recording, Supplier<HostPaths> everyones) {
        this.job = job;
        this.recording = recording;
        this.everyones = everyones;
        bottlenecks = recording.findings().stream()
                .filter(trouble -> trouble.check().matches("link-width|link-speed")
                        && trouble.finding().severity() != Severity.INFO)
                .flatMap(trouble -> trouble.finding().ports().stream())
                .flatMap(port -> Optional.ofNullable(job.whole(port)).map(Link::of).stream())
                .collect(Collectors.toSet());
    }

    /** It looks at the worst sample of the worst port, then at that of the worst port which this does not explain, and so on. */
    List<Clue> all() {
        Map<Port, Recording.Waits> unexplained = new HashMap<>();
        recording
                .waits(job.chips(), MILD)
                .forEach((id, waits) -> Optional.ofNullable(job.whole(id))
                        .filter(port -> job.cables().contains(Link.of(port)))
                        .ifPresent(port -> unexplained.put(port, waits)));
        Map<Port, Clue> byRoot = new LinkedHashMap<>();
        for (int round = 0; round < MOST_SAMPLES && !unexplained.isEmpty(); round++) {
            Port worst = Collections.max(
                            unexplained.entrySet(),
                            Comparator.comparingDouble(each -> each.getValue().ticksPerSecond()))
                    .getKey();
            Map<Port, Recording.Load> loads =
                    loads(requireNonNull(unexplained.get(worst)).worst());
            List<Port> waiting = loads.keySet().stream()
                    .filter(port -> port.peer() != null
                            && loads.getOrDefault(port, IDLE).waits() >= MILD)
                    .sorted(Comparator.comparingDouble((Port port) ->
                                    -loads.getOrDefault(port, IDLE).waits())
                            .thenComparing(Port::id))
                    .toList();
            Backpressure.trees(waiting, bottlenecks::contains).forEach((root, tree) -> {
                List<Port> own = tree.stream().filter(unexplained::containsKey).toList();
                if (!own.isEmpty() && !byRoot.containsKey(root)) {
                    clue(root, own, own.stream().map(unexplained::get).toList(), loads)
                            .ifPresent(clue -> byRoot.put(root, clue));
                }
                own.forEach(unexplained::remove);
            });
            unexplained.remove(worst);
        }
        return List.copyOf(byRoot.values());
    }

    /** The planes of a port are summed up. */
    private Map<Port, Recording.Load> loads(TimeRange sample) {
        Map<Port, Recording.Load> loads = new HashMap<>();
        recording
                .loads(sample)
                .forEach((id, load) -> Optional.ofNullable(job.whole(id))
                        .ifPresent(port -> loads.merge(port, load, Recording.Load::plus)));
        return loads;
    }

    private Optional<Clue> clue(
            Port root, List<Port> own, List<Recording.Waits> waits, Map<Port, Recording.Load> loads) {
        double peak = waits.stream()
                .mapToDouble(Recording.Waits::ticksPerSecond)
                .max()
                .orElseThrow();
        Port peer = requireNonNull(root.peer());
        Link cable = requireNonNull(Link.of(root));
        Blame blame = blame(root, loads);
        if (peak < HEAVY && blame.others.isEmpty()) {
            return Optional.empty();
        }
        List<Port> behind = own.stream().filter(port -> !port.equals(root)).toList();
        String message = "Congestion began at " + root + ", toward " + peer + " (" + Counter.XMIT_WAIT + " "
                + Text.scaled(loads.getOrDefault(root, IDLE).waits(), "") + " a second)"
                + (behind.isEmpty() ? "" : ", and backed up onto the job's paths at " + Text.some(behind)) + ". "
                + blame.sentence
                + (waits.stream().allMatch(each -> isCoarse(each.worst()))
                        ? ". The history has only the peak of a longer time, so this may have been before or after"
                        : "");
        String advice = bottlenecks.contains(cable)
                ? "That cable runs narrow or slow. Fix it."
                : !blame.others.isEmpty()
                        ? "See what ran on those hosts then (sacct -N, squeue -w). Keep such jobs on separate leaves, or give them separate service levels."
                        : !peer.node().isSwitch()
                                ? "That host cannot receive packets as fast as they arrive. Check which hosts send to it, and whether its PCIe link is at full speed."
                                : "This link gets more traffic than it can carry. Place the job on fewer leaves; ibscope routes shows whether the routes are spread evenly.";
        return Optional.of(new Clue(
                "congestion",
                peak < HEAVY ? 25 : blame.others.isEmpty() ? 55 : 65,
                new Wording("", message),
                advice,
                List.of(root.id(), peer.id()),
                Clue.spanning(waits.stream().map(Recording.Waits::time).toList()),
                () -> job.names(
                        Stream.concat(own.stream(), job.paths().leaving(own).all()))));
    }

    /** Whether a sample reaches over a minute beyond the range, as old ones may. */
    private boolean isCoarse(TimeRange sample) {
        return sample.since().isBefore(recording.range().since().minusSeconds(60))
                || sample.until().isAfter(recording.range().until().plusSeconds(60));
    }

    /** @param others the ports outside the job that had a real part in it */
    private record Blame(String sentence, List<Port> others) {}

    /** Counters do not say where a packet went. So this compares what the hosts sent whose paths lead through the port. */
    private Blame blame(Port root, Map<Port, Recording.Load> loads) {
        ToDoubleFunction<Port> sent = host -> Math.max(
                loads.getOrDefault(host, IDLE).sent(),
                loads.getOrDefault(host.peer(), IDLE).received());
        Predicate<Port> isOwn = host -> job.hosts().adapters().containsKey(host.node());
        Port peer = requireNonNull(root.peer());
        if (allPaths == null) {
            allPaths = everyones.get();
        }
        HostPaths.Users everyone =
                root.node().isSwitch() ? allPaths.leaving(List.of(root)) : new HostPaths.Users(Set.of(root), Set.of());
        Set<Port> ours =
                root.node().isSwitch() ? job.paths().leaving(List.of(root)).senders() : Set.of(root);
        double own = ours.stream().mapToDouble(sent).sum();
        List<Port> outside = everyone.senders().stream().filter(isOwn.negate()).toList();
        double most = outside.stream().mapToDouble(sent).max().orElse(0);
        List<Port> busiest = outside.stream()
                .filter(host -> sent.applyAsDouble(host) > 0 && sent.applyAsDouble(host) >= most / 2)
                .map(host -> Map.entry(host, sent.applyAsDouble(host)))
                .sorted(Map.Entry.<Port, Double>comparingByValue()
                        .reversed()
                        .thenComparing(each -> each.getKey().id()))
                .map(Map.Entry::getKey)
                .limit(8)
                .toList();
        String who = busiest.isEmpty()
                ? ""
                : "; the busiest senders that use this port are "
                        + HostList.compress(busiest.stream()
                                .map(host -> HostName.of(host.node())
                                        .map(HostName::host)
                                        .orElse(host.node().name()))
                                .toList());
        if (ours.isEmpty()) {
            return new Blame(
                    "The traffic there was someone else's: the job's paths do not use that port" + who,
                    busiest.isEmpty() ? List.of(peer) : busiest);
        }
        // What goes to a host of the job is the job's, unless the job did not send that much.
        double others = isOwn.test(peer)
                ? Math.max(0, loads.getOrDefault(root, IDLE).sent() - own)
                : outside.stream().mapToDouble(sent).sum();
        if (own + others == 0) {
            return new Blame("The traffic counters do not show whose traffic was there", List.of());
        }
        String amounts =
                " (the job's hosts sent " + Text.scaled(own, "B/s") + ", others " + Text.scaled(others, "B/s") + ")";
        return own >= 2 * others
                ? new Blame("The traffic there was the job's own" + amounts, List.of())
                : new Blame(
                        "The traffic there was "
                                + (others >= 2 * own
                                        ? "mostly someone else's"
                                        : "partly the job's own and partly someone else's")
                                + amounts + who,
                        busiest);
    }
}
