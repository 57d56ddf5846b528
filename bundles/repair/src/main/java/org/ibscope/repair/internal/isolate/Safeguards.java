package org.ibscope.repair.internal.isolate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.ibscope.discovery.JobHosts;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.graph.LikePorts;
import org.ibscope.fabric.site.IsolatedCables;
import org.ibscope.repair.internal.impact.Impact;
import org.ibscope.repair.internal.impact.ImpactReport;
import org.ibscope.repair.internal.impact.UplinkLoss;
import org.ibscope.util.Text;
import org.jspecify.annotations.Nullable;

/**
 * The reasons not to isolate a cable.
 *
 * @param dangers what is known to be harmful
 * @param unknowns what could not be found out, and may matter
 */
record Safeguards(List<String> dangers, List<String> unknowns) {
    /**
     * Works them out.
     *
     * @param port the end that is to be disabled
     * @param crossesCable whether the only way to that port is through its own cable
     * @param lastFarEnd the name of what the cable led to, if it is down now; or null
     */
    static Safeguards of(
            ImpactReport report, Snapshot snapshot, Port port, boolean crossesCable, @Nullable String lastFarEnd) {
        Impact impact = report.impact();
        List<String> dangers = dangers(impact, crossesCable);
        List<String> unknowns = new ArrayList<>(unread(report, snapshot, port));
        // A link that flaps comes back, unless it is disabled.
        Stream.concat(
                        impact.cutOff().ports().stream()
                                .map(Port::node)
                                .filter(HostName::isHost)
                                .map(Node::description),
                        Stream.ofNullable(lastFarEnd))
                .distinct()
                .forEach(adapter -> {
                    List<JobHosts> jobs = report.running().on(adapter);
                    if (!jobs.isEmpty()) {
                        dangers.add("it would cut off " + adapter + ", which is used by " + Text.some(jobs)
                                + ". Drain the host, and wait until it is idle");
                    } else {
                        report.running()
                                .doubtAbout(adapter, impact.fabric())
                                .ifPresent(why -> unknowns.add("a job may be using " + adapter + " (" + why + ")"));
                    }
                });
        return new Safeguards(dangers, unknowns);
    }

    boolean allow() {
        return dangers.isEmpty() && unknowns.isEmpty();
    }

    private static List<String> dangers(Impact impact, boolean crossesCable) {
        List<String> dangers = new ArrayList<>();
        if (!impact.cutOff().switches().isEmpty()) {
            dangers.add(
                    "it would cut off " + Text.some(List.copyOf(impact.cutOff().switches())));
        }
        impact.planesLost()
                .forEach(chip -> dangers.add("it would take the last uplink of the plane " + chip.description()));
        if (impact.cutsOffManager()) {
            dangers.add("it would cut off the subnet manager");
        }
        if (impact.cutsOffOrigin() || crossesCable) {
            dangers.add("this host could no longer reach the port to enable it again");
        }
        impact.uplinks().stream()
                .filter(UplinkLoss::leavesUnderHalf)
                .forEach(loss -> dangers.add("it would leave " + loss.node() + " with "
                        + loss.after().count() + " of " + loss.full() + " uplinks, which is under half"));
        return dangers;
    }

    /** What is unread and may matter. A silent host on another cable does not, nor does the far end of an isolated cable. */
    private static List<String> unread(ImpactReport report, Snapshot snapshot, Port port) {
        Impact impact = report.impact();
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
        return report.unread().stream()
                .filter(gap -> gap.cause() != Gap.Cause.SILENT_NEIGHBOR
                        || gap.ports().isEmpty()
                        || !gap.ports().stream().allMatch(isHarmless))
                .map(snapshot.fabric()::describe)
                .toList();
    }
}
