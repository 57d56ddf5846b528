package org.ibscope.routing.internal.command;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.ibscope.command.IbCommand;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.NodeType;
import org.ibscope.routing.internal.analysis.CreditLoops;
import org.ibscope.routing.internal.analysis.Routing;
import org.ibscope.routing.internal.analysis.Traffic;
import org.ibscope.routing.internal.check.CreditLoopCheck;
import org.ibscope.routing.internal.check.RoutingCheck;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/** All that the routes command has to say, in no form yet. */
record RoutesReport(Fabric fabric, Routing routing, List<Gap> collectorsGaps) {
    /** A finding with the check that would make it. */
    record Entry(String check, Finding finding) {}

    /** Worst first. */
    List<Entry> entries() {
        List<Port> leftOut = routing.leftOut();
        Stream<Finding> unaddressed = leftOut.isEmpty()
                ? Stream.empty()
                : Stream.of(new Finding(
                        Severity.WARNING,
                        Text.some(leftOut) + ": not Active, or without a LID of its own, so left out of the pairs",
                        "ibscope check says which, and what to do.",
                        leftOut.stream().map(Port::id).toList()));
        return Stream.concat(
                        routing.creditLoops().findings(fabric).stream()
                                .map(finding -> new Entry(CreditLoopCheck.ID, finding)),
                        Stream.concat(routing.findings().stream(), unaddressed)
                                .map(finding -> new Entry(RoutingCheck.ID, finding)))
                .sorted(Comparator.comparing((Entry entry) -> entry.finding.severity())
                        .reversed())
                .toList();
    }

    List<Gap> gaps() {
        return Stream.of(fabric.gaps(), routing.gaps(), collectorsGaps)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** What was not judged, in sentences, each under the id of its check. */
    List<String> unproven() {
        if (routing.lacksHosts()) {
            return List.of(RoutingCheck.ID + ": " + Routing.NO_HOSTS + ".");
        }
        Map<String, String> checks = new LinkedHashMap<>();
        // One check counts switches, and the other devices. The same part is still one sentence.
        Map<Coverage.Part, String> sentences = new HashMap<>();
        coverages()
                .forEach((check, coverage) -> coverage.unproven()
                        .forEach(part -> checks.merge(
                                sentences.computeIfAbsent(
                                        part,
                                        unused -> (coverage.describe(part, fabric) + ". " + part.advice()).strip()),
                                check,
                                (one, other) -> one + ", " + other)));
        return checks.entrySet().stream()
                .map(each -> each.getValue() + ": " + each.getKey())
                .toList();
    }

    private Map<String, Coverage> coverages() {
        Map<String, Coverage> byCheck = new LinkedHashMap<>();
        byCheck.put(RoutingCheck.ID, routing.routeCoverage());
        byCheck.put(CreditLoopCheck.ID, routing.creditLoopCoverage());
        byCheck.replaceAll((check, coverage) -> (routing.lacksHosts() ? Coverage.NONE : coverage).withUnread(gaps()));
        return byCheck;
    }

    Status status(String check) {
        return Status.of(
                entries().stream()
                        .anyMatch(entry -> entry.check.equals(check) && entry.finding.severity() != Severity.INFO),
                requireNonNull(coverages().get(check)),
                true);
    }

    int exitStatus() {
        List<Status> statuses = List.of(status(RoutingCheck.ID), status(CreditLoopCheck.ID));
        if (!gaps().isEmpty()) {
            return IbCommand.INCOMPLETE;
        }
        return statuses.contains(Status.FAILED)
                ? IbCommand.FINDINGS
                : statuses.contains(Status.UNPROVEN) ? IbCommand.INCOMPLETE : IbCommand.CLEAN;
    }

    List<String> coverage() {
        OptionalInt groups = routing.multicastGroups();
        List<String> lines = new ArrayList<>(List.of(
                routing.creditLoops().coverage(),
                groups.isEmpty()
                        ? "No multicast table was given."
                        : "The trees of " + Text.count(groups.getAsInt(), "multicast group")
                                + " were checked as the switches hold them, not against their members.",
                routing.adaptive().coverage(fabric)));
        if (Planes.of(fabric).any()) {
            lines.add("Routes were followed from each XDR plane, so a port and a pair count once for each plane.");
        }
        return lines;
    }

    /** Each pair that is cut off, as the source and the destination with its LID. */
    void forEachPair(Pair visitor) {
        LidOwners lids = new LidOwners(fabric);
        routing.forEachUnreachable((source, lid) -> visitor.accept(source, requireNonNull(lids.owner(lid)), lid));
    }

    @FunctionalInterface
    interface Pair {
        void accept(Port from, Port to, int lid);
    }

    Json json(boolean withPairs) {
        Traffic traffic = routing.traffic();
        CreditLoops loops = routing.creditLoops();
        Json json = Json.report()
                .put("complete", gaps().isEmpty())
                .put("unread", gaps().stream().map(fabric::json))
                .put(
                        "checks",
                        coverages().entrySet().stream()
                                .map(each -> Json.object()
                                        .put("id", each.getKey())
                                        .put("status", status(each.getKey()))
                                        .put("coverage", each.getValue().json(fabric))))
                .put("switches", fabric.nodes(NodeType.SWITCH).size())
                .put("hosts", routing.hosts())
                .put(
                        "pairs",
                        Json.object()
                                .put("total", traffic.pairs())
                                .put("reachable", traffic.reachable())
                                .put("unreachable", traffic.unreachable())
                                .put("unknown", traffic.unknown()))
                .put("findings", entries().stream().map(entry -> entry.finding.json(entry.check, fabric)))
                .put(
                        "creditLoop",
                        loops.cycle().isEmpty()
                                ? null
                                : loops.cycle().stream()
                                        .map(hop -> cable(requireNonNull(fabric.port(hop.from())))
                                                .put(
                                                        "vl",
                                                        loops.basis() == CreditLoops.Basis.LANES ? hop.lane() : null)))
                .put(
                        "hops",
                        traffic.hops().entrySet().stream()
                                .map(hops -> Json.object()
                                        .put("cables", hops.getKey())
                                        .put("pairs", hops.getValue())))
                .put(
                        "imbalances",
                        routing.imbalances().stream()
                                .map(each -> Json.object()
                                        .put("cables", each.cables())
                                        .put("meanPairs", each.mean())
                                        .put("most", json(each.most()))
                                        .put("least", json(each.least()))))
                .put("links", traffic.loads().stream().map(this::json))
                .put(
                        "multicastGroups",
                        routing.multicastGroups().isEmpty()
                                ? null
                                : routing.multicastGroups().getAsInt())
                .put("covered", coverage());
        if (withPairs) {
            List<Json> pairs = new ArrayList<>();
            forEachPair((from, to, lid) -> pairs.add(Json.object()
                    .put("from", fabric.json(from.id()))
                    .put("to", fabric.json(to.id()))
                    .put("lid", lid)));
            json.put("unreachablePairs", pairs);
        }
        return json;
    }

    private Json json(Traffic.Load load) {
        return cable(load.from()).put("pairs", load.pairs()).put("destinations", load.destinations());
    }

    private Json cable(Port from) {
        return Json.object()
                .put("from", fabric.json(from.id()))
                .put("to", fabric.json(requireNonNull(from.peer()).id()));
    }
}
