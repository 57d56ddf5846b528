package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.Part;
import org.ibscope.mad.smp.LinearForwardingTable;

/** One block of a switch's unicast table. */
public final class LftRecord {
    public static final Layout<LftRecord> LAYOUT = Layout.sa("LFTRecord", 0x15, 72);
    public static final Field<LftRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Field<LftRecord> BLOCK = LAYOUT.field("Block", 16, 16).mask(1);
    public static final Part<LftRecord, LinearForwardingTable> TABLE =
            LAYOUT.embed(LinearForwardingTable.LAYOUT, 64, 512);

    private LftRecord() {}
}
