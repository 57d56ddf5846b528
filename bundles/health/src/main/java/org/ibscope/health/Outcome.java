package org.ibscope.health;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.JobScope;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Status;
import org.ibscope.util.Json;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * One check's part of a report.
 *
 * @param notRun why the check did not run, or null if it did
 * @param isRequired whether the user asked for something that needs it
 * @param accepted the findings that the site has accepted, which are not among {@code findings}
 * @param explained those that have become part of another check's finding, which are not among them either
 */
public record Outcome(
        String id,
        CheckTraits traits,
        @Nullable String notRun,
        boolean isRequired,
        Coverage coverage,
        List<Finding> findings,
        List<Finding> accepted,
        List<Finding> explained) {

    public static Outcome of(String id, Coverage coverage, List<Finding> findings) {
        return new Outcome(id, CheckTraits.UNKNOWN, null, false, coverage, findings, List.of(), List.of());
    }

    public static Outcome notRun(String id, String reason) {
        return new Outcome(id, CheckTraits.UNKNOWN, reason, false, Coverage.NONE, List.of(), List.of(), List.of());
    }

    /** The same, which is unproven if nothing was judged. */
    public Outcome required() {
        return new Outcome(id, traits, notRun, true, coverage, findings, accepted, explained);
    }

    Outcome optional() {
        return new Outcome(id, traits, notRun, false, coverage, findings, accepted, explained);
    }

    public Outcome with(CheckTraits declared) {
        return new Outcome(id, declared, notRun, isRequired, coverage, findings, accepted, explained);
    }

    public Outcome with(Coverage other) {
        return new Outcome(id, traits, notRun, isRequired, other, findings, accepted, explained);
    }

    public Outcome withFindings(List<Finding> shown, List<Finding> inOthers) {
        return new Outcome(id, traits, notRun, isRequired, coverage, shown, accepted, inOthers);
    }

    public boolean failed() {
        return Stream.concat(findings.stream(), explained.stream()).anyMatch(Outcome::isFault);
    }

    private static boolean isFault(Finding finding) {
        return finding.severity() != Severity.INFO;
    }

    public Status status() {
        return Status.of(failed(), coverage, isRequired);
    }

    /** Why it has its status, where that is not plain from its findings. */
    public Optional<String> reason(Fabric fabric) {
        return switch (status()) {
            case PASSED -> Optional.empty();
            case FAILED ->
                Optional.of("part of another check's finding")
                        .filter(any -> findings.stream().noneMatch(Outcome::isFault));
            case UNPROVEN, SKIPPED -> Optional.of(whyNotJudged(fabric));
        };
    }

    private String whyNotJudged(Fabric fabric) {
        if (!coverage.unproven().isEmpty()) {
            return coverage.unproven().stream()
                    .map(part -> (coverage.describe(part, fabric) + ". " + part.advice()).strip())
                    .collect(Collectors.joining(" "));
        }
        if (!coverage.unread().isEmpty()) {
            Gap gap = coverage.unread().get(0);
            String why = fabric.gaps().contains(gap) ? "part of the fabric could not be read" : fabric.describe(gap);
            return notRun == null || notRun.equals(why) ? why : notRun + "; " + why;
        }
        if (notRun != null) {
            return notRun;
        }
        return coverage.exempt().isEmpty()
                ? "there are no " + Text.plural(coverage.unit()) + " to judge"
                : coverage.exempt().stream()
                        .map(part -> coverage.describe(part, fabric))
                        .collect(Collectors.joining("; "));
    }

    /** {@code onPaths} are the gaps that concern the hosts. */
    Outcome within(JobScope scope, List<Gap> onPaths) {
        Coverage narrow = coverage.within(scope::covers);
        return new Outcome(
                id,
                traits,
                notRun,
                isRequired,
                new Coverage(
                        narrow.unit(),
                        narrow.judged(),
                        narrow.exempt(),
                        narrow.unproven(),
                        coverage.unread().stream().filter(onPaths::contains).toList()),
                findings.stream().filter(scope::covers).toList(),
                accepted.stream().filter(scope::covers).toList(),
                explained.stream().filter(scope::covers).toList());
    }

    /** An entry of {@code checks}. */
    public Json json(Fabric fabric) {
        return Json.object()
                .put("id", id)
                .put("status", status())
                .put("reason", reason(fabric).orElse(null))
                .put("coverage", coverage.json(fabric));
    }
}
