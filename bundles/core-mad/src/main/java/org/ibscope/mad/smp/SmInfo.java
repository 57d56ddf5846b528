package org.ibscope.mad.smp;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** A subnet manager's identity and state. In a Set, the modifier is a control such as HANDOVER. */
public final class SmInfo {
    /** Values of {@link #STATE}. */
    public static final int STANDBY = 2, MASTER = 3;

    public static final Layout<SmInfo> LAYOUT = Layout.smp("SMInfo", 0x20);
    public static final Field<SmInfo> GUID = LAYOUT.field("SmInfoGuid", 0, 64, Format.HEX);
    public static final Field<SmInfo> KEY =
            LAYOUT.field("SmInfoKey", 64, 64, Format.HEX).secret();
    public static final Field<SmInfo> ACTIVITY = LAYOUT.field("SmActivity", 128, 32);
    public static final Field<SmInfo> PRIORITY = LAYOUT.field("SmPriority", 160, 4);
    public static final Field<SmInfo> STATE = LAYOUT.field("SmState", 164, 4);

    private SmInfo() {}
}
