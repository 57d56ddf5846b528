package org.ibscope.health.internal.checks;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;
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
        Fabric fabric = snapshot.fabric();
        List<Gap> silent = snapshot.gaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.SILENT_NEIGHBOR)
                .toList();
        List<Finding> findings = new ArrayList<>();
        Set<PortId> merged = new HashSet<>();
        SilentSwitches switches = new SilentSwitches(fabric);
        for (List<Port> ports : switches.among(silent.stream()
                .flatMap(gap -> gap.ports().stream())
                .map(fabric::port)
                .filter(Objects::nonNull)
                .toList())) {
            List<PortId> ids = ports.stream().map(Port::id).toList();
            merged.addAll(ids);
            int count = switches.count(ports);
            findings.add(new Finding(
                    Severity.ERROR,
                    (count == 1
                            ? "A switch does not answer: %s to it are up, from %s. Whatever is behind it alone is unread too"
                                    .formatted(Text.count(ports.size(), "link"), Text.some(ports))
                            : "About %s switches do not answer: %s to them are up, from %s. Whatever is behind them alone is unread too"
                                    .formatted(count, Text.count(ports.size(), "link"), Text.some(ports))),
                    "Follow one of these cables to the switch, and reset it; if they lead to several, each has hung. If the subnet uses an M_Key, give it with -y: a wrong key looks the same.",
                    ids));
        }
        snapshot.gaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.UNREAD
                        || (gap.cause() == Gap.Cause.SILENT_NEIGHBOR && !merged.containsAll(gap.ports())))
                .forEach(gap ->
                        findings.add(new Finding(Severity.ERROR, fabric.describe(gap), gap.advice(), gap.ports())));
        return findings;
    }
}
