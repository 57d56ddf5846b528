package com.example.ibscope;

import java.util.List;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Coverage;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Finds;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.mad.NodeType;
import org.osgi.service.component.annotations.Component;

/** A health check. It judges what the scan has read, and sends nothing itself. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.NONE)
public final class FactoryNameCheck implements Check {
    @Override
    public String id() {
        return "factory-name";
    }

    /** The scan has each adapter's name. What it could not read keeps the check from passing, with no code here. */
    @Override
    public Coverage coverage(Snapshot snapshot) {
        return Coverage.ofNodes("adapter", snapshot.fabric().nodes(NodeType.CA), node -> Evidence.JUDGED);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return snapshot.fabric().nodes(NodeType.CA).stream()
                .filter(node -> node.description().endsWith("Mellanox Technologies"))
                .map(node -> new Finding(
                        Severity.INFO,
                        node + " still has its factory name",
                        "Run rdma-ndd on that host.",
                        List.of(new PortId(node.guid(), 0))))
                .toList();
    }
}
