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

/** Finds a cycle of buffers that can deadlock. */
@Component
@Finds(kind = Finds.Kind.ROUTING, harm = Finds.Harm.MISROUTING)
public final class CreditLoopCheck implements Check {
    public static final String ID = "credit-loop";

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
        return RoutingCollector.lack(
                snapshot, routing -> routing.creditLoops().cycle().isEmpty());
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return snapshot.get(Routing.class).orElseThrow().creditLoops().findings(snapshot.fabric());
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return snapshot.get(Routing.class).orElseThrow().creditLoopCoverage();
    }
}
