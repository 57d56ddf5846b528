package org.ibscope.phy.internal.checks;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.PortLabels;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.phy.internal.read.Cables;
import org.osgi.service.component.annotations.Component;

/** Finds cables with too many bit errors, and those that are about to have them. */
@Component(service = Check.class)
@Finds(
        kind = Finds.Kind.CABLE,
        harm = Finds.Harm.ERRORS,
        causes = {Finds.Harm.ERRORS, Finds.Harm.SLOW_LINK})
public final class BerCheck extends CableCheck {

    @Override
    public String id() {
        return "ber";
    }

    @Override
    public int priority() {
        return 1;
    }

    @Override
    public List<Threshold> thresholds() {
        return Stream.concat(BerJudge.THRESHOLDS.stream(), Stream.of(FecTail.SHARE))
                .toList();
    }

    @Override
    boolean judgesDownPorts() {
        return false;
    }

    @Override
    Judge judge(Snapshot snapshot, Cables cables, PortLabels labels) {
        return new BerJudge(snapshot, cables, labels);
    }
}
