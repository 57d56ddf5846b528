package org.ibscope.certify.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.util.Json;
import org.ibscope.util.Text;

/**
 * How a burn-in stands, or what it came to.
 *
 * @param fabric its name, and where the readings came from
 * @param until the time of the latest reading
 * @param firmware a line for each model and release
 * @param measured the cables' results, as if the window had ended with that reading
 * @param others what is about no cable
 */
record Certificate(
        String fabric,
        String release,
        Criteria criteria,
        Duration window,
        Instant since,
        Instant until,
        List<String> firmware,
        List<CableResult> measured,
        List<Reason> others) {
    private static final Reason CUT_SHORT = Reason.doubt("", "the burn-in was interrupted", "Go on with --resume.");

    /** Ports are not read at the same moment in each reading. */
    private static final Duration MARGIN = Duration.ofSeconds(10);

    boolean isFinished() {
        return !until.isBefore(since.plus(window));
    }

    /** The worst first. None passes before the window has ended. */
    List<CableResult> cables() {
        return measured.stream()
                .map(result -> isFinished() || isFromEarlier(result) ? result : result.with(List.of(CUT_SHORT)))
                .sorted(Comparator.comparing(CableResult::verdict))
                .toList();
    }

    boolean isFromEarlier(CableResult result) {
        return result.since().isBefore(since) && result.verdict() == Verdict.PASS;
    }

    Verdict verdict() {
        Verdict cables = cables().stream().findFirst().map(CableResult::verdict).orElse(Verdict.UNPROVEN);
        return Collections.min(List.of(cables, Verdict.of(others.stream())));
    }

    /** "257 cables: 253 pass, 4 fail, 0 unproven". */
    String counts() {
        long faults = others.stream()
                .filter(reason -> reason.verdict() == Verdict.FAIL)
                .count();
        Map<Verdict, Long> counts =
                cables().stream().collect(Collectors.groupingBy(CableResult::verdict, Collectors.counting()));
        return Text.count(measured.size(), "cable")
                + Stream.of(Verdict.PASS, Verdict.FAIL, Verdict.UNPROVEN)
                        .map(verdict -> String.format(Locale.ROOT, "%,d %s", counts.getOrDefault(verdict, 0L), verdict))
                        .collect(Collectors.joining(
                                ", ", ": ", faults == 0 ? "" : "; " + Text.count(faults, "other fault")));
    }

    /** How much longer than so far the window must be, for the cables that have not failed. */
    Duration needs() {
        return measured.stream()
                .filter(result -> result.verdict() != Verdict.FAIL)
                .map(CableResult::needs)
                .reduce(Duration.ZERO, Times::longest);
    }

    /** What a reader must know besides the verdicts. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        Duration elapsed = Duration.between(since, until);
        if (!isFinished()) {
            notes.add("Interrupted after " + Times.text(elapsed) + " of " + Times.text(window)
                    + ". To go on, add --resume.");
        } else if (!needs().isZero()) {
            notes.add("The window was too short. To lengthen it, add --resume --window "
                    + Times.seconds(elapsed.plus(needs()).plus(MARGIN)) + ".");
        }
        List<Cable> idle = measured.stream()
                .filter(CableResult::isIdle)
                .map(CableResult::cable)
                .toList();
        if (!idle.isEmpty()) {
            notes.add(Text.count(idle.size(), "cable") + " carried no traffic"
                    + (idle.size()
                                    == measured.stream()
                                            .filter(result -> result.cable().isFound())
                                            .count()
                            ? ""
                            : ": " + Text.some(idle))
                    + ". An idle link still shows its bit errors, but not those that come with load and heat.");
        }
        long earlier = measured.stream().filter(this::isFromEarlier).count();
        if (earlier > 0) {
            notes.add(Text.count(earlier, "cable") + " passed an earlier window, and showed no fault in this one.");
        }
        measured.stream()
                .flatMap(result -> result.remarks().stream())
                .collect(Collectors.groupingBy(Reason::toString, TreeMap::new, Collectors.counting()))
                .forEach((remark, count) -> notes.add(Text.count(count, "cable") + ": " + remark));
        if (!criteria.hasPlan()) {
            notes.add("There was no plan, so a cable that is missing or in the wrong port may have gone unseen.");
        }
        return notes;
    }

    Json json() {
        return Json.report()
                .put("verdict", verdict())
                .put("finished", isFinished())
                .put("fabric", fabric)
                .put("release", release)
                .put("since", since)
                .put("until", until)
                .put("criteria", criteria.json().put("windowSeconds", window.toMillis() / 1e3))
                .put("firmware", firmware)
                .put("notes", notes())
                .put("cables", cables().stream().map(CableResult::json))
                .put("others", others.stream().map(Reason::json));
    }
}
