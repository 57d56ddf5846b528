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
    /** The default partition's P_Key, as a full member has it and as a limited one does. */
    private static final int FULL_DEFAULT = 0xffff, LIMITED_DEFAULT = 0x7fff;

    public LocalPort {
        pKeys = List.copyOf(pKeys);
    }

    /** A driver that names no link layer is reported as "IB". */
    public boolean isInfiniBand() {
        return linkLayer.equals("InfiniBand") || linkLayer.equals("IB");
    }

    /** Where {@link #pKeys} has the default partition: the full member's entry if it has both, and 0 if neither. */
    public int defaultPKeyIndex() {
        return Math.max(0, pKeys.indexOf(isLimitedMember() ? LIMITED_DEFAULT : FULL_DEFAULT));
    }

    /**
     * Whether it is only a limited member of the default partition. Then only full members, such as the subnet
     * manager's port, answer its general MADs. SMPs are not affected.
     */
    public boolean isLimitedMember() {
        return pKeys.contains(LIMITED_DEFAULT) && !pKeys.contains(FULL_DEFAULT);
    }

    /** "mlx5_0 port 1". */
    public String name() {
        return device + " port " + number;
    }
}
