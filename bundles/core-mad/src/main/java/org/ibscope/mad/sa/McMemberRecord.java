package org.ibscope.mad.sa;

import static org.ibscope.mad.layout.Format.HEX;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** A port's membership of a multicast group. An untrusted request gets one for each group, without the port. */
public final class McMemberRecord {
    public static final Layout<McMemberRecord> LAYOUT = Layout.sa("MCMemberRecord", 0x38, 52);
    public static final BytesField<McMemberRecord> MGID = LAYOUT.gid("MGID", 0).mask(0);
    public static final BytesField<McMemberRecord> PORT_GID =
            LAYOUT.gid("PortGID", 128).mask(1);
    public static final Field<McMemberRecord> Q_KEY =
            LAYOUT.field("QKey", 256, 32, HEX).mask(2);
    public static final Field<McMemberRecord> MLID =
            LAYOUT.field("MLID", 288, 16, HEX).mask(3);
    public static final Field<McMemberRecord> MTU_SELECTOR =
            LAYOUT.field("MTUSelector", 304, 2).mask(4);
    public static final Field<McMemberRecord> MTU = LAYOUT.field("MTU", 306, 6).mask(5);
    public static final Field<McMemberRecord> TCLASS =
            LAYOUT.field("TClass", 312, 8, HEX).mask(6);
    public static final Field<McMemberRecord> P_KEY =
            LAYOUT.field("PKey", 320, 16, HEX).mask(7);
    public static final Field<McMemberRecord> RATE_SELECTOR =
            LAYOUT.field("RateSelector", 336, 2).mask(8);
    public static final Field<McMemberRecord> RATE =
            LAYOUT.field("Rate", 338, 6).mask(9);
    public static final Field<McMemberRecord> LIFE_SELECTOR =
            LAYOUT.field("PacketLifeTimeSelector", 344, 2).mask(10);
    public static final Field<McMemberRecord> LIFE =
            LAYOUT.field("PacketLifeTime", 346, 6).mask(11);
    public static final Field<McMemberRecord> SL = LAYOUT.field("SL", 352, 4).mask(12);
    public static final Field<McMemberRecord> FLOW_LABEL =
            LAYOUT.field("FlowLabel", 356, 20, HEX).mask(13);
    public static final Field<McMemberRecord> HOP_LIMIT =
            LAYOUT.field("HopLimit", 376, 8).mask(14);
    public static final Field<McMemberRecord> SCOPE =
            LAYOUT.field("Scope", 384, 4).mask(15);
    public static final Field<McMemberRecord> JOIN_STATE =
            LAYOUT.field("JoinState", 388, 4).mask(16);
    public static final Field<McMemberRecord> PROXY_JOIN =
            LAYOUT.field("ProxyJoin", 392, 1).mask(17);

    private McMemberRecord() {}
}
