package org.ibscope.health.internal;

import java.util.Comparator;
import java.util.List;
import org.ibscope.command.IbCommand;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeType;
import org.ibscope.util.Json;
import org.jspecify.annotations.Nullable;

/** What the checks made of a snapshot. */
record Report(Snapshot snapshot, List<Outcome> outcomes) {
    /**
     * One check's part.
     *
     * @param skipped why it did not judge, or null if it did
     */
    record Outcome(String id, @Nullable String skipped, List<Finding> findings) {
        boolean failed() {
            return findings.stream().anyMatch(finding -> finding.severity() != Severity.INFO);
        }

        String status() {
            return skipped != null ? "skipped" : failed() ? "failed" : "passed";
        }
    }

    /** A finding with the check that made it. */
    record Entry(String check, Finding finding) {}

    /** Worst first, and otherwise in an order that does not change from run to run. */
    List<Entry> entries() {
        return outcomes.stream()
                .flatMap(outcome -> outcome.findings.stream().map(finding -> new Entry(outcome.id, finding)))
                .sorted(Comparator.comparing((Entry entry) -> entry.finding.severity())
                        .reversed()
                        .thenComparing(entry -> entry.finding.message())
                        .thenComparing(Entry::check))
                .toList();
    }

    int exitStatus() {
        if (!snapshot.complete()) {
            return IbCommand.INCOMPLETE;
        }
        return outcomes.stream().anyMatch(Outcome::failed) ? IbCommand.FINDINGS : IbCommand.CLEAN;
    }

    Json json() {
        Fabric fabric = snapshot.fabric();
        return Json.report()
                .put("complete", snapshot.complete())
                .put(
                        "fabric",
                        Json.object()
                                .put("switches", fabric.nodes(NodeType.SWITCH).size())
                                .put("cas", fabric.nodes(NodeType.CA).size())
                                .put("routers", fabric.nodes(NodeType.ROUTER).size())
                                .put("cables", fabric.links().size()))
                .put(
                        "checks",
                        outcomes.stream()
                                .map(outcome -> Json.object()
                                        .put("id", outcome.id)
                                        .put("status", outcome.status())
                                        .put("reason", outcome.skipped)))
                .put("findings", entries().stream().map(entry -> entry.finding.json(entry.check, fabric)));
    }
}
