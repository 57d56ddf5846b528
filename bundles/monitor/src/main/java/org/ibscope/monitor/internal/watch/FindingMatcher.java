package org.ibscope.monitor.internal.watch;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Finding;
import org.ibscope.health.Report;

/** Tells which of a sweep's findings are the ones that are tracked already. A finding about many ports stays itself while some come and go. */
final class FindingMatcher {
    private FindingMatcher() {}

    /** Each tracked finding is matched at most once: first to one at the very same ports, then to one that shares any. */
    static Map<Report.Entry, TrackedFinding> match(List<Report.Entry> entries, List<TrackedFinding> tracked) {
        Map<Report.Entry, TrackedFinding> matches = new HashMap<>();
        Set<TrackedFinding> taken = new HashSet<>();
        List<Function<Finding, Stream<?>>> ways = List.of(
                finding -> Stream.of(finding.ports().isEmpty() ? finding.message() : Set.copyOf(finding.ports())),
                FindingMatcher::places);
        for (Function<Finding, Stream<?>> way : ways) {
            Map<List<?>, List<TrackedFinding>> index = new HashMap<>();
            tracked.stream()
                    .filter(each -> !taken.contains(each))
                    .forEach(each -> keys(each.check, each.finding, way)
                            .forEach(key -> index.computeIfAbsent(key, unused -> new ArrayList<>())
                                    .add(each)));
            entries.stream()
                    .filter(entry -> !index.isEmpty() && !matches.containsKey(entry))
                    .forEach(entry -> keys(entry.check(), entry.finding(), way)
                            .flatMap(key -> index.getOrDefault(key, List.of()).stream())
                            .filter(each -> !taken.contains(each))
                            .min(Comparator.comparing((TrackedFinding each) -> each.opened == 0)
                                    .thenComparingLong(each -> each.firstSeen))
                            .ifPresent(each -> {
                                taken.add(each);
                                matches.put(entry, each);
                            }));
        }
        return matches;
    }

    /** Two findings that share one of these are about the same thing. */
    static Stream<List<?>> keys(String check, Finding finding) {
        return keys(check, finding, FindingMatcher::places);
    }

    private static Stream<?> places(Finding finding) {
        return finding.ports().isEmpty() ? Stream.of(finding.advice()) : finding.ports().stream();
    }

    private static Stream<List<?>> keys(String check, Finding finding, Function<Finding, Stream<?>> way) {
        return way.apply(finding).map(place -> List.of(check, finding.subject(), place));
    }
}
