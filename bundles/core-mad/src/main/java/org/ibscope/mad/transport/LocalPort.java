package org.ibscope.mad.transport;

import java.util.List;
import org.ibscope.mad.Gid;
import org.ibscope.mad.Lid;
import org.ibscope.mad.LinkRate;
import org.jspecify.annotations.Nullable;

/**
 * A port of this host, as its driver sees it. The states and the capability mask are PortInfo's.
 *
 * @param gbps the rate as the driver rounds it down: 2 stands for 2.5
 * @param pKeys the partition table
 * @param rate null if the driver does not tell the width and the speed
 */
public record LocalPort(
        String device,
        int number,
        String linkLayer,
        int state,
        int physicalState,
        int gbps,
        boolean fdr10,
        Lid lid,
        int lmc,
        Lid smLid,
        int smServiceLevel,
        int capabilityMask,
        Gid gid,
        List<Integer> pKeys,
        @Nullable LinkRate rate) {
    public LocalPort {
        pKeys = List.copyOf(pKeys);
    }

    /** A driver that names no link layer is reported as "IB". */
    public boolean isInfiniBand() {
        return linkLayer.equals("InfiniBand") || linkLayer.equals("IB");
    }

    /** "mlx5_0 port 1". */
    public String name() {
        return device + " port " + number;
    }
}
