package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.SwitchInfo;

/** A switch's SwitchInfo. */
public final class SwitchInfoRecord {
    public static final Layout<SwitchInfoRecord> LAYOUT = Layout.sa("SwitchInfoRecord", 0x14, 24);
    public static final Field<SwitchInfoRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Part<SwitchInfoRecord, SwitchInfo> INFO = LAYOUT.embed(SwitchInfo.LAYOUT, 32, 160);

    private SwitchInfoRecord() {}
}
