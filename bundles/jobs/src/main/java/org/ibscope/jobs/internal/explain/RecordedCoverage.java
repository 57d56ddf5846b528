package org.ibscope.jobs.internal.explain;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.CheckTraits;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.health.Outcome;
import org.ibscope.health.Report;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.TimeRange;

/** What serve could and could not judge in a past time, in the form that a check of the present has. */
final class RecordedCoverage {
    /** Stands for a check's id: the record of links, errors and traffic. */
    static final String HISTORY = "history";

    private RecordedCoverage() {}

    /** A report of the whole fabric, without findings. {@code snapshot} has the gaps of the times that were not recorded. */
    static Report of(Recording recording, Snapshot snapshot, Map<String, CheckTraits> checks) {
        Map<Gap, List<PortId>> unread = new LinkedHashMap<>();
        Map<String, Coverage.Builder> unproven = new TreeMap<>();
        for (Recording.BlindSpot spot : recording.blindSpots()) {
            String reason = spot.reason() + ", " + ExplanationText.span(spot.time());
            if (spot.check().isEmpty()) {
                unread.computeIfAbsent(new Gap(List.of(), reason, spot.advice()), unused -> new ArrayList<>())
                        .add(spot.port());
            } else {
                unproven.computeIfAbsent(spot.check(), unused -> new Coverage.Builder("place"))
                        .add(spot.port(), Evidence.missing(reason, spot.advice()));
            }
        }
        Snapshot whole = snapshot.withGaps(unread.entrySet().stream()
                .map(each -> new Gap(
                        each.getValue().contains(Coverage.NOWHERE) ? List.of() : each.getValue(),
                        each.getKey().problem(),
                        each.getKey().advice()))
                .toList());
        List<Outcome> outcomes = new ArrayList<>();
        outcomes.add(Outcome.of(
                HISTORY,
                Coverage.ofCables(snapshot.fabric(), cable -> Evidence.JUDGED).withUnread(whole.gaps()),
                List.of()));
        unproven.forEach((check, coverage) -> outcomes.add(
                Outcome.of(check, coverage.build(), List.of()).with(checks.getOrDefault(check, CheckTraits.UNKNOWN))));
        for (TimeRange pause : recording.pauses()) {
            whole = whole.withNote("serve was not recording " + ExplanationText.span(pause)
                    + ". Errors and short outages in that time are not known.");
        }
        return new Report(whole, outcomes);
    }
}
