package org.ibscope.discovery.internal.scan;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.ibscope.discovery.Discovery;
import org.ibscope.discovery.PortProbe;
import org.ibscope.discovery.ScanListener;
import org.ibscope.fabric.Fabric;
import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadService;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Route;
import org.ibscope.mad.smp.LinearForwardingTable;
import org.ibscope.mad.smp.NodeInfo;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Runs scans with the probes that are registered at the time. */
@Component(service = {Discovery.class, Scanner.class})
public final class Scanner implements Discovery {
    private final List<PortProbe> probes = new CopyOnWriteArrayList<>();

    /** Null only without a framework. */
    @Reference
    private @Nullable MadService mad;

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    public void addProbe(PortProbe probe) {
        probes.add(probe);
    }

    public void removeProbe(PortProbe probe) {
        probes.remove(probe);
    }

    @Override
    public Fabric scan(MadSession session, boolean withProbes, Consumer<Supplier<String>> progress) {
        return scan(session, ScanPlan.whole(withProbes, progress));
    }

    @Override
    public Fabric scan(
            MadSession session, boolean withProbes, Consumer<Supplier<String>> progress, ScanListener scanListener) {
        return scan(session, ScanPlan.whole(withProbes, progress).with(scanListener));
    }

    @Override
    public Fabric scanFailFast(MadSession session, boolean withProbes) {
        return Scan.run(
                session, ScanPlan.whole(withProbes, status -> {}), withProbes ? List.copyOf(probes) : List.of(), true);
    }

    @Override
    public Fabric outline(MadSession session, Consumer<Supplier<String>> progress, ScanListener scanListener) {
        ScanPlan whole = ScanPlan.whole(false, progress).with(scanListener);
        // Which end of a cable an outline reads depends on which answer comes first.
        return scan(session, mad != null && mad.mustBeRepeatable() ? whole : whole.outline());
    }

    @Override
    public Fabric scanAround(MadSession session, Route route, int hops, boolean withProbes) {
        // An adapter does not forward, so the scan around one begins at the node before it.
        boolean deadEnd = route.hops() > 0
                && session.get(Address.of(route), NodeInfo.LAYOUT, 0).get(NodeInfo.NODE_TYPE) != NodeType.SWITCH.code();
        return scan(
                session,
                ScanPlan.whole(withProbes, status -> {})
                        .around(deadEnd ? route.parent() : route, route.hops() + Math.min(hops, Route.MAX_HOPS)));
    }

    @Override
    public Route routeTo(MadSession session, Lid lid) {
        return LinearForwardingTable.route(session, lid);
    }

    public Fabric scan(MadSession session, ScanPlan plan) {
        return Scan.run(session, plan, plan.probes() ? List.copyOf(probes) : List.of(), false);
    }
}
