package org.ibscope.nodecheck.internal;

import java.util.stream.IntStream;
import org.ibscope.fabric.Fabric;
import org.ibscope.fabric.FabricBuilder;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.AdapterCheck;
import org.ibscope.mad.Address;
import org.ibscope.mad.Guid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.Route;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeDescription;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mad.smp.PKeyTable;
import org.ibscope.mad.smp.PortInfo;
import org.ibscope.mad.transport.LocalPort;

/** Reads the two ends of a port's cable by directed routes, which need no subnet manager and go no further than the leaf. */
final class CableEnds {
    private static final int DEFAULT_PARTITION_FULL = 0xffff, DEFAULT_PARTITION_LIMITED = 0x7fff;

    private final MadSession session;
    private final LocalPort local;
    private final FabricBuilder fabric = new FabricBuilder();
    private final FabricBuilder.NodeBuilder adapter;
    private final PortId own;

    /** @throws MadException if the adapter does not answer */
    CableEnds(MadSession session, LocalPort local) {
        this.session = session;
        this.local = local;
        Address self = Address.of(Route.LOCAL);
        Data<NodeInfo> info = session.get(self, NodeInfo.LAYOUT, 0);
        own = new PortId(new Guid(info.get(NodeInfo.GUID)), local.number());
        adapter = node(self, info);
        adapter.port(local.number()).info(session.get(self, PortInfo.LAYOUT, local.number()));
        fabric.origin(own);
    }

    /** The adapter alone, if it is called before {@link #cable}. */
    Fabric adapter() {
        return fabric.build();
    }

    /** @throws MadException if the other end does not answer */
    AdapterCheck.OwnCable cable() {
        Address address = Address.of(Route.LOCAL.then(local.number()));
        Data<NodeInfo> info = session.get(address, NodeInfo.LAYOUT, 0);
        PortId far = new PortId(new Guid(info.get(NodeInfo.GUID)), info.getInt(NodeInfo.LOCAL_PORT));
        // A cable may join the two ports of one adapter.
        FabricBuilder.NodeBuilder node = far.node().equals(own.node()) ? adapter : node(address, info);
        node.port(far.port())
                .guid(new Guid(info.get(NodeInfo.PORT_GUID)))
                .info(session.get(address, PortInfo.LAYOUT, far.port()));
        if (info.get(NodeInfo.NODE_TYPE) == NodeType.SWITCH.code()) {
            node.port(0).info(session.get(address, PortInfo.LAYOUT, 0));
        }
        return new AdapterCheck.OwnCable(fabric.connect(own, far).build(), sharesPartition(address));
    }

    private FabricBuilder.NodeBuilder node(Address address, Data<NodeInfo> info) {
        return fabric.node(info)
                .description(session.get(address, NodeDescription.LAYOUT, 0).text(NodeDescription.TEXT));
    }

    /** To try it out would cost timeouts in each prolog, and the switch would report each packet to the subnet manager. */
    private boolean sharesPartition(Address far) {
        if (answersItself(local)) {
            return true;
        }
        if (!local.pKeys().contains(DEFAULT_PARTITION_LIMITED)) {
            return false;
        }
        Data<PKeyTable> table = session.get(far, PKeyTable.LAYOUT, 0);
        return IntStream.range(0, PKeyTable.KEYS.length())
                .anyMatch(index -> table.get(PKeyTable.KEYS, index) == DEFAULT_PARTITION_FULL);
    }

    /** A limited member of the default partition gets no answer from a limited member, which it is itself. */
    static boolean answersItself(LocalPort port) {
        return port.pKeys().isEmpty() || port.pKeys().contains(DEFAULT_PARTITION_FULL);
    }
}
