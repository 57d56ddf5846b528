package org.ibscope.jobs.internal.explain;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.ibscope.command.Invocation;
import org.ibscope.fabric.AdaptiveRouting;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.OtherSubnets;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Health;
import org.ibscope.mad.NodeNames;
import org.ibscope.subnet.Subnet;
import org.ibscope.subnet.recording.History;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** Answers a question from what serve recorded. */
record PastExplanations(History history, Health health, Question question) {
    /** By the subnets that have these hosts. Empty if none has recorded that time. */
    Map<String, Explanation> of(List<Subnet> subnets, TimeRange range, Supplier<NodeNames> names) {
        Invocation call = question.call();
        Map<String, Recording> recordings = new LinkedHashMap<>();
        try {
            for (Subnet subnet : subnets) {
                history.open(subnet.folder(), range).ifPresent(recording -> recordings.put(subnet.name(), recording));
            }
            Map<String, Fabric> fabrics = new LinkedHashMap<>();
            recordings.forEach(
                    (name, recording) -> fabrics.put(name, recording.fabric().withNames(names.get())));
            fabrics.values().removeIf(fabric -> fabric.nodes().isEmpty());
            Map<String, Explanation> found = new LinkedHashMap<>();
            if (fabrics.keySet().stream()
                    .map(recordings::get)
                    .allMatch(each -> each.unrecorded().equals(List.of(each.range())))) {
                return found;
            }
            fabrics.forEach((name, fabric) -> {
                Snapshot snapshot = Snapshot.of(fabric)
                        .with(OtherSubnets.class, OtherSubnets.besides(fabric, List.copyOf(fabrics.values())));
                if (question.nodes().concerns(snapshot, null, call)) {
                    of(requireNonNull(recordings.get(name)), snapshot)
                            .ifPresent(explanation -> found.put(name, explanation));
                }
            });
            return found;
        } finally {
            recordings.values().forEach(Recording::close);
        }
    }

    private Optional<Explanation> of(Recording recording, Snapshot then) {
        Map<String, CheckTraits> checks = health.traits();
        Snapshot snapshot = recording
                .adaptiveRouting()
                .map(routing -> then.with(AdaptiveRouting.class, routing))
                .orElse(then)
                .withGaps(recording.unrecorded().stream()
                        .map(PastExplanations::gap)
                        .toList());
        return question.paths(snapshot, null)
                .map(job -> Explanation.of(
                        job,
                        recording,
                        RecordedCoverage.of(recording, snapshot, checks),
                        checks,
                        () -> question.jobs().everyones(snapshot.fabric()),
                        "the history's link changes, errors, waits and traffic, and the findings that serve had open",
                        question.evidenceIn(snapshot)));
    }

    static Gap gap(TimeRange time) {
        return gap(time, "ibscope serve writes the history while it runs, into the folder that IBSCOPE_STATE names.");
    }

    static Gap gap(TimeRange time, String advice) {
        return new Gap(List.of(), "the history does not cover " + ExplanationText.span(time), advice);
    }
}
