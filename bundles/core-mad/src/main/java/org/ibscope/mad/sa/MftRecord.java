package org.ibscope.mad.sa;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/**
 * One block of a switch's multicast table. Entry {@code i} is for MLID 0xc000 + block x 32 + i, and its bit {@code b}
 * for port position x 16 + b. The LID is the switch's.
 */
public final class MftRecord {
    public static final int FIRST_MLID = 0xc000;

    public static final Layout<MftRecord> LAYOUT = Layout.sa("MFTRecord", 0x17, 72);
    public static final Field<MftRecord> LID = LAYOUT.field("LID", 0, 16).mask(0);
    public static final Field<MftRecord> POSITION =
            LAYOUT.field("Position", 16, 4).mask(1);
    public static final Field<MftRecord> BLOCK = LAYOUT.field("Block", 23, 9).mask(3);
    public static final ArrayField<MftRecord> PORT_MASKS = LAYOUT.array("PortMask", 64, 16, 32);

    private MftRecord() {}
}
