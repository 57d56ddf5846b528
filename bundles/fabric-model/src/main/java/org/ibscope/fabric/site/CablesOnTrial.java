package org.ibscope.fabric.site;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;

/**
 * Repaired cables whose counters still hold the errors of the old cable. Their trial judges what was counted since the
 * repair, so it speaks for the checks that would judge the totals.
 *
 * @param checks the ids of those checks, by each port and plane of the cables
 */
public record CablesOnTrial(Map<PortId, Set<String>> checks) {
    public static CablesOnTrial of(Snapshot snapshot) {
        return snapshot.get(CablesOnTrial.class).orElse(new CablesOnTrial(Map.of()));
    }

    /** A check's coverage in which these cables are exempt. */
    public Coverage exemptFrom(String check, Coverage coverage) {
        if (checks.values().stream().noneMatch(ids -> ids.contains(check))) {
            return coverage;
        }
        List<PortId> onTrial = Stream.concat(
                        coverage.judged().stream(),
                        coverage.unproven().stream().flatMap(part -> part.subjects().stream()))
                .filter(port -> speakFor(check, port))
                .toList();
        Coverage rest = coverage.within(port -> !onTrial.contains(port));
        Coverage.Part exempt = new Coverage.Part(
                Evidence.exempt("its trial judges it, by what was counted since the repair"), onTrial);
        return onTrial.isEmpty()
                ? coverage
                : new Coverage(
                        rest.unit(),
                        rest.judged(),
                        Stream.concat(rest.exempt().stream(), Stream.of(exempt)).toList(),
                        rest.unproven(),
                        coverage.unread());
    }

    private boolean speakFor(String check, PortId port) {
        return checks.getOrDefault(port, Set.of()).contains(check);
    }

    /** Whether a finding is about nothing but these cables. */
    public boolean speakFor(String check, Finding finding) {
        return !finding.ports().isEmpty() && finding.ports().stream().allMatch(port -> speakFor(check, port));
    }
}
