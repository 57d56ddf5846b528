package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.SmInfo;

/** A subnet manager, master or not. */
public final class SmInfoRecord {
    public static final Layout<SmInfoRecord> LAYOUT = Layout.sa("SMInfoRecord", 0x18, 25);
    public static final Field<SmInfoRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Part<SmInfoRecord, SmInfo> INFO = LAYOUT.embed(SmInfo.LAYOUT, 32, 168, 2, 3, 4, 5, 6);

    private SmInfoRecord() {}
}
