package org.ibscope.health.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Status;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;

/** The end of the text report: what each check came to. Checks that have the same to say share a line. */
final class OutcomeLines {
    private OutcomeLines() {}

    static List<String> of(Report report) {
        Fabric fabric = report.snapshot().fabric();
        List<String> lines = new ArrayList<>();
        for (Status status : Status.values()) {
            List<Outcome> outcomes = report.outcomes().stream()
                    .filter(outcome -> outcome.status() == status)
                    .toList();
            group(
                            outcomes,
                            outcome -> Stream.of(
                                    status == Status.FAILED
                                            ? ""
                                            : outcome.reason(fabric).orElse("")))
                    .forEach((reason, ids) ->
                            lines.add("%-8s %s%s".formatted(status, ids, reason.isEmpty() ? "" : ": " + reason)));
            // A finding's repair must not be taken for all that its check needs, nor a pass for one of every subject.
            if (status == Status.FAILED || status == Status.PASSED) {
                group(outcomes, outcome -> {
                            Coverage coverage = outcome.coverage();
                            return (status == Status.FAILED ? coverage.unproven() : coverage.exempt())
                                    .stream().map(part -> coverage.describe(part, fabric));
                        })
                        .forEach((part, ids) -> lines.add("%-8s not judged by %s: %s".formatted("", ids, part)));
            }
        }
        return lines;
    }

    /** The checks' ids by what they have to say. */
    private static Map<String, String> group(List<Outcome> outcomes, Function<Outcome, Stream<String>> texts) {
        return outcomes.stream()
                .flatMap(outcome -> texts.apply(outcome).map(text -> Map.entry(text, outcome.id())))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        LinkedHashMap::new,
                        Collectors.mapping(Map.Entry::getValue, Collectors.joining(", "))));
    }
}
