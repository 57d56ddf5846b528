package org.ibscope.mellanox.internal;

import org.ibscope.discovery.PortProbe;
import org.ibscope.mad.LinkSettings;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.smp.MlnxExtPortInfo;
import org.ibscope.mad.smp.NodeInfo;
import org.osgi.service.component.annotations.Component;

/** Tells FDR10 from QDR. It asks only the devices that infiniband-diags asks, since others may not take it well. */
@Component
public final class Fdr10Probe implements PortProbe {
    @Override
    public Layout<?> layout() {
        return MlnxExtPortInfo.LAYOUT;
    }

    @Override
    public boolean appliesTo(Data<NodeInfo> node, LinkSettings port) {
        return port.active().speed() == LinkSpeed.QDR && MlnxExtPortInfo.isKnownTo(node);
    }
}
