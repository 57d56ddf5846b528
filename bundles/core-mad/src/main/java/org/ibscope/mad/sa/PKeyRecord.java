package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.PKeyTable;

/** One block of a port's partition table. Only a trusted request gets these. */
public final class PKeyRecord {
    public static final Layout<PKeyRecord> LAYOUT = Layout.sa("PKeyTableRecord", 0x33, 72);
    public static final Field<PKeyRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Field<PKeyRecord> BLOCK = LAYOUT.field("Block", 16, 16).mask(1);
    public static final Field<PKeyRecord> PORT = LAYOUT.field("Port", 32, 8).mask(2);
    public static final Part<PKeyRecord, PKeyTable> TABLE = LAYOUT.embed(PKeyTable.LAYOUT, 64, 512);

    private PKeyRecord() {}
}
