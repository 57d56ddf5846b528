package org.ibscope.discovery.internal.scan;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.discovery.ScanListener;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.jspecify.annotations.Nullable;

/**
 * What to scan.
 *
 * @param start the route to the first node
 * @param maxHops the longest route to follow. Beyond it one more cable is followed, because iblinkinfo does so and its
 *     output shows it
 * @param bothEndsFor how many switches have all their ports read. On later ones, a port whose peer has been read
 *     gets that one's rate, and no PortInfo
 * @param probes whether to run the registered probes
 * @param progress is offered the scan's status after each answer
 * @param arrivals is told of each node that the scan comes to, new or known
 */
public record ScanPlan(
        Route start,
        int maxHops,
        int bothEndsFor,
        boolean probes,
        Consumer<Supplier<String>> progress,
        Consumer<Arrival> arrivals,
        ScanListener scanListener) {
    /** A NodeInfo answer. The port's PortInfo and the description are there only if they had been read before. */
    public record Arrival(
            Route route,
            Data<NodeInfo> node,
            boolean isNew,
            @Nullable Data<PortInfo> port,
            String description) {}

    public static ScanPlan whole(boolean probes, Consumer<Supplier<String>> progress) {
        return new ScanPlan(
                Route.LOCAL,
                Route.MAX_HOPS,
                Integer.MAX_VALUE,
                probes,
                progress,
                arrival -> {},
                (sighting, batch) -> {});
    }

    public ScanPlan around(Route route, int longest) {
        return new ScanPlan(
                route, Math.min(longest, Route.MAX_HOPS), bothEndsFor, probes, progress, arrivals, scanListener);
    }

    /** The second end helps to tell two switches with one GUID apart, so it is read while that costs next to no time. */
    public ScanPlan outline() {
        return oneEndAfter(64);
    }

    ScanPlan oneEndAfter(int switches) {
        return new ScanPlan(start, maxHops, switches, probes, progress, arrivals, scanListener);
    }

    public ScanPlan telling(Consumer<Arrival> listener) {
        return new ScanPlan(start, maxHops, bothEndsFor, probes, progress, listener, scanListener);
    }

    ScanPlan with(ScanListener other) {
        return new ScanPlan(start, maxHops, bothEndsFor, probes, progress, arrivals, other);
    }
}
