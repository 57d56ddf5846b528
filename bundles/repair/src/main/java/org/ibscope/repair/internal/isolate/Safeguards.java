package org.ibscope.repair.internal.isolate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.IsolatedCables;
import org.ibscope.fabric.shape.LikePorts;
import org.ibscope.repair.internal.impact.Impact;
import org.ibscope.repair.internal.impact.UplinkLoss;
import org.ibscope.util.Text;

/** The reasons not to isolate a cable. */
final class Safeguards {
    private Safeguards() {}

    static List<String> dangers(Impact impact, SwitchPort end) {
        List<String> dangers = new ArrayList<>();
        if (!impact.cutOff().switches().isEmpty()) {
            dangers.add(
                    "it would cut off " + Text.some(List.copyOf(impact.cutOff().switches())));
        }
        if (impact.cutsOffManager()) {
            dangers.add("it would cut off the subnet manager");
        }
        if (impact.cutsOffOrigin() || end.crossesCable()) {
            dangers.add("this host could no longer reach the port to enable it again");
        }
        impact.uplinks().stream()
                .filter(UplinkLoss::leavesUnderHalf)
                .forEach(loss -> dangers.add("it would leave " + loss.node() + " with "
                        + loss.after().count() + " of " + loss.full() + " uplinks, which is under half"));
        return dangers;
    }

    /** What is unread and may matter. A silent host on another cable does not, nor does the far end of an isolated cable. */
    static List<String> unknowns(Impact impact, Snapshot snapshot, Port port) {
        Planes planes = Planes.of(snapshot.fabric());
        LikePorts like = new LikePorts(impact.fabric(), impact.tiers());
        IsolatedCables isolated = IsolatedCables.of(snapshot);
        Predicate<PortId> isHarmless = id -> {
            Port at = impact.fabric().port(planes.whole(id));
            return at != null
                    && !at.equals(port)
                    && (isolated.has(id, snapshot.fabric())
                            || (at.node().isSwitch()
                                    && like.farTier(
                                                    at.node(),
                                                    at.number(),
                                                    each -> each.hasLink() && each.peer() == null)
                                            .isEmpty()));
        };
        return snapshot.gaps().stream()
                .filter(gap -> gap.cause() != Gap.Cause.SILENT_NEIGHBOR
                        || gap.ports().isEmpty()
                        || !gap.ports().stream().allMatch(isHarmless))
                .map(snapshot.fabric()::describe)
                .toList();
    }
}
