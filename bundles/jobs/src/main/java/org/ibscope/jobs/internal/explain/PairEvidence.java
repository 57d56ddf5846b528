package org.ibscope.jobs.internal.explain;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Wording;
import org.ibscope.fabric.names.PortIndex;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.jobs.internal.pairs.PairFile;
import org.ibscope.jobs.internal.pairs.PairLocator;
import org.ibscope.jobs.internal.pairs.PairResult;
import org.ibscope.jobs.internal.pairs.PairRoutes;
import org.ibscope.jobs.internal.pairs.PairVerdicts;
import org.ibscope.jobs.internal.pairs.TestedPart;
import org.ibscope.jobs.internal.pairs.UplinkCounters;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** What the results of {@code --pairs} say. */
record PairEvidence(PairFile file) implements JobEvidence {
    private static final String NAME = "pairs";

    @Override
    public JobEvidence within(Snapshot subnet) {
        List<PortIndex> others = subnet.get(OtherSubnets.class).orElse(OtherSubnets.NONE).fabrics().stream()
                .map(PairEvidence::index)
                .toList();
        if (others.isEmpty()) {
            return this;
        }
        PortIndex own = index(subnet.fabric());
        return new PairEvidence(new PairFile(
                file.results().stream()
                        .filter(pair ->
                                hasBothEnds(own, pair) || others.stream().noneMatch(other -> hasBothEnds(other, pair)))
                        .toList(),
                file.span()));
    }

    private static PortIndex index(Fabric scanned) {
        return new PortIndex(Planes.of(scanned).merged());
    }

    private static boolean hasBothEnds(PortIndex subnet, PairResult pair) {
        return !PairVerdicts.ports(subnet, pair.from()).isEmpty()
                && !PairVerdicts.ports(subnet, pair.to()).isEmpty();
    }

    /** A name that has no link goes along if its partner has one, so that it is reported as absent or as mistyped. */
    @Override
    public List<String> hosts(Fabric fabric) {
        PortIndex index = new PortIndex(fabric);
        Set<String> hosts = new LinkedHashSet<>();
        for (PairResult result : file.results()) {
            List<String> ends = List.of(result.from(), result.to());
            if (ends.stream().anyMatch(end -> !PairVerdicts.ports(index, end).isEmpty())) {
                for (String end : ends) {
                    List<Port> ports = PairVerdicts.ports(index, end);
                    ports.forEach(port -> HostName.of(port.node()).ifPresent(name -> hosts.add(name.host())));
                    if (ports.isEmpty() && PortIndex.guid(end).isEmpty() && end.matches("(?i)[a-z][\\w.-]*([: ].*)?")) {
                        hosts.add(end.replaceFirst("[: ].*", ""));
                    }
                }
            }
        }
        return List.copyOf(hosts);
    }

    @Override
    public Testimony judge(JobPaths job, Recording recording) {
        PairVerdicts pairs = PairVerdicts.of(file.results(), job.planes().merged());
        PairLocator locator = new PairLocator(pairs, new PairRoutes(job.paths()));
        List<PairLocator.Culprit> culprits = locator.culprits();
        List<String> remarks = new ArrayList<>(List.of("Pairs: " + pairs.slow().size() + " slow and "
                + pairs.good().size() + " good, for the rate of their links."));
        if (pairs.good().isEmpty() && culprits.size() > 1) {
            culprits = List.of();
            remarks.add(
                    "No pair did well, and the slow ones have no part in common. Look at the test's options and at the hosts.");
        }
        remark(remarks, "Not explained, since good pairs passed the same parts. Test again: ", locator.unexplained());
        remark(remarks, "Not judged, since an end has no link in this subnet: ", pairs.unknown());
        remark(
                remarks,
                "Not judged, since there is no result, nothing to compare it with, or all like pairs are far below their links' rate too: ",
                pairs.unjudged());
        boolean isUnproven = remarks.size() > 1;
        List<Port> others = job.planes().merged().nodes().stream()
                .filter(HostName::isHost)
                .flatMap(node -> node.ports().stream())
                .filter(port -> port.peer() != null)
                .toList();
        List<Clue> clues = new ArrayList<>();
        List<Json> details = new ArrayList<>();
        for (PairLocator.Culprit culprit : culprits) {
            Optional<UplinkCounters.Outlier> outlier = UplinkCounters.singleOut(culprit.parts(), job, recording);
            List<TestedPart> parts = outlier.map(one -> List.of(one.cable())).orElse(culprit.parts());
            List<String> next = parts.size() > 1 ? locator.next(culprit, others) : List.of();
            String problem = "on the path of " + Text.count(culprit.slow().size(), "slow pair") + " and "
                    + (culprit.good() == 0 ? "no good one" : Text.count(culprit.good(), "good one"))
                    + ", such as " + culprit.slow().get(0).result()
                    + outlier.map(one ->
                                    ". The pairs leave " + culprit.parts().size() + " suspects, but " + one.reason())
                            .orElse("");
            Set<String> hosts = job.names(culprit.slow().stream().flatMap(PairVerdicts.Pair::ports));
            clues.add(new Clue(
                    "slow-pairs",
                    // What was measured goes before what could slow a job.
                    Math.max(Clue.SLOW + 1, Clue.DOWN - 1 - clues.size()),
                    new Wording(
                            parts.size() == 1
                                    ? parts.get(0)
                                    : "One of " + parts.size() + " that the pairs cannot tell apart ("
                                            + Text.some(parts) + ")",
                            problem),
                    advice(parts, next),
                    parts.stream().flatMap(part -> part.ports().stream()).toList(),
                    recording.range(),
                    () -> hosts));
            details.add(Json.object()
                    .put("parts", parts.stream().map(TestedPart::name))
                    .put("slow", culprit.slow().size())
                    .put("testNext", next));
        }
        return new Testimony(
                NAME,
                clues,
                remarks,
                Json.object()
                        .put("slow", pairs.slow().size())
                        .put("good", pairs.good().size())
                        .put("faults", details),
                isUnproven);
    }

    private static void remark(List<String> remarks, String words, List<PairResult> results) {
        if (!results.isEmpty()) {
            remarks.add(words + Text.some(results) + ".");
        }
    }

    private String advice(List<TestedPart> parts, List<String> next) {
        if (parts.size() == 1) {
            return switch (parts.get(0).kind()) {
                case HOST_CABLE ->
                    "It is the cable or the adapter. Run ibscope node-check on the host. If that passes, reseat the cable, then replace it.";
                case TRUNK -> "Reseat the cable, then replace it.";
                case HOST ->
                    "Several of its adapters are slow. Run ibscope node-check on it, and look at its PCIe and its load.";
                case SWITCH -> "Look at the switch with ibscope hardware, and at its cables with ibscope cables.";
            };
        }
        List<String> steps = new ArrayList<>();
        if (!next.isEmpty()) {
            steps.add("Test next: " + String.join("; ", next) + ". Add the results to the file.");
        }
        if (parts.stream().filter(part -> part.kind() == TestedPart.Kind.TRUNK).count() > 1) {
            steps.add("Counters read during the test can single out one uplink: add "
                    + file.span().orElse("--since and --until")
                    + " if serve ran then, or --from with a snapshot taken then.");
        }
        return steps.isEmpty()
                ? "No pair of hosts can tell them apart. Swap one part at a time, and test again."
                : String.join(" ", steps);
    }

    @Override
    public Testimony withoutHosts() {
        return new Testimony(
                NAME,
                List.of(),
                List.of("No pair names a host of this fabric: " + Text.some(file.results()) + "."),
                Json.object(),
                true);
    }
}
