package org.ibscope.jobs.internal.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.ibscope.command.IbCommand;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.past.Recording;
import org.ibscope.fabric.shape.HostList;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.jobs.internal.JobPaths;
import org.ibscope.routing.HostPaths;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/**
 * What explain found.
 *
 * @param snapshot its gaps are what could not be looked at
 * @param lookedAt in words
 */
record Explanation(
        JobPaths job, TimeRange time, Snapshot snapshot, List<Suspect> suspects, Placement placement, String lookedAt) {
    static Explanation of(
            JobPaths job, Recording recording, Snapshot snapshot, Supplier<HostPaths> everyones, String lookedAt) {
        Placement placement = Placement.of(job, recording);
        List<Clue> clues = new ArrayList<>(new FaultClues(job, recording).all());
        clues.addAll(new CongestionClues(job, recording, everyones).all());
        placement.clue(job, recording.range()).ifPresent(clues::add);
        return new Explanation(job, recording.range(), job.narrow(snapshot), Suspect.rank(clues), placement, lookedAt);
    }

    int exitStatus() {
        return !snapshot.complete() ? IbCommand.INCOMPLETE : suspects.isEmpty() ? IbCommand.CLEAN : IbCommand.FINDINGS;
    }

    Json json() {
        PortLabels labels = PortLabels.of(snapshot);
        return head(job.hosts().job(), time, snapshot)
                .put(
                        "paths",
                        Json.object()
                                .put("basis", job.paths().followsTables() ? "tables" : "shortest")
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
                .put("unread", snapshot.gaps().stream().map(snapshot.fabric()::json))
                .put("suspects", List.of());
    }

    private static Json span(Json json, TimeRange time) {
        return json.put("since", time.since()).put("until", time.until());
    }

    /** As a report for the page with the map: each suspect is a finding, and so are the job's hosts. */
    Report report() {
        List<Finding> findings = new ArrayList<>();
        for (Suspect suspect : suspects) {
            findings.add(new Finding(
                    findings.isEmpty() ? Severity.ERROR : Severity.WARNING,
                    (findings.size() + 1) + ". " + suspect.first().message() + ". It touched "
                            + HostList.compress(suspect.hosts()),
                    suspect.first().advice(),
                    suspect.first().ports()));
        }
        Finding hosts = new Finding(
                Severity.INFO,
                "The hosts asked about: " + job.hosts().job() + ". " + placement,
                "The paths were found " + job.paths().basis() + ".",
                job.hosts().adapters().keySet().stream()
                        .map(node -> new PortId(node.guid(), 0))
                        .toList());
        return new Report(
                snapshot,
                List.of(
                        Outcome.of("suspect", Coverage.ofSubnet(Evidence.JUDGED), findings),
                        Outcome.of("job", Coverage.ofSubnet(Evidence.JUDGED), List.of(hosts))));
    }
}
