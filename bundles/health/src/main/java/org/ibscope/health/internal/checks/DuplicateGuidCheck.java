package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Gap;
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

/** Reports the node GUIDs that the scan met twice and confirmed, and port GUIDs that two nodes share. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.MISROUTING)
public final class DuplicateGuidCheck implements Check {
    @Override
    public String id() {
        return "duplicate-guid";
    }

    @Override
    public int priority() {
        return 2;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return ManagersView.hides(snapshot);
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return Coverage.ofNodes("node", snapshot.fabric().nodes(), node -> Evidence.JUDGED);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        Stream<Finding> nodes = snapshot.gaps().stream()
                .filter(gap -> gap.cause() == Gap.Cause.DUPLICATE_GUID)
                .map(gap -> new Finding(Severity.ERROR, fabric.describe(gap), gap.advice(), gap.ports()));
        Stream<Finding> ports = fabric.nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .collect(Collectors.groupingBy(Port::guid, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .filter(owners ->
                        owners.getValue().stream().map(Port::node).distinct().count() > 1)
                .map(owners -> new Finding(
                        Severity.ERROR,
                        Text.some(owners.getValue()) + ": all have the port GUID " + owners.getKey(),
                        "The subnet manager can serve only one of them. Give the others GUIDs of their own.",
                        owners.getValue().stream().map(Port::id).toList()));
        return Stream.concat(nodes, ports).toList();
    }
}
