package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.Optional;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Check;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.util.Text;
import org.osgi.service.component.annotations.Component;

/** Finds ports that have a link but no address. They share one finding, since they share the subnet manager that failed them. */
@Component
public final class InvalidLidCheck implements Check {
    @Override
    public String id() {
        return "invalid-lid";
    }

    @Override
    public int priority() {
        return 1;
    }

    @Override
    public Optional<String> reasonToSkip(Snapshot snapshot) {
        return Lacks.lids(snapshot);
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        List<Port> ports = snapshot.fabric().nodes().stream()
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> !port.lid().isUnicast() && needsLid(port, snapshot.fabric()))
                .toList();
        if (ports.isEmpty()) {
            return List.of();
        }
        String lids = Text.some(ports.stream().map(Port::lid).distinct().toList());
        return List.of(new Finding(
                Severity.ERROR,
                Text.count(ports.size(), "port") + " with a link but no valid LID (" + lids + "): " + Text.some(ports),
                "Nothing can be sent to them. See that each host's driver is loaded, then see the subnet manager's log for why it has given them none.",
                ports.stream().map(Port::id).toList()));
    }

    /** A link that is not Active yet belongs to link-state, and a port that was not read to unreachable. */
    private static boolean needsLid(Port port, Fabric fabric) {
        List<Port> links = (port.number() == 0 ? port.node().ports() : List.of(port))
                .stream().filter(each -> each.peer() != null).toList();
        return port.info() == null
                ? !links.isEmpty() && fabric.complete()
                : links.stream().anyMatch(Port::isActive);
    }
}
