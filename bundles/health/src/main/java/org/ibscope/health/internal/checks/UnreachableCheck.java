package org.ibscope.health.internal.checks;

import java.util.List;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.osgi.service.component.annotations.Component;

/** Reports whatever the scan or a collector could not read. */
@Component
public final class UnreachableCheck implements Check {
    @Override
    public String id() {
        return "unreachable";
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return snapshot.gaps().stream()
                .map(gap -> new Finding(Severity.ERROR, snapshot.fabric().describe(gap), gap.advice(), gap.ports()))
                .toList();
    }
}
