package org.ibscope.mad.pm;

import org.ibscope.mad.gs.ClassPortInfo;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** What a performance agent says in its ClassPortInfo that it keeps. */
public enum PmCapability {
    /** PortSelect 255 sums all ports. */
    ALL_PORT_SELECT(false, 1 << 8),
    /** PortCountersExtended has the data and packet counters. Either of two bits says so. */
    EXTENDED_TRAFFIC(false, (1 << 9) | (1 << 10)),
    /** PortCountersExtended counts unicast and multicast apart. */
    EXTENDED_CASTS(false, 1 << 9),
    XMIT_WAIT(false, 1 << 12),
    RS_FEC(false, 1 << 14),
    QP1_DROPPED(false, 1 << 15),
    /** PortCountersExtended has the error counters too. */
    EXTENDED_ERRORS(true, 1 << 1);

    private final boolean secondMask;
    private final int bits;

    PmCapability(boolean secondMask, int bits) {
        this.secondMask = secondMask;
        this.bits = bits;
    }

    public boolean in(Data<ClassPortInfo> info) {
        return (info.get(field()) & bits) != 0;
    }

    /** A ClassPortInfo that claims this too. */
    public Data<ClassPortInfo> addTo(Data<ClassPortInfo> info) {
        return info.toBuilder()
                .set(field(), info.get(field()) | Integer.lowestOneBit(bits))
                .build();
    }

    private Field<ClassPortInfo> field() {
        return secondMask ? ClassPortInfo.CAPABILITY_MASK2 : ClassPortInfo.CAPABILITY_MASK;
    }
}
