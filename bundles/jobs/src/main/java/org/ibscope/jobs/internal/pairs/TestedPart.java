package org.ibscope.jobs.internal.pairs;

import java.util.List;
import org.ibscope.fabric.Link;
import org.ibscope.fabric.Node;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.names.AdapterList;

/**
 * A thing that can make a pair slow. No pair can tell an adapter from its cable, so those are one part.
 *
 * @param ports a cable's two ends, a switch's port 0, or none for a host
 */
public record TestedPart(Kind kind, String name, List<PortId> ports) {
    /** The likeliest to fail comes first. */
    public enum Kind {
        HOST_CABLE,
        TRUNK,
        HOST,
        SWITCH
    }

    static TestedPart of(Link cable) {
        return new TestedPart(
                cable.b().node().isSwitch() ? Kind.TRUNK : Kind.HOST_CABLE,
                cable.toString(),
                List.of(cable.a().id(), cable.b().id()));
    }

    static TestedPart ofSwitch(Node node) {
        return new TestedPart(Kind.SWITCH, "the switch " + node.shortName(), List.of(new PortId(node.guid(), 0)));
    }

    static TestedPart ofHost(Port port) {
        return new TestedPart(Kind.HOST, "the host " + AdapterList.host(port), List.of());
    }

    @Override
    public String toString() {
        return name;
    }
}
