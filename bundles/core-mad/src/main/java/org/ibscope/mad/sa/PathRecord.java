package org.ibscope.mad.sa;

import static org.ibscope.mad.layout.Format.HEX;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** How to get from one port to another. MTU, rate and lifetime each have a selector for queries. */
public final class PathRecord {
    public static final Layout<PathRecord> LAYOUT = Layout.sa("PathRecord", 0x35, 64);
    public static final Field<PathRecord> SERVICE_ID =
            LAYOUT.field("ServiceID", 0, 64, HEX).mask(0, 1);
    public static final BytesField<PathRecord> DGID = LAYOUT.gid("DGID", 64).mask(2);
    public static final BytesField<PathRecord> SGID = LAYOUT.gid("SGID", 192).mask(3);
    public static final Field<PathRecord> DLID = LAYOUT.field("DLID", 320, 16).mask(4);
    public static final Field<PathRecord> SLID = LAYOUT.field("SLID", 336, 16).mask(5);
    public static final Field<PathRecord> RAW_TRAFFIC =
            LAYOUT.field("RawTraffic", 352, 1).mask(6);
    public static final Field<PathRecord> FLOW_LABEL =
            LAYOUT.field("FlowLabel", 356, 20, HEX).mask(8);
    public static final Field<PathRecord> HOP_LIMIT =
            LAYOUT.field("HopLimit", 376, 8).mask(9);
    public static final Field<PathRecord> TCLASS =
            LAYOUT.field("TClass", 384, 8, HEX).mask(10);
    public static final Field<PathRecord> REVERSIBLE =
            LAYOUT.field("Reversible", 392, 1).mask(11);
    public static final Field<PathRecord> NUM_PATHS =
            LAYOUT.field("NumbPath", 393, 7).mask(12);
    public static final Field<PathRecord> P_KEY =
            LAYOUT.field("PKey", 400, 16, HEX).mask(13);
    public static final Field<PathRecord> QOS_CLASS =
            LAYOUT.field("QoSClass", 416, 12).mask(14);
    public static final Field<PathRecord> SL = LAYOUT.field("SL", 428, 4).mask(15);
    public static final Field<PathRecord> MTU_SELECTOR =
            LAYOUT.field("MTUSelector", 432, 2).mask(16);
    public static final Field<PathRecord> MTU = LAYOUT.field("MTU", 434, 6).mask(17);
    public static final Field<PathRecord> RATE_SELECTOR =
            LAYOUT.field("RateSelector", 440, 2).mask(18);
    public static final Field<PathRecord> RATE = LAYOUT.field("Rate", 442, 6).mask(19);
    public static final Field<PathRecord> LIFE_SELECTOR =
            LAYOUT.field("PacketLifeTimeSelector", 448, 2).mask(20);
    public static final Field<PathRecord> LIFE =
            LAYOUT.field("PacketLifeTime", 450, 6).mask(21);
    public static final Field<PathRecord> PREFERENCE =
            LAYOUT.field("Preference", 456, 8).mask(22);

    private PathRecord() {}
}
