package org.ibscope.health.internal.checks;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.fabric.LidOwners;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds ports whose ranges of LIDs overlap. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.MISROUTING)
public final class DuplicateLidCheck implements Check {
    @Override
    public String id() {
        return "duplicate-lid";
    }

    @Override
    public int priority() {
        return 2;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return ManagersView.hides(snapshot).or(() -> SkipReasons.lids(snapshot));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return Coverage.ofPorts(
                PortInfos.addressed(snapshot.fabric()),
                port -> port.lid().isUnicast() ? Evidence.JUDGED : Evidence.exempt("it has no LID"));
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Map<List<Port>, Integer> lowest = new LinkedHashMap<>();
        new LidOwners(snapshot.fabric()).shared().forEach((lid, ports) -> lowest.putIfAbsent(ports, lid));
        return lowest.entrySet().stream()
                .map(shared -> new Finding(
                        Severity.ERROR,
                        Text.some(shared.getKey()) + ": each has LID " + shared.getValue()
                                + ", so packets reach only one of them",
                        "Make sure that only one subnet manager is master, and have it sweep. If that does not fix it, restart it with -r to assign new LIDs.",
                        shared.getKey().stream().map(Port::id).toList()))
                .toList();
    }
}
