package org.ibscope.mad.pm;

import java.util.List;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** A port's 64-bit counters. Which of them an agent keeps is told by its ClassPortInfo: see {@link PmCapability}. */
public final class PortCountersExtended {
    public static final Layout<PortCountersExtended> LAYOUT = Layout.pm("PortCountersExtended", 0x1d, 184);
    public static final Field<PortCountersExtended> PORT_SELECT = LAYOUT.field("PortSelect", 8, 8);
    public static final Field<PortCountersExtended> COUNTER_SELECT = LAYOUT.field("CounterSelect", 16, 16, Format.HEX);
    public static final Field<PortCountersExtended> XMIT_DATA = LAYOUT.field("PortXmitData", 64, 64);
    public static final Field<PortCountersExtended> RCV_DATA = LAYOUT.field("PortRcvData", 128, 64);
    public static final Field<PortCountersExtended> XMIT_PACKETS = LAYOUT.field("PortXmitPkts", 192, 64);
    public static final Field<PortCountersExtended> RCV_PACKETS = LAYOUT.field("PortRcvPkts", 256, 64);
    public static final Field<PortCountersExtended> UNICAST_XMIT = LAYOUT.field("PortUnicastXmitPkts", 320, 64);
    public static final Field<PortCountersExtended> UNICAST_RCV = LAYOUT.field("PortUnicastRcvPkts", 384, 64);
    public static final Field<PortCountersExtended> MULTICAST_XMIT = LAYOUT.field("PortMulticastXmitPkts", 448, 64);
    public static final Field<PortCountersExtended> MULTICAST_RCV = LAYOUT.field("PortMulticastRcvPkts", 512, 64);
    public static final Field<PortCountersExtended> COUNTER_SELECT2 =
            LAYOUT.field("CounterSelect2", 32, 32, Format.HEX);
    public static final Field<PortCountersExtended> SYMBOL_ERRORS = LAYOUT.field("SymbolErrorCounter", 576, 64);
    public static final Field<PortCountersExtended> LINK_RECOVERIES = LAYOUT.field("LinkErrorRecoveryCounter", 640, 64);
    public static final Field<PortCountersExtended> LINK_DOWNED = LAYOUT.field("LinkDownedCounter", 704, 64);
    public static final Field<PortCountersExtended> RCV_ERRORS = LAYOUT.field("PortRcvErrors", 768, 64);
    public static final Field<PortCountersExtended> RCV_REMOTE_ERRORS =
            LAYOUT.field("PortRcvRemotePhysicalErrors", 832, 64);
    public static final Field<PortCountersExtended> RCV_RELAY_ERRORS =
            LAYOUT.field("PortRcvSwitchRelayErrors", 896, 64);
    public static final Field<PortCountersExtended> XMIT_DISCARDS = LAYOUT.field("PortXmitDiscards", 960, 64);
    public static final Field<PortCountersExtended> XMIT_CONSTRAINT_ERRORS =
            LAYOUT.field("PortXmitConstraintErrors", 1024, 64);
    public static final Field<PortCountersExtended> RCV_CONSTRAINT_ERRORS =
            LAYOUT.field("PortRcvConstraintErrors", 1088, 64);
    public static final Field<PortCountersExtended> LINK_INTEGRITY_ERRORS =
            LAYOUT.field("LocalLinkIntegrityErrors", 1152, 64);
    public static final Field<PortCountersExtended> BUFFER_OVERRUNS =
            LAYOUT.field("ExcessiveBufferOverrunErrors", 1216, 64);
    public static final Field<PortCountersExtended> VL15_DROPPED = LAYOUT.field("VL15Dropped", 1280, 64);
    public static final Field<PortCountersExtended> XMIT_WAIT = LAYOUT.field("PortXmitWait", 1344, 64);
    public static final Field<PortCountersExtended> QP1_DROPPED = LAYOUT.field("QP1Dropped", 1408, 64);

    /** The four counters that tell unicast from multicast. */
    public static final List<Field<PortCountersExtended>> CASTS =
            List.of(UNICAST_XMIT, UNICAST_RCV, MULTICAST_XMIT, MULTICAST_RCV);

    private PortCountersExtended() {}
}
