package org.ibscope.monitor.internal.watch;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.watch.CableHistory;
import org.ibscope.health.Outcome;
import org.ibscope.mad.Guid;

/** What each check could not see in one sweep. What could not be read is unknown, and not fixed. */
final class SweepCoverage {
    private final Fabric fabric;
    private final boolean isComplete;
    private final List<Gap> sweepGaps;

    /** The ends of the cables that are out of sight, and not seen to be down. */
    private final Set<PortId> hidden = new HashSet<>();

    /** The nodes that are out of sight, unless all their cables are seen to be down. */
    private final Set<Guid> hiddenNodes = new HashSet<>();

    /** Those of them that only links which are down lead to. */
    private final Set<Guid> cutOff = new HashSet<>();

    private final Map<String, Set<PortId>> unread = new HashMap<>();

    SweepCoverage(Snapshot snapshot, CableHistory cables, List<Gap> sweepGaps) {
        this.fabric = snapshot.fabric();
        isComplete = snapshot.complete();
        this.sweepGaps = sweepGaps;
        cables.absent().stream()
                .filter(cable -> !cable.isDownIn(fabric))
                .flatMap(cable -> cable.ends().stream())
                .forEach(end -> {
                    hidden.add(end.id());
                    if (fabric.node(end.id().node()) == null) {
                        hiddenNodes.add(end.id().node());
                    }
                });
        if (!hiddenNodes.isEmpty() && !CurrentScan.isCutOff(fabric)) {
            findCutOff(cables);
        }
    }

    private void findCutOff(CableHistory cables) {
        cutOff.addAll(hiddenNodes);
        List<List<Guid>> mayBeUp = cables.absent().stream()
                .filter(cable -> !cable.isDownIn(fabric))
                .map(cable -> List.of(cable.a().id().node(), cable.b().id().node()))
                .toList();
        for (int before = -1; before != cutOff.size(); ) {
            before = cutOff.size();
            mayBeUp.stream().filter(ends -> !cutOff.containsAll(ends)).forEach(ends -> ends.forEach(cutOff::remove));
        }
    }

    /** Whether some of a finding's nodes are behind links that are down, and none is out of sight for another cause. */
    boolean isCutOff(Finding finding) {
        List<Guid> unseen = finding.ports().stream()
                .map(PortId::node)
                .filter(hiddenNodes::contains)
                .toList();
        return !unseen.isEmpty() && cutOff.containsAll(unseen);
    }

    boolean isComplete() {
        return isComplete;
    }

    /** Whether a finding is that of a gap in this sweep's own reading. */
    boolean isOnlyAboutUnread(Finding finding) {
        return sweepGaps.stream().anyMatch(gap -> gap.ports().equals(finding.ports()));
    }

    boolean isUnknown(Outcome outcome, Finding finding) {
        Coverage coverage = outcome.coverage();
        if (finding.ports().isEmpty()) {
            return !coverage.isWhole();
        }
        Set<PortId> gaps = unread.computeIfAbsent(
                outcome.id(),
                unused -> Stream.concat(
                                coverage.unread().stream().flatMap(gap -> gap.ports().stream()),
                                coverage.unproven().stream().flatMap(part -> part.subjects().stream()))
                        .collect(Collectors.toSet()));
        return gaps.contains(Coverage.NOWHERE)
                || finding.ports().stream()
                        .anyMatch(port -> hidden.contains(port)
                                || hiddenNodes.contains(port.node())
                                || gaps.contains(port)
                                || gaps.contains(new PortId(port.node(), 0)));
    }
}
