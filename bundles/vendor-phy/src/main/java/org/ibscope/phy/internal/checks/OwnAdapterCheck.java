package org.ibscope.phy.internal.checks;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Collector;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.phy.internal.read.CableCollector;
import org.ibscope.phy.internal.read.DeviceCollector;
import org.osgi.service.component.annotations.Component;

/** The bit error rates, the module and the PCIe link of one of this host's adapters, for node-check. */
@Component
public final class OwnAdapterCheck implements AdapterCheck {
    private static List<Check> checks() {
        return List.of(new BerCheck(), new OpticsCheck(), new PcieCheck(), new TemperatureCheck());
    }

    @Override
    public Set<String> ids() {
        return checks().stream().map(Check::id).collect(Collectors.toSet());
    }

    @Override
    public List<Threshold> thresholds() {
        return checks().stream().flatMap(check -> check.thresholds().stream()).toList();
    }

    @Override
    public Result check(Snapshot adapter, Collector.Context context) {
        Snapshot read = new DeviceCollector().collect(new CableCollector().collect(adapter, context), context);
        return new Result(
                checks().stream()
                        .filter(check -> check.reasonToSkip(read).isEmpty())
                        .collect(Collectors.toMap(Check::id, check -> check.run(read))),
                read.gaps());
    }
}
