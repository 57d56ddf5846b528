package org.ibscope.health.internal.checks;

import java.util.List;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Evidence;
import org.ibscope.mad.NodeType;

/** What the checks that judge PortInfo have to go by. */
final class PortInfos {
    static final Evidence UNREAD = Evidence.missing("its PortInfo was not read", "Scan again.");

    private PortInfos() {}

    /** False for a topology file. */
    static boolean areIn(Fabric fabric) {
        return fabric.nodes().stream().flatMap(node -> node.ports().stream()).anyMatch(port -> port.info() != null);
    }

    static Evidence atBothEnds(Link cable) {
        return cable.a().info() == null || cable.b().info() == null ? UNREAD : Evidence.JUDGED;
    }

    /** The ports that are to have a LID: a switch's port 0, and another node's if it has a link. */
    static List<Port> addressed(Fabric fabric) {
        Planes planes = Planes.of(fabric);
        return fabric.nodes().stream()
                // A switch's router has no LID until it is put to use.
                .filter(node -> !(node.isBuiltIn() && node.type() == NodeType.ROUTER))
                .flatMap(node -> node.endPorts().stream())
                .filter(port -> !planes.isLaterPlane(port) && (port.number() == 0 || port.peer() != null))
                .toList();
    }
}
