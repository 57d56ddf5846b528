package org.ibscope.discovery.internal.ids;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Planes;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.mad.Guid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.NodeType;

/** LIDs and GUIDs that are zero or used twice, in ibidsverify's words. */
public final class IdFaults {
    /** A fault, at port 0 if it is a switch's. */
    public record Fault(PortId port, String message) {}

    private final Fabric fabric;
    private final List<Fault> faults = new ArrayList<>();
    private final Map<Lid, Port> lids = new HashMap<>();
    private final Map<Guid, Port> portGuids = new HashMap<>();

    private IdFaults(Fabric fabric) {
        this.fabric = fabric;
    }

    public static List<Fault> of(Fabric fabric) {
        IdFaults search = new IdFaults(fabric);
        search.visit(NodeType.SWITCH, "switch");
        search.visit(NodeType.CA, "ca");
        search.visit(NodeType.ROUTER, "router");
        return List.copyOf(search.faults);
    }

    private void visit(NodeType type, String kind) {
        for (Node node : fabric.nodes(type)) {
            List<Port> ports = node.isSwitch()
                    ? Stream.ofNullable(node.port(0)).toList()
                    : node.ports().stream().filter(port -> port.peer() != null).toList();
            for (Port port : ports) {
                // An adapter's planes have one LID and one GUID.
                if (Planes.of(fabric).isLaterPlane(port)) {
                    continue;
                }
                // A port whose PortInfo went unread has no known LID, which is not LID 0.
                if (port.info() != null) {
                    checkLid(port, kind);
                }
                if (port.guid().value() == 0 || (node.guid().value() == 0 && port.equals(ports.get(0)))) {
                    add(port, kind + " GUID 0x0 found with LID " + port.lid());
                }
                if (port.guid().value() != 0) {
                    checkGuid(port);
                }
            }
        }
    }

    private void checkLid(Port port, String kind) {
        Port earlier = lids.putIfAbsent(port.lid(), port);
        if (port.lid().value() == 0) {
            add(port, "LID 0 found for " + kind + " NodeGUID " + hex(port.node().guid()));
        } else if (earlier != null) {
            add(
                    port,
                    "LID " + port.lid() + " already defined for NodeGUID "
                            + hex(earlier.node().guid()));
        }
    }

    private void checkGuid(Port port) {
        Port earlier = portGuids.putIfAbsent(port.guid(), port);
        if (earlier != null) {
            add(port, "PortGUID " + hex(port.guid()) + " already defined for LID " + earlier.lid());
        } else if (!port.guid().equals(port.node().guid()) && fabric.node(port.guid()) != null) {
            add(port, "PortGUID " + hex(port.guid()) + " is an invalid duplicate of a NodeGUID");
        }
    }

    private void add(Port port, String message) {
        faults.add(new Fault(port.id(), message));
    }

    private static String hex(Guid guid) {
        return "0x" + Long.toHexString(guid.value());
    }
}
