package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.SlToVlTable;

/** The SL to VL mapping from one port to another. */
public final class SlToVlRecord {
    public static final Layout<SlToVlRecord> LAYOUT = Layout.sa("SL2VLTableRecord", 0x13, 16);
    public static final Field<SlToVlRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Field<SlToVlRecord> IN_PORT =
            LAYOUT.field("InPort", 16, 8).mask(1);
    public static final Field<SlToVlRecord> OUT_PORT =
            LAYOUT.field("OutPort", 24, 8).mask(2);
    public static final Part<SlToVlRecord, SlToVlTable> TABLE = LAYOUT.embed(SlToVlTable.LAYOUT, 64, 64);

    private SlToVlRecord() {}
}
