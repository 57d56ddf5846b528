package org.ibscope.mad.smp;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** A switch's table sizes and settings. */
public final class SwitchInfo {
    public static final Layout<SwitchInfo> LAYOUT = Layout.smp("SwitchInfo", 0x12);
    public static final Field<SwitchInfo> LINEAR_FDB_CAP = LAYOUT.field("LinearFdbCap", 0, 16);
    public static final Field<SwitchInfo> RANDOM_FDB_CAP = LAYOUT.field("RandomFdbCap", 16, 16);
    public static final Field<SwitchInfo> MULTICAST_FDB_CAP = LAYOUT.field("McastFdbCap", 32, 16);
    public static final Field<SwitchInfo> LINEAR_FDB_TOP = LAYOUT.field("LinearFdbTop", 48, 16);
    public static final Field<SwitchInfo> DEFAULT_PORT = LAYOUT.field("DefPort", 64, 8);
    public static final Field<SwitchInfo> DEFAULT_MULTICAST_PRIMARY = LAYOUT.field("DefMcastPrimPort", 72, 8);
    public static final Field<SwitchInfo> DEFAULT_MULTICAST_OTHER = LAYOUT.field("DefMcastNotPrimPort", 80, 8);
    public static final Field<SwitchInfo> LIFE_TIME = LAYOUT.field("LifeTime", 88, 5);
    public static final Field<SwitchInfo> STATE_CHANGE = LAYOUT.field("StateChange", 93, 1);
    public static final Field<SwitchInfo> OPTIMIZED_SL_TO_VL = LAYOUT.field("OptSLtoVLMapping", 94, 2);
    public static final Field<SwitchInfo> LIDS_PER_PORT = LAYOUT.field("LidsPerPort", 96, 16);
    public static final Field<SwitchInfo> PARTITION_ENFORCE_CAP = LAYOUT.field("PartEnforceCap", 112, 16);
    public static final Field<SwitchInfo> INBOUND_ENFORCE = LAYOUT.field("InboundPartEnf", 128, 1);
    public static final Field<SwitchInfo> OUTBOUND_ENFORCE = LAYOUT.field("OutboundPartEnf", 129, 1);
    public static final Field<SwitchInfo> FILTER_RAW_INBOUND = LAYOUT.field("FilterRawInbound", 130, 1);
    public static final Field<SwitchInfo> FILTER_RAW_OUTBOUND = LAYOUT.field("FilterRawOutbound", 131, 1);
    public static final Field<SwitchInfo> ENHANCED_PORT0 = LAYOUT.field("EnhancedPort0", 132, 1);
    public static final Field<SwitchInfo> MULTICAST_FDB_TOP = LAYOUT.field("MulticastFDBTop", 144, 16, Format.HEX);

    private SwitchInfo() {}
}
