package org.ibscope.routing.internal.check;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.routing.internal.analysis.Routing;
import org.osgi.service.component.annotations.Component;

/** Finds missing routes, forwarding loops, routes into dead ports and broken multicast trees. */
@Component
@Finds(kind = Finds.Kind.ROUTING, harm = Finds.Harm.MISROUTING)
public final class RoutingCheck implements Check {
    public static final String ID = "routing";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public Set<String> needs() {
        return RoutingCollector.needs();
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return RoutingCollector.lack(snapshot, routing -> routing.findings().isEmpty());
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return snapshot.get(Routing.class).orElseThrow().findings();
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return snapshot.get(Routing.class).orElseThrow().routeCoverage();
    }
}
