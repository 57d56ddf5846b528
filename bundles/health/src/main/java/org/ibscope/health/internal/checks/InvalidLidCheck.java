package org.ibscope.health.internal.checks;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ibscope.discovery.collect.ManagersView;
import org.ibscope.fabric.Fabric;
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

/** Finds ports that have a link but no address. All hosts share one finding, and all switches, since they share the subnet manager that failed them. */
@Component
@Finds(kind = Finds.Kind.CONFIGURATION, harm = Finds.Harm.LINK_DOWN)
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
        return ManagersView.hides(snapshot).or(() -> SkipReasons.lids(snapshot));
    }

    @Override
    public Coverage coverage(Snapshot snapshot) {
        Fabric fabric = snapshot.fabric();
        return Coverage.ofPorts(PortInfos.addressed(fabric), port -> {
            if (port.lid().isUnicast() || needsLid(port, fabric)) {
                return Evidence.JUDGED;
            }
            return links(port).allMatch(link -> link.info() != null)
                    ? Evidence.exempt("its link is not Active")
                    : PortInfos.UNREAD;
        });
    }

    @Override
    public List<Finding> run(Snapshot snapshot) {
        return PortInfos.addressed(snapshot.fabric()).stream()
                .filter(port -> !port.lid().isUnicast() && needsLid(port, snapshot.fabric()))
                .collect(Collectors.groupingBy(
                        port -> port.node().isSwitch()
                                ? "switch"
                                : port.node().isBuiltIn() ? "aggregation node" : "host port",
                        TreeMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .map(kind -> finding(kind.getKey(), kind.getValue()))
                .toList();
    }

    private static Finding finding(String kind, List<Port> ports) {
        String lids = Text.some(ports.stream().map(Port::lid).distinct().toList());
        return new Finding(
                Severity.ERROR,
                Text.count(ports.size(), kind) + " with a link but no valid LID (" + lids + "): " + Text.some(ports),
                "Nothing can be sent to these ports. See the subnet manager's log for why it gave them no LID. On a host, also check that the driver is loaded.",
                ports.stream().map(Port::id).toList());
    }

    /** A link that is not Active yet belongs to link-state, and a port that was not read to unreachable. */
    private static boolean needsLid(Port port, Fabric fabric) {
        return port.info() == null
                ? links(port).findAny().isPresent() && fabric.complete()
                : links(port).anyMatch(Port::isActive);
    }

    private static Stream<Port> links(Port port) {
        return (port.number() == 0 ? port.node().ports() : List.of(port))
                .stream().filter(each -> each.peer() != null);
    }
}
