package org.ibscope.report.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.pm.Counter;
import org.ibscope.subnet.recording.Recording;
import org.ibscope.util.Json;
import org.ibscope.util.TimeRange;

/**
 * A cable's own faults. What it suffered with its switch or its host does not count.
 *
 * @param errors those of the physical link, at both ends
 * @param ber its mean after FEC if that is over the limit, and else 0
 */
record BadCable(Cable cable, long drops, double downSeconds, double slowSeconds, long errors, double ber) {
    /** The others count congestion or a wrong setting. */
    private static final Set<Counter> LINK_ERRORS =
            Set.of(Counter.SYMBOL_ERRORS, Counter.RCV_ERRORS, Counter.LINK_RECOVERIES, Counter.LINK_INTEGRITY_ERRORS);

    /** All that had a fault, the worst first. */
    static List<BadCable> all(Recording recording, Timeline timeline, Availability availability, Signals signals) {
        Map<List<PortId>, List<Recording.Errors>> counts = new HashMap<>();
        for (Recording.Errors each :
                recording.errors(timeline.nodes.nodes().stream().map(Node::guid).toList())) {
            // A port that was cabled anew has one sum, which goes to the cable that it had at the first error.
            timeline.at(each.port()).stream()
                    .filter(cable ->
                            cable.up().secondsIn(new TimeRange(each.time().since(), TimeRange.NO_END)) > 0)
                    .findFirst()
                    .or(() -> timeline.latestAt(each.port()))
                    .ifPresent(cable -> counts.computeIfAbsent(cable.ends(), unused -> new ArrayList<>())
                            .add(each));
        }
        return timeline.cables.stream()
                .map(cable -> of(cable, counts.getOrDefault(cable.ends(), List.of()), timeline, availability, signals))
                .filter(each -> each.score() > 0)
                .sorted(Comparator.comparingDouble((BadCable each) -> -each.score())
                        .thenComparing(each -> each.cable.a()))
                .toList();
    }

    private static BadCable of(
            Cable cable, List<Recording.Errors> counts, Timeline timeline, Availability availability, Signals signals) {
        List<Cable.Break> own = cable.breaks().stream()
                .filter(each -> !each.isSilent()
                        && cable.ends().stream().noneMatch(end -> availability.wentDownWhole(end, each, timeline)))
                .toList();
        // The counter also has the drops that were too short for a scan. Both ends count each drop.
        long counted = counts.stream()
                .filter(each -> each.counter() == Counter.LINK_DOWNED)
                .mapToLong(each -> each.increase()
                        - cable.breaks().stream()
                                .filter(shared -> !own.contains(shared) && touches(shared.time(), each.time()))
                                .count())
                .max()
                .orElse(0);
        return new BadCable(
                cable,
                Math.max(
                        own.stream()
                                .filter(each ->
                                        timeline.range.contains(each.time().since()))
                                .count(),
                        counted),
                own.stream().mapToDouble(each -> each.down().seconds()).sum(),
                cable.slow().seconds(),
                counts.stream()
                        .filter(each -> LINK_ERRORS.contains(each.counter()))
                        .mapToLong(Recording.Errors::increase)
                        .sum(),
                cable.ends().stream()
                        .filter(end -> timeline.latestAt(end).equals(Optional.of(cable)))
                        .mapToDouble(end -> signals.highBer.getOrDefault(end, 0.0))
                        .max()
                        .orElse(0));
    }

    private static boolean touches(TimeRange outage, TimeRange counted) {
        return !outage.since().isAfter(counted.until().plus(Timeline.AT_ONCE))
                && !outage.until().isBefore(counted.since().minus(Timeline.AT_ONCE));
    }

    /** Each kind of fault counts by its order of magnitude. A drop ends jobs, so it weighs most. */
    private double score() {
        return 3 * Math.log1p((double) drops)
                + Math.log1p((double) errors)
                + Math.log1p((downSeconds + slowSeconds) / 3600)
                + Math.log1p(ber / 1e-13);
    }

    Json json(Timeline timeline, Serials serials) {
        return timeline.json(cable.ends())
                .put("serials", serials.of(cable))
                .put("drops", drops)
                .put("downSeconds", Math.round(downSeconds))
                .put("slowSeconds", Math.round(slowSeconds))
                .put("errors", errors)
                .put("ber", ber == 0 ? null : ber);
    }
}
