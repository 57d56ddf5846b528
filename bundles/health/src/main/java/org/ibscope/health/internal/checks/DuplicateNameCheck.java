package org.ibscope.health.internal.checks;

import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds descriptions that several nodes share. Those of nodes within a switch cannot be changed. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.NONE)
public final class DuplicateNameCheck implements Check {
    @Override
    public String id() {
        return "duplicate-name";
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        return Coverage.ofNodes("node", snapshot.fabric().nodes(), node -> Evidence.JUDGED);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return Planes.of(snapshot.fabric()).merged().nodes().stream()
                .filter(node -> !node.isBuiltIn())
                .collect(Collectors.groupingBy(Node::name, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(nodes -> nodes.size() > 1)
                .sorted(Comparator.comparingInt(nodes -> -nodes.size()))
                .map(nodes -> new Finding(
                        Severity.INFO,
                        Text.count(nodes.size(), "node") + " are named '"
                                + nodes.get(0).name() + "'",
                        "Reports cannot tell them apart by name. Run rdma-ndd on each host, or name the nodes in a map (--node-name-map).",
                        nodes.stream()
                                .map(node -> new PortId(node.guid(), 0))
                                .sorted()
                                .toList()))
                .toList();
    }
}
