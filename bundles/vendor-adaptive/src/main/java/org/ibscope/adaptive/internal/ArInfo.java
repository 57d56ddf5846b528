package org.ibscope.adaptive.internal;

import org.ibscope.fabric.AdaptiveRouting.OfSwitch;
import org.ibscope.fabric.AdaptiveRouting.State;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** Whether a switch routes adaptively, and the shape of its group table. */
public final class ArInfo {
    public static final Layout<ArInfo> LAYOUT = Layout.smp("ARInfo", 0xff20);
    static final Field<ArInfo> BY_TRANSPORT_CAP = LAYOUT.field("ByTransportCap", 2, 1);
    static final Field<ArInfo> BY_SL = LAYOUT.field("BySLEn", 3, 1);
    static final Field<ArInfo> BY_SL_CAP = LAYOUT.field("BySLCap", 4, 1);
    static final Field<ArInfo> GLOBAL_GROUPS = LAYOUT.field("GlobalGroups", 5, 1);
    static final Field<ArInfo> SUB_GROUPS_ACTIVE = LAYOUT.field("SubGroupsActive", 20, 4);
    static final Field<ArInfo> ENABLED = LAYOUT.field("Enabled", 31, 1);
    static final Field<ArInfo> GROUP_TABLE_CAP = LAYOUT.field("GroupTableCap", 36, 4);
    static final Field<ArInfo> GROUP_TOP = LAYOUT.field("GroupTop", 40, 12);
    static final Field<ArInfo> GROUP_CAP = LAYOUT.field("GroupCap", 52, 12);
    static final Field<ArInfo> SL_MASK = LAYOUT.field("EnableBySLMask", 64, 16, Format.HEX);
    static final Field<ArInfo> SUB_GROUPS_SUPPORTED = LAYOUT.field("SubGroupsSup", 80, 8);
    static final Field<ArInfo> VERSION_CAP = LAYOUT.field("ARVersionCap", 92, 4);
    static final Field<ArInfo> AGEING_TIME = LAYOUT.field("AgeingTime", 128, 32);

    static final int ALL_SERVICE_LEVELS = 0xffff;

    private ArInfo() {}

    /** Without a table. */
    static OfSwitch state(Data<ArInfo> info) {
        return new OfSwitch(
                info.get(ENABLED) == 0 ? State.OFF : State.ON,
                info.get(BY_SL) == 0 ? ALL_SERVICE_LEVELS : info.getInt(SL_MASK),
                null,
                "");
    }

    /** How many entries of the group table each group has. That the field holds one less is inferred. */
    static int subGroups(Data<ArInfo> info) {
        return info.getInt(SUB_GROUPS_ACTIVE) + 1;
    }
}
