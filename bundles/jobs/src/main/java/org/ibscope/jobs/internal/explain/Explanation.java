package org.ibscope.jobs.internal.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.command.IbCommand;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.fabric.names.HostList;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.routing.HostPaths;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/**
 * What explain found.
 *
 * @param report the checks that matter to a job, on its paths. Its findings are the suspects, under their ranks
 * @param lookedAt in words
 */
record Explanation(
        JobPaths job,
        TimeRange time,
        Report report,
        List<Suspect> suspects,
        Placement placement,
        Map<String, CheckTraits> checks,
        String lookedAt,
        List<JobEvidence.Testimony> testimonies) {
    /** {@code checked} is of the whole fabric. */
    static Explanation of(
            JobPaths job,
            Recording recording,
            Report checked,
            Map<String, CheckTraits> checks,
            Supplier<HostPaths> everyones,
            String lookedAt,
            List<JobEvidence> evidence) {
        List<JobEvidence.Testimony> testimonies =
                evidence.stream().map(each -> each.judge(job, recording)).toList();
        Placement placement = Placement.of(job, recording);
        List<Clue> clues = new ArrayList<>(new FaultClues(job, recording, checks).all());
        clues.addAll(new CongestionClues(job, recording, everyones).all());
        placement.clue(job, recording.range()).ifPresent(clues::add);
        testimonies.forEach(each -> clues.addAll(each.clues()));
        List<Suspect> suspects = Suspect.rank(clues);
        return new Explanation(
                job,
                recording.range(),
                withSuspects(checked.within(job), suspects),
                suspects,
                placement,
                checks,
                lookedAt,
                testimonies);
    }

    /** A check fails for the suspects that it points to, and for no other finding. */
    private static Report withSuspects(Report checked, List<Suspect> suspects) {
        Map<String, List<Finding>> leading = new LinkedHashMap<>(), following = new HashMap<>();
        for (int i = 0; i < suspects.size(); i++) {
            Suspect suspect = suspects.get(i);
            Clue first = suspect.first();
            leading.computeIfAbsent(first.kind(), unused -> new ArrayList<>())
                    .add(new Finding(
                            suspect.severity(),
                            (i + 1) + ". " + first.message()
                                    + (suspect.hosts().isEmpty()
                                            ? ""
                                            : ". It touched " + HostList.compress(suspect.hosts())),
                            first.advice(),
                            first.ports()));
            suspect.clues().stream()
                    .skip(1)
                    .forEach(clue -> following
                            .computeIfAbsent(clue.kind(), unused -> new ArrayList<>())
                            .add(new Finding(clue.severity(), clue.message(), clue.advice(), clue.ports())));
        }
        // The checks of the likeliest suspects come first.
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        leading.keySet().forEach(kind -> outcomes.put(kind, Outcome.of(kind, Coverage.NONE, List.of())));
        checked.outcomes().stream()
                .filter(outcome ->
                        FaultClues.matters(outcome) || outcome.isRequired() || leading.containsKey(outcome.id()))
                .forEach(outcome -> outcomes.put(outcome.id(), outcome));
        return new Report(
                checked.snapshot(),
                outcomes.values().stream()
                        .map(outcome -> outcome.withFindings(
                                leading.getOrDefault(outcome.id(), List.of()),
                                Stream.concat(
                                                outcome.explained().stream(),
                                                following.getOrDefault(outcome.id(), List.of()).stream())
                                        .toList()))
                        .toList());
    }

    Snapshot snapshot() {
        return report.snapshot();
    }

    /** Whether the user's evidence leaves something open. */
    boolean isUnproven() {
        return testimonies.stream().anyMatch(JobEvidence.Testimony::isUnproven);
    }

    static Json with(Json json, List<JobEvidence.Testimony> testimonies) {
        testimonies.forEach(each -> json.put(each.name(), each.json()));
        return json;
    }

    int exitStatus() {
        if (!snapshot().complete()) {
            return IbCommand.INCOMPLETE;
        }
        if (!suspects.isEmpty()) {
            return IbCommand.FINDINGS;
        }
        return isUnproven() || report.count(Status.UNPROVEN) > 0 || report.count(Status.PASSED) == 0
                ? IbCommand.INCOMPLETE
                : IbCommand.CLEAN;
    }

    /** The job's cables. One is judged if nothing is unread or unproven at its ends, at their nodes, or for the whole fabric. */
    Coverage coverage() {
        Set<PortId> unknown = Stream.concat(
                        snapshot().gaps().stream()
                                .flatMap(gap ->
                                        gap.ports().isEmpty() ? Stream.of(Coverage.NOWHERE) : gap.ports().stream()),
                        report.outcomes().stream()
                                .flatMap(outcome -> outcome.coverage().unproven().stream())
                                .flatMap(part -> part.subjects().stream()))
                .map(job.planes()::whole)
                .collect(Collectors.toSet());
        Coverage.Builder coverage = new Coverage.Builder("cable");
        job.cables()
                .forEach(cable -> coverage.add(
                        cable.a().id(),
                        unknown.contains(Coverage.NOWHERE)
                                        || cable.ends().stream()
                                                .anyMatch(end -> unknown.contains(end.id())
                                                        || unknown.contains(new PortId(
                                                                end.node().guid(), 0)))
                                ? Evidence.missing("part of what it takes is unread or unproven", "")
                                : Evidence.JUDGED));
        return coverage.build();
    }

    Json json() {
        PortLabels labels = PortLabels.of(snapshot());
        Fabric fabric = snapshot().fabric();
        return with(head(job.hosts().job(), time, snapshot()), testimonies)
                .put("coverage", coverage().json(fabric))
                .put("checks", report.outcomes().stream().map(outcome -> outcome.json(fabric)))
                .put("notes", snapshot().notes())
                .put(
                        "paths",
                        Json.object()
                                .put("basis", job.paths().kind().name().toLowerCase(Locale.ROOT))
                                .put("description", job.paths().basis())
                                .put(
                                        "cables",
                                        job.cables().stream()
                                                .map(cable -> Json.object()
                                                        .put(
                                                                "ports",
                                                                cable.ends().stream()
                                                                        .map(end -> labels.json(end.id()))))))
                .put("placement", placement.json())
                .put("lookedAt", lookedAt)
                .put(
                        "suspects",
                        suspects.stream()
                                .map(suspect -> span(
                                                Json.object()
                                                        .put(
                                                                "kind",
                                                                suspect.first().kind())
                                                        .put("severity", suspect.severity())
                                                        .put(
                                                                "message",
                                                                suspect.first().message())
                                                        .put(
                                                                "advice",
                                                                suspect.first().advice()),
                                                suspect.time())
                                        .put("hosts", suspect.hosts().stream().sorted(HostList.ORDER))
                                        .put(
                                                "ports",
                                                suspect.first().ports().stream().map(labels::json))
                                        .put(
                                                "evidence",
                                                suspect.clues().stream()
                                                        .map(clue -> span(
                                                                Json.object()
                                                                        .put("kind", clue.kind())
                                                                        .put("severity", clue.severity())
                                                                        .put("message", clue.message()),
                                                                clue.time())))));
    }

    /** What the JSON has even if nothing could be looked at. */
    static Json head(JobHosts hosts, TimeRange time, Snapshot snapshot) {
        return span(
                        Json.report()
                                .put("complete", snapshot.complete())
                                .put("job", hosts.id())
                                .put("hosts", hosts.names()),
                        time)
                .put("unread", snapshot.distinctGaps().stream().map(snapshot.fabric()::json))
                .put("checks", List.of())
                .put("suspects", List.of());
    }

    private static Json span(Json json, TimeRange time) {
        return json.put("since", time.since()).put("until", time.until());
    }

    /** The report for the page with the map, which also marks the job's hosts. */
    Report page() {
        Finding hosts = new Finding(
                Severity.INFO,
                "The hosts asked about: " + job.hosts().job() + ". " + placement,
                "The paths were found " + job.paths().basis() + ".",
                job.hosts().adapters().keySet().stream()
                        .map(node -> new PortId(node.guid(), 0))
                        .toList());
        return new Report(
                snapshot().withNote("Looked at: " + lookedAt + "."),
                Stream.concat(
                                report.outcomes().stream().map(Explanation::withWarnings),
                                Stream.of(Outcome.notRun("job", "it only marks the hosts on the map")
                                        .withFindings(List.of(hosts), List.of())))
                        .toList());
    }

    /** The page counts no finding of severity info as a fault, but any suspect is one. */
    private static Outcome withWarnings(Outcome outcome) {
        return outcome.withFindings(
                outcome.findings().stream()
                        .map(suspect -> suspect.atLeast(Severity.WARNING))
                        .toList(),
                outcome.explained());
    }
}
