package org.ibscope.mad.smp;

import static org.ibscope.mad.layout.Format.HEX;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** Mellanox's own link speeds; the modifier is the port. FDR10 reads as QDR everywhere else. */
public final class MlnxExtPortInfo {
    /** The bit for FDR10 in the three speed fields. */
    public static final int FDR10 = 1;

    public static final Layout<MlnxExtPortInfo> LAYOUT = Layout.smp("MlnxExtPortInfo", 0xff90);
    public static final Field<MlnxExtPortInfo> STATE_CHANGE_ENABLE = LAYOUT.field("StateChangeEnable", 24, 8, HEX);
    public static final Field<MlnxExtPortInfo> SPEED_SUPPORTED = LAYOUT.field("LinkSpeedSupported", 56, 8, HEX);
    public static final Field<MlnxExtPortInfo> SPEED_ENABLED = LAYOUT.field("LinkSpeedEnabled", 88, 8, HEX);
    public static final Field<MlnxExtPortInfo> SPEED_ACTIVE = LAYOUT.field("LinkSpeedActive", 120, 8, HEX);

    private MlnxExtPortInfo() {}
}
