package org.ibscope.cabling.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;

/** Where a fabric may have cables that it does not show. */
public final class UnreadPorts {
    private final Fabric fabric;
    private final Set<PortId> ports;

    public UnreadPorts(Fabric fabric) {
        this.fabric = fabric;
        ports = fabric.gaps().stream().flatMap(gap -> gap.ports().stream()).collect(Collectors.toSet());
    }

    /** As in a file that was cut short. */
    public boolean isAnywhere() {
        return fabric.gaps().stream().anyMatch(gap -> gap.ports().isEmpty());
    }

    public boolean hides(PortId id) {
        Port port = fabric.port(id);
        if (port != null && (port.peer() != null || port.hasLink())) {
            return port.peer() == null;
        }
        if (fabric.complete()) {
            return false;
        }
        Node node = fabric.node(id.node());
        // An adapter's port is seen only through its own cable, so the switch's end decides.
        return ports.contains(id)
                || (node != null
                        && node.isSwitch()
                        && (port == null || port.info() == null)
                        && (ports.contains(new PortId(id.node(), 0)) || isAnywhere()));
    }

    /** Whether something may be there unseen, given the ports in sight that would lead to it. */
    public boolean hides(List<PortId> ways) {
        List<PortId> telling = ways.stream()
                .filter(id -> ports.contains(id)
                        || Optional.ofNullable(fabric.node(id.node()))
                                .filter(Node::isSwitch)
                                .isPresent())
                .toList();
        return telling.isEmpty() ? !fabric.complete() : telling.stream().anyMatch(this::hides);
    }
}
