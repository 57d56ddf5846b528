package org.ibscope.jobs.internal.explain;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.graph.Uplinks;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/**
 * How a job lies on the leaves.
 *
 * @param narrowest the leaf whose uplinks can carry the smallest share of what the job's hosts on it can send; null if the job needs no uplinks
 */
record Placement(int leaves, @Nullable Leaf narrowest) {
    /** Trees are often built with half, on purpose. */
    private static final double TOO_NARROW = 0.5;

    /** @param adapters the job's on it */
    record Leaf(Node node, Uplinks uplinks, List<Link> adapters) {
        double share() {
            double demand = adapters.stream().mapToDouble(Uplinks::capacity).sum();
            return demand == 0 ? (double) uplinks.count() / adapters.size() : uplinks.capacity() / demand;
        }

        @Override
        public String toString() {
            return node + " has " + Text.count(uplinks.count(), "uplink") + " for "
                    + Text.count(adapters.size(), "adapter") + " of the job. "
                    + (share() >= 1
                            ? "That is enough for all they can send"
                            : "That is enough for " + Math.round(100 * share()) + "% of what they can send");
        }
    }

    static Placement of(JobPaths job, Recording recording) {
        Map<PortId, Boolean> isUp = new HashMap<>();
        recording
                .upPeriods()
                .forEach(period -> isUp.put(
                        job.planes().whole(period.a()),
                        period.until() == null
                                || period.until().isAfter(recording.range().until())));
        Map<Node, List<Link>> byLeaf = job.cables().stream()
                .filter(cable ->
                        cable.a().node().isSwitch() && !cable.b().node().isSwitch())
                .collect(Collectors.groupingBy(cable -> cable.a().node()));
        int hosts = Set.copyOf(job.hosts().adapters().values()).size();
        return new Placement(
                byLeaf.size(),
                byLeaf.entrySet().stream()
                        // On a rail-optimized fabric, a leaf that has all the hosts needs no uplinks for its rail.
                        .filter(leaf ->
                                job.names(leaf.getValue().stream().map(Link::b)).size() < hosts)
                        .map(leaf -> new Leaf(
                                leaf.getKey(),
                                Uplinks.of(leaf.getKey(), job.tiers()::tier)
                                        .without(cable ->
                                                !isUp.getOrDefault(cable.a().id(), true)),
                                leaf.getValue()))
                        .filter(leaf -> job.tiers().tier(leaf.node) == 0)
                        .min(Comparator.comparingDouble(Leaf::share).thenComparing(leaf -> leaf.node.name()))
                        .orElse(null));
    }

    Optional<Clue> clue(JobPaths job, TimeRange time) {
        return Optional.ofNullable(narrowest)
                .filter(leaf -> leaf.share() < TOO_NARROW)
                .map(leaf -> new Clue(
                        "placement",
                        20,
                        new Wording("", toString()),
                        "Keep the job on fewer leaves: give Slurm the topology (ibscope topology --format slurm), and ask for sbatch --switches.",
                        List.of(new PortId(leaf.node.guid(), 0)),
                        time,
                        () -> job.names(leaf.adapters.stream().map(Link::b))));
    }

    Json json() {
        return Json.object()
                .put("leaves", leaves)
                .put(
                        "narrowest",
                        narrowest == null
                                ? null
                                : Json.object()
                                        .put("guid", narrowest.node.guid())
                                        .put("description", narrowest.node.description())
                                        .put("uplinks", narrowest.uplinks.count())
                                        .put("adapters", narrowest.adapters.size())
                                        .put("share", Math.round(1000 * narrowest.share()) / 1000.0));
    }

    @Override
    public String toString() {
        return "The job spans " + leaves + (leaves == 1 ? " leaf" : " leaves")
                + (narrowest == null ? "" : ". At the narrowest, " + narrowest);
    }
}
