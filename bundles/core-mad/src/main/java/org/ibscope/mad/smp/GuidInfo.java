package org.ibscope.mad.smp;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Layout;

/** Eight of a port's GUIDs; the modifier is the block. */
public final class GuidInfo {
    public static final Layout<GuidInfo> LAYOUT = Layout.smp("GUIDInfo", 0x14);
    public static final ArrayField<GuidInfo> GUIDS = LAYOUT.array("GUID", 0, 64, 8);

    private GuidInfo() {}
}
