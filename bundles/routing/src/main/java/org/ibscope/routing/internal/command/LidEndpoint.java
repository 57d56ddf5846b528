package org.ibscope.routing.internal.command;

import org.ibscope.fabric.Port;
import org.ibscope.mad.Guid;
import org.ibscope.mad.NodeNames;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.util.Json;

/** The port that owns a LID, with its node. */
record LidEndpoint(Data<NodeInfo> node, String name, Guid portGuid, int baseLid, int lmc) {
    static LidEndpoint of(Port port, NodeNames names) {
        return new LidEndpoint(
                port.node().info(),
                names.asciiName(port.node().guid(), port.node().description()),
                port.guid(),
                port.lid().value(),
                port.lmc());
    }

    static LidEndpoint of(
            Data<NodeInfo> node, Data<NodeDescription> description, Data<PortInfo> port, NodeNames names) {
        return new LidEndpoint(
                node,
                names.asciiName(new Guid(node.get(NodeInfo.GUID)), description.text(NodeDescription.TEXT)),
                new Guid(node.get(NodeInfo.PORT_GUID)),
                port.getInt(PortInfo.LID),
                port.getInt(PortInfo.LMC));
    }

    Guid guid() {
        return new Guid(node.get(NodeInfo.GUID));
    }

    boolean isSwitch() {
        return node.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code();
    }

    String type() {
        return NodeType.of(node.get(NodeInfo.NODE_TYPE)).map(NodeType::toString).orElse("???");
    }

    int portCount() {
        return node.getInt(NodeInfo.NUM_PORTS);
    }

    int lastLid() {
        return baseLid + (1 << lmc) - 1;
    }

    Json json() {
        return Json.object()
                .put("guid", guid())
                .put("type", type())
                .put("description", name)
                .put("portGuid", portGuid)
                .put("lid", baseLid)
                .put("lmc", lmc);
    }
}
