package org.ibscope.adaptive.internal.port;

import java.util.Optional;
import org.ibscope.adaptive.internal.Capabilities;
import org.ibscope.discovery.PortProbe;
import org.ibscope.fabric.SpecialPort;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.NodeInfo;
import org.osgi.service.component.annotations.Component;

/** Asks whether an adapter is an aggregation node. The models that sit in hosts are none, so they cost nothing. */
@Component
public final class SpecialPortProbe implements PortProbe {
    @Override
    public Layout<?> layout() {
        return SpecialPort.LAYOUT;
    }

    @Override
    public boolean appliesTo(Data<NodeInfo> node, LinkSettings port) {
        return Capabilities.isNvidia(node)
                && NodeType.of(node.get(NodeInfo.NODE_TYPE)).equals(Optional.of(NodeType.CA))
                && node.get(NodeInfo.DEVICE_ID) != 0
                && !ExtendedPortInfo.isHostAdapter(node);
    }
}
