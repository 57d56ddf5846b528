package org.ibscope.health.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Wording;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;

/** Makes one finding of a cause and of what other checks found at the same ports because of it. */
final class ExplainedFindings {
    private ExplainedFindings() {}

    static List<Outcome> merge(List<Outcome> outcomes, Fabric fabric) {
        if (outcomes.stream().flatMap(outcome -> outcome.findings().stream()).noneMatch(ExplainedFindings::isCause)) {
            return outcomes;
        }
        Map<PortId, List<Report.Entry>> byFirstPort = outcomes.stream()
                .flatMap(outcome -> outcome.findings().stream().map(finding -> new Report.Entry(outcome.id(), finding)))
                .filter(entry -> !entry.finding().ports().isEmpty())
                .collect(Collectors.groupingBy(entry -> entry.finding().ports().get(0)));
        Set<Report.Entry> absorbed = new HashSet<>();
        Map<Report.Entry, Finding> merged = new HashMap<>();
        for (Outcome outcome : outcomes) {
            for (Finding cause : outcome.findings()) {
                Report.Entry own = new Report.Entry(outcome.id(), cause);
                if (isCause(cause)) {
                    Finding whole = cause;
                    Set<PortId> ports = Set.copyOf(cause.ports());
                    for (PortId port : cause.ports()) {
                        for (Report.Entry other : byFirstPort.getOrDefault(port, List.of())) {
                            if (!other.check().equals(outcome.id())
                                    && cause.explains().contains(other.check())
                                    && ports.containsAll(other.finding().ports())
                                    // Two findings that explain each other must not both go.
                                    && !(absorbed.contains(own) && merged.containsKey(other))
                                    && absorbed.add(other)) {
                                whole = join(whole, other.check(), merged.getOrDefault(other, other.finding()), fabric);
                            }
                        }
                    }
                    merged.put(own, whole);
                }
            }
        }
        return outcomes.stream()
                .map(outcome -> outcome.withFindings(
                        outcome.findings().stream()
                                .map(finding -> new Report.Entry(outcome.id(), finding))
                                .filter(entry -> !absorbed.contains(entry))
                                .map(entry -> merged.getOrDefault(entry, entry.finding()))
                                .toList(),
                        Stream.concat(
                                        outcome.explained().stream(),
                                        outcome.findings().stream()
                                                .filter(finding ->
                                                        absorbed.contains(new Report.Entry(outcome.id(), finding))))
                                .toList()))
                .toList();
    }

    private static boolean isCause(Finding finding) {
        return finding.severity() != Severity.INFO && !finding.explains().isEmpty();
    }

    /** Keeps what a check's first effect says, but for the cable's name and the sentences that the cause has too. */
    private static Finding join(Finding cause, String check, Finding effect, Fabric fabric) {
        Wording said = effect.wording()
                .at(Optional.ofNullable(fabric.port(effect.ports().get(0)))
                        .map(Link::of)
                        .map(Link::toString)
                        .orElse(""));
        String known = cause.message().toLowerCase(Locale.ROOT);
        String news = Stream.concat(Stream.of(said.headline()), said.evidence().values().stream())
                .filter(sentence -> !known.contains(sentence.toLowerCase(Locale.ROOT)))
                .collect(Collectors.joining(". "));
        return effect.severity() == Severity.INFO || news.isEmpty()
                ? cause.atLeast(effect.severity())
                : cause.atLeast(effect.severity()).withEvidence(check, "This explains " + check + ": " + news);
    }
}
