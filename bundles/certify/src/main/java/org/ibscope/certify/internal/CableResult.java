package org.ibscope.certify.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.util.Json;
import org.ibscope.util.JsonInput;
import org.jspecify.annotations.Nullable;

/**
 * What a window has shown of one cable so far.
 *
 * @param judgedBy the checks that had something to go by, or should have had
 * @param needs how much longer it must be measured
 * @param bytes what it carried both ways; null if that is not known
 */
record CableResult(
        Cable cable,
        List<Reason> reasons,
        Set<String> judgedBy,
        Duration needs,
        @Nullable Double bytes,
        Instant since,
        Instant until) {
    /** Management packets alone stay below this. */
    private static final double IDLE_BYTES_PER_SECOND = 1e6;

    Verdict verdict() {
        return Verdict.of(reasons.stream());
    }

    boolean isIdle() {
        return bytes != null
                && bytes
                        <= IDLE_BYTES_PER_SECOND
                                * Duration.between(since, until).toMillis()
                                / 1e3;
    }

    /** Those that decide its verdict. */
    List<Reason> deciding() {
        return reasons.stream()
                .filter(reason -> reason.verdict() == verdict() && verdict() != Verdict.PASS)
                .toList();
    }

    List<Reason> remarks() {
        return reasons.stream()
                .filter(reason -> reason.verdict() == Verdict.PASS)
                .toList();
    }

    CableResult withUnknownTraffic() {
        return new CableResult(cable, reasons, judgedBy, needs, null, since, until);
    }

    CableResult with(List<Reason> more) {
        return new CableResult(
                cable,
                Stream.concat(reasons.stream(), more.stream()).distinct().toList(),
                judgedBy,
                needs,
                bytes,
                since,
                until);
    }

    /**
     * The same with what the reading before it has shown. A fault stands, unless its check counts from the window's start, and has
     * judged all of those counts again.
     */
    CableResult after(CableResult earlier) {
        List<Reason> kept = new ArrayList<>();
        if (earlier.cable.isFound() && cable.isFound() && earlier.cable.isReplacedBy(cable)) {
            kept.add(Reason.spoiled("it was replaced or moved during the window"));
        }
        boolean isSpoiled = !kept.isEmpty()
                || Stream.concat(reasons.stream(), earlier.reasons.stream())
                        .anyMatch(reason -> reason.lasts() && reason.verdict() == Verdict.UNPROVEN);
        for (Reason old : earlier.reasons) {
            boolean isFault = old.verdict() == Verdict.FAIL;
            boolean isToldAgain = isFault && says(old.check(), Verdict.FAIL);
            boolean isJudgedAgain =
                    !isSpoiled && judgedBy.contains(old.check()) && !says(old.check(), Verdict.UNPROVEN);
            if (!isToldAgain && (old.lasts() || (isFault && !isJudgedAgain))) {
                kept.add(old);
            }
        }
        if (cable.isFound()) {
            earlier.judgedBy.stream()
                    .filter(check -> !judgedBy.contains(check))
                    .forEach(check -> kept.add(
                            Reason.doubt(check, "it was judged earlier in the window, and has no reading now", "")));
        }
        Set<String> judges = new TreeSet<>(judgedBy);
        judges.addAll(earlier.judgedBy);
        return new CableResult(cable, reasons, judges, needs, bytes, since, until).with(kept);
    }

    private boolean says(String check, Verdict verdict) {
        return reasons.stream()
                .anyMatch(
                        reason -> reason.verdict() == verdict && reason.check().equals(check));
    }

    Json json() {
        return cable.json()
                .put("verdict", verdict())
                .put(
                        "reasons",
                        reasons.stream()
                                .filter(reason -> reason.verdict() != Verdict.PASS)
                                .map(Reason::json))
                .put("remarks", remarks().stream().map(Reason::json))
                .put("judgedBy", judgedBy.stream().sorted())
                .put("secondsNeeded", Times.seconds(needs))
                .put("bytes", bytes)
                .put("carriedTraffic", bytes == null ? null : !isIdle())
                .put("since", since)
                .put("until", until);
    }

    static CableResult read(JsonInput saved) {
        return new CableResult(
                        Cable.read(saved),
                        Reason.read(saved.get("reasons")),
                        saved.get("judgedBy").items().map(JsonInput::text).collect(Collectors.toSet()),
                        Duration.ofSeconds(saved.get("secondsNeeded").number(Long.MAX_VALUE)),
                        saved.get("bytes").optional().map(JsonInput::decimal).orElse(null),
                        Times.instant(saved.get("since")),
                        Times.instant(saved.get("until")))
                .with(Reason.read(saved.get("remarks")));
    }
}
