package org.ibscope.mirror.internal;

import org.ibscope.mad.Address;
import org.ibscope.mad.Lid;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.NodeType;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.smp.NodeInfo;
import org.ibscope.mirror.MirrorPorts;
import org.ibscope.mirror.MirrorSwitch;
import org.ibscope.mirror.Mirroring;
import org.ibscope.util.IbException;
import org.osgi.service.component.annotations.Component;

@Component(service = Mirroring.class)
public final class SwitchFinder implements Mirroring {
    @Override
    public MirrorSwitch of(MadSession session, Lid theSwitch) {
        Data<NodeInfo> node = session.get(Address.of(theSwitch), NodeInfo.LAYOUT, 0);
        if (node.get(NodeInfo.NODE_TYPE) != NodeType.SWITCH.code()) {
            throw new IbException("LID " + theSwitch + " is not a switch");
        }
        Firmware.ofSwitch(session, theSwitch);
        return new MirrorPlanner(session, theSwitch, Math.min(node.getInt(NodeInfo.NUM_PORTS), MirrorPorts.MAX_PORT));
    }
}
