package org.ibscope.cabling.plan;

import java.util.List;
import java.util.Set;
import org.ibscope.fabric.HostName;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;

/** One cause for which a fabric is not as planned. */
public sealed interface Difference {
    /** A plug that is in one port and belongs in another. */
    record Plug(Port now, PortId planned) {}

    /** A cable with one plug in the wrong port, or both. */
    record Moved(PlacedCable planned, Link now, List<Plug> plugs) implements Difference {}

    /** Two cables, each of which belongs in the other's port. */
    record Swapped(Port one, Port other) implements Difference {}

    /** A cable from the right port, {@code planned.a()}, to another device than the plan's, which is absent. */
    record Stranger(PlacedCable planned, Port at, Port found) implements Difference {}

    /** One cable, or all that went with some devices. */
    record Missing(List<PlacedCable> cables, List<PlannedDevice> absent) implements Difference {
        /** The switches among the absent, or else the adapters. Empty if only a cable is missing. */
        public List<PlannedDevice> causes() {
            List<PlannedDevice> switches = switches();
            return switches.isEmpty() ? absent : switches;
        }

        /** Those among the absent. */
        List<PlannedDevice> switches() {
            Set<Object> keys = AbsentDevices.switches(cables);
            return absent.stream().filter(device -> keys.contains(device.key())).toList();
        }
    }

    /** One cable, or all that came with some nodes. */
    record Extra(List<Link> cables, List<Node> nodes) implements Difference {
        /** The switches among the nodes, or else the adapters. */
        public List<Node> causes() {
            return nodes.stream().anyMatch(Node::isSwitch)
                    ? nodes.stream().filter(Node::isSwitch).toList()
                    : nodes;
        }
    }

    /** A node that has a device's name or place, but not its identity. */
    record Replaced(PlannedDevice device, Node node) implements Difference {
        /** Whether it may be any host's: the plan has only a name for the adapter, and the adapter has none. */
        boolean isUnproven() {
            return device.guid() == null && !node.isSwitch() && HostName.isNameless(node.description());
        }
    }
}
