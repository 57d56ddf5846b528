package org.ibscope.certify.internal;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.jspecify.annotations.Nullable;

/** Follows each cable from reading to reading. */
final class Results {
    private Results() {}

    /**
     * The results after one more reading.
     *
     * @param earlier those after the reading before it; null for a window's first
     * @param passed those that passed an earlier window, and are not tested again. Such a pass holds while the cable stays
     *     in its ports and shows no fault
     * @param isComplete whether the whole fabric was read, so that a cable which is not there has gone
     */
    static List<CableResult> next(
            List<CableResult> now, @Nullable List<CableResult> earlier, List<CableResult> passed, boolean isComplete) {
        Map<String, CableResult> before = byKey(earlier == null ? List.of() : earlier), old = byKey(passed);
        List<CableResult> results = new ArrayList<>();
        for (CableResult result : now) {
            String key = result.cable().key();
            CableResult last = before.remove(key), pass = old.get(key);
            CableResult whole = last != null
                    ? result.after(last)
                    : earlier == null
                            ? result
                            : result.with(List.of(Reason.spoiled("it was not seen when the window began")));
            boolean holds = pass != null
                    && result.cable().isFound()
                    && !pass.cable().isReplacedBy(result.cable())
                    && whole.verdict() != Verdict.FAIL;
            results.add(holds ? requireNonNull(pass) : whole);
        }
        for (CableResult gone : before.values()) {
            results.add(
                    gone.verdict() == Verdict.FAIL
                            ? gone
                            : gone.with(List.of(
                                    isComplete
                                            ? Reason.fault(
                                                    "its link went down, or it was taken out",
                                                    "Reseat both ends, and replace it if that happens again.")
                                            : Reason.spoiled("it was out of sight during the window"))));
        }
        return results;
    }

    /** Adds the cables of the last window whose ports are both empty now, so that taking a bad cable out is no pass. */
    static List<CableResult> withVanished(List<CableResult> now, List<CableResult> lastWindow) {
        Set<PortId> used =
                now.stream().flatMap(result -> result.cable().ports().stream()).collect(Collectors.toSet());
        List<Reason> why = List.of(Reason.fault("it was there in the last window, and has no link now", "Plug it in."));
        return Stream.concat(
                        now.stream(),
                        lastWindow.stream()
                                .filter(old -> old.cable().ports().stream().noneMatch(used::contains))
                                .map(old -> new CableResult(
                                        old.cable(), why, Set.of(), Duration.ZERO, null, old.since(), old.until())))
                .toList();
    }

    private static Map<String, CableResult> byKey(List<CableResult> results) {
        return results.stream()
                .collect(Collectors.toMap(
                        result -> result.cable().key(), result -> result, (one, other) -> one, LinkedHashMap::new));
    }
}
