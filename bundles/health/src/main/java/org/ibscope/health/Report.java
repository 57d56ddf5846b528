package org.ibscope.health;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.command.IbCommand;
import org.ibscope.discovery.JobScope;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Status;
import org.ibscope.health.internal.LocalPorts;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/** What the checks made of a snapshot. */
public record Report(Snapshot snapshot, List<Outcome> outcomes) {
    /** A finding with the check that made it. */
    public record Entry(String check, Finding finding) {}

    /** What a report about some hosts covers. */
    private record OnPaths(int cables, List<Guid> adapters) {}

    /** Worst first: by severity, then in the order of the outcomes, then as each check ranks its own. */
    public List<Entry> entries() {
        return entries(Outcome::findings);
    }

    private List<Entry> entries(Function<Outcome, List<Finding>> which) {
        return outcomes.stream()
                .flatMap(outcome -> which.apply(outcome).stream().map(finding -> new Entry(outcome.id(), finding)))
                .sorted(Comparator.comparing((Entry entry) -> entry.finding.severity())
                        .reversed())
                .toList();
    }

    /** Only what concerns some hosts. The checks have seen the whole fabric, since they compare each part with its peers. */
    public Report within(JobScope scope) {
        Snapshot narrow = scope.withOwnGaps(snapshot);
        List<Finding> absent = scope.absentHosts();
        return new Report(
                narrow.withNote(scope.describe())
                        .with(
                                OnPaths.class,
                                new OnPaths(
                                        scope.cableCount(),
                                        List.copyOf(scope.adapters().keySet()))),
                Stream.concat(
                                absent.isEmpty()
                                        ? Stream.empty()
                                        : Stream.of(Outcome.of(
                                                JobScope.ABSENT_HOST, Coverage.ofSubnet(Evidence.JUDGED), absent)),
                                outcomes.stream()
                                        .map(outcome -> outcome.within(scope, narrow.gaps()))
                                        .map(outcome -> onceForEachHost(outcome, scope)))
                        .toList());
    }

    /** The adapters of the hosts that it is about. Empty for a report on the whole fabric. */
    public List<Guid> namedAdapters() {
        return snapshot.get(OnPaths.class).map(OnPaths::adapters).orElse(List.of());
    }

    private static Outcome onceForEachHost(Outcome outcome, JobScope scope) {
        return outcome.withFindings(
                outcome.findings().stream()
                        .filter(finding -> !scope.isAboutAbsentHosts(finding))
                        .toList(),
                Stream.concat(
                                outcome.explained().stream(),
                                outcome.findings().stream().filter(scope::isAboutAbsentHosts))
                        .toList());
    }

    public long count(Severity severity) {
        return outcomes.stream()
                .flatMap(outcome -> outcome.findings().stream())
                .filter(finding -> finding.severity() == severity)
                .count();
    }

    /** "1 error and 3 warnings in 10 switches, 96 CAs, 192 cables, seen from mlx5_0 port 1". */
    public String verdict() {
        Fabric fabric = Planes.of(snapshot.fabric()).merged();
        return summary()
                + snapshot.get(OnPaths.class).map(Report::onPaths).orElseGet(() -> " in " + fabric.census())
                + snapshot.get(LocalPorts.class)
                        .<Object>map(LocalPorts::used)
                        .or(() -> Optional.ofNullable(fabric.origin()))
                        .map(port -> ", seen from " + port)
                        .orElse("");
    }

    /** "1 error and 3 warnings". */
    String summary() {
        StringJoiner counts = new StringJoiner(" and ").setEmptyValue(nothingFound());
        Stream.of(Severity.ERROR, Severity.WARNING)
                .filter(severity -> count(severity) > 0)
                .forEach(severity -> counts.add(Text.count(count(severity), severity.toString())));
        return counts.toString();
    }

    @Nullable
    Json localPort() {
        return snapshot.get(LocalPorts.class).map(ports -> ports.used().json()).orElse(null);
    }

    private static String onPaths(OnPaths paths) {
        return paths.cables == 0
                ? " for these hosts, with no cable to judge"
                : " in " + Text.count(paths.cables, "cable") + " on these hosts' paths";
    }

    private String nothingFound() {
        long unproven = count(Status.UNPROVEN);
        if (!snapshot.complete()) {
            return "Nothing else found";
        }
        if (unproven > 0) {
            return "Nothing found, but " + Text.count(unproven, "check") + (unproven == 1 ? " is" : " are")
                    + " unproven,";
        }
        return count(Status.PASSED) == 0 ? "Nothing was checked" : "No faults found";
    }

    public long count(Status status) {
        return outcomes.stream().filter(outcome -> outcome.status() == status).count();
    }

    /** A fault is certain, so it outranks a check that is unproven. */
    public int exitStatus() {
        if (!snapshot.complete()) {
            return IbCommand.INCOMPLETE;
        }
        if (count(Status.FAILED) > 0) {
            return IbCommand.FINDINGS;
        }
        return count(Status.UNPROVEN) > 0 || count(Status.PASSED) == 0 ? IbCommand.INCOMPLETE : IbCommand.CLEAN;
    }

    /** As {@code check --json} has it, but for {@code subnets}. */
    public Json json() {
        Fabric fabric = snapshot.fabric();
        Fabric whole = Planes.of(fabric).merged();
        PortLabels labels = PortLabels.of(snapshot);
        return Json.report()
                .put("complete", snapshot.complete())
                .put(
                        "fabric",
                        Json.object()
                                .put("switches", whole.nodes(NodeType.SWITCH).size())
                                .put("cas", whole.nodes(NodeType.CA).size())
                                .put("routers", whole.nodes(NodeType.ROUTER).size())
                                .put("cables", whole.links().size()))
                .put("localPort", localPort())
                .put("notes", snapshot.notes())
                .put("checks", outcomes.stream().map(outcome -> outcome.json(fabric)))
                .put("findings", entries().stream().map(entry -> entry.finding.json(entry.check, labels)))
                .put(
                        "accepted",
                        entries(Outcome::accepted).stream().map(entry -> entry.finding.json(entry.check, labels)))
                .put("unread", snapshot.distinctGaps().stream().map(fabric::json));
    }
}
