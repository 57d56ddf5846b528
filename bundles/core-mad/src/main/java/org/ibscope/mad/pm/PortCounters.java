package org.ibscope.mad.pm;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** A port's narrow counters. They stick at their maximum. Data counters count 4-byte words. */
public final class PortCounters {
    /** The PortSelect that sums all ports, where the agent supports it. */
    public static final int ALL_PORTS = 255;

    public static final Layout<PortCounters> LAYOUT = Layout.pm("PortCounters", 0x12, 44);
    public static final Field<PortCounters> PORT_SELECT = LAYOUT.field("PortSelect", 8, 8);
    public static final Field<PortCounters> COUNTER_SELECT = LAYOUT.field("CounterSelect", 16, 16, Format.HEX);
    public static final Field<PortCounters> SYMBOL_ERRORS = LAYOUT.field("SymbolErrorCounter", 32, 16);
    public static final Field<PortCounters> LINK_RECOVERIES = LAYOUT.field("LinkErrorRecoveryCounter", 48, 8);
    public static final Field<PortCounters> LINK_DOWNED = LAYOUT.field("LinkDownedCounter", 56, 8);
    public static final Field<PortCounters> RCV_ERRORS = LAYOUT.field("PortRcvErrors", 64, 16);
    public static final Field<PortCounters> RCV_REMOTE_ERRORS = LAYOUT.field("PortRcvRemotePhysicalErrors", 80, 16);
    public static final Field<PortCounters> RCV_RELAY_ERRORS = LAYOUT.field("PortRcvSwitchRelayErrors", 96, 16);
    public static final Field<PortCounters> XMIT_DISCARDS = LAYOUT.field("PortXmitDiscards", 112, 16);
    public static final Field<PortCounters> XMIT_CONSTRAINT_ERRORS = LAYOUT.field("PortXmitConstraintErrors", 128, 8);
    public static final Field<PortCounters> RCV_CONSTRAINT_ERRORS = LAYOUT.field("PortRcvConstraintErrors", 136, 8);
    public static final Field<PortCounters> COUNTER_SELECT2 = LAYOUT.field("CounterSelect2", 144, 8, Format.HEX);
    public static final Field<PortCounters> LINK_INTEGRITY_ERRORS = LAYOUT.field("LocalLinkIntegrityErrors", 152, 4);
    public static final Field<PortCounters> BUFFER_OVERRUNS = LAYOUT.field("ExcessiveBufferOverrunErrors", 156, 4);
    public static final Field<PortCounters> QP1_DROPPED = LAYOUT.field("QP1Dropped", 160, 16);
    public static final Field<PortCounters> VL15_DROPPED = LAYOUT.field("VL15Dropped", 176, 16);
    public static final Field<PortCounters> XMIT_DATA = LAYOUT.field("PortXmitData", 192, 32);
    public static final Field<PortCounters> RCV_DATA = LAYOUT.field("PortRcvData", 224, 32);
    public static final Field<PortCounters> XMIT_PACKETS = LAYOUT.field("PortXmitPkts", 256, 32);
    public static final Field<PortCounters> RCV_PACKETS = LAYOUT.field("PortRcvPkts", 288, 32);
    public static final Field<PortCounters> XMIT_WAIT = LAYOUT.field("PortXmitWait", 320, 32);

    private PortCounters() {}
}
