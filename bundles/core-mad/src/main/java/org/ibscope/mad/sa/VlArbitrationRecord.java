package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.VlArbitrationTable;

/** One block of a port's arbitration tables. */
public final class VlArbitrationRecord {
    public static final Layout<VlArbitrationRecord> LAYOUT = Layout.sa("VLArbitrationTableRecord", 0x36, 72);
    public static final Field<VlArbitrationRecord> LID =
            LAYOUT.field("LID", 0, 16).mask(0);
    public static final Field<VlArbitrationRecord> PORT =
            LAYOUT.field("Port", 16, 8).mask(1);
    public static final Field<VlArbitrationRecord> BLOCK =
            LAYOUT.field("Block", 24, 8).mask(2);
    public static final Part<VlArbitrationRecord, VlArbitrationTable> TABLE =
            LAYOUT.embed(VlArbitrationTable.LAYOUT, 64, 512);

    private VlArbitrationRecord() {}
}
