package org.ibscope.phy.internal.checks;

import java.util.List;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.phy.internal.read.Cables;
import org.osgi.service.component.annotations.Component;

/** Finds modules that are beyond their own limits, lanes that are far dimmer than the others, and modules that keep a port down. */
@Component(service = Check.class)
@Finds(
        kind = Finds.Kind.CABLE,
        harm = Finds.Harm.WEAK_SIGNAL,
        causes = {Finds.Harm.ERRORS, Finds.Harm.SLOW_LINK})
public final class OpticsCheck extends CableCheck {
    @Override
    public String id() {
        return "optics";
    }

    @Override
    public int priority() {
        return 2;
    }

    @Override
    public List<Threshold> thresholds() {
        return List.of(OpticsJudge.SPREAD, OpticsJudge.LOSS);
    }

    @Override
    boolean judgesDownPorts() {
        return true;
    }

    @Override
    Judge judge(Snapshot snapshot, Cables cables, PortLabels labels) {
        return new OpticsJudge(snapshot, cables, labels);
    }
}
