package org.ibscope.health.internal.checks;

import java.util.List;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.shape.SilentSwitches;
import org.osgi.service.component.annotations.Component;

/** Reports whatever the scan or a collector could not read, unless another check has its cause. */
@Component
public final class UnreachableCheck implements Check {
    public static final String ID = "unreachable";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public int priority() {
        return 3;
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return SilentSwitches.describe(
                snapshot.fabric(),
                snapshot.gaps().stream()
                        .filter(gap -> gap.cause() == Gap.Cause.UNREAD || gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                        .toList());
    }
}
