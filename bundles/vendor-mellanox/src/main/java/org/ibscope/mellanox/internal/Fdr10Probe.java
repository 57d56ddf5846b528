package org.ibscope.mellanox.internal;

import java.util.Arrays;
import java.util.Set;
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
    private static final int BULL = 0x119f;

    /** First and last device ids: SwitchX to Quantum, ConnectX-3 to ConnectX-6, and BlueField. */
    private static final int[][] DEVICES = {
        {0xc738, 0xc73b},
        {0xc839, 0xc839},
        {0xcb20, 0xcb20},
        {0xcf08, 0xcf09},
        {0xd2f0, 0xd2f0},
        {0x1003, 0x101b},
        {0xa2d2, 0xa2d2}
    };

    /** The same chips under Bull's ids. */
    private static final Set<Integer> BULL_DEVICES = Set.of(
            0x1b02, 0x1b33, 0x1b40, 0x1b41, 0x1b50, 0x1b60, 0x1b61, 0x1b73, 0x1b83, 0x1b93, 0x1b94, 0x1ba0, 0x1bb4,
            0x1bb5, 0x1bc4, 0x1bc5, 0x1bc6, 0x1bd0, 0x1bd1, 0x1bd2, 0x1bd3, 0x1bd4, 0x1bd5, 0x1bf0);

    @Override
    public Layout<?> layout() {
        return MlnxExtPortInfo.LAYOUT;
    }

    @Override
    public boolean appliesTo(Data<NodeInfo> node, LinkSettings port) {
        int device = node.getInt(NodeInfo.DEVICE_ID);
        return port.active().speed() == LinkSpeed.QDR
                && (Arrays.stream(DEVICES).anyMatch(range -> device >= range[0] && device <= range[1])
                        || (node.get(NodeInfo.VENDOR_ID) == BULL && BULL_DEVICES.contains(device)));
    }
}
