package org.ibscope.mad.smp;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** 32 entries of a port's low or high priority arbitration table. */
public final class VlArbitrationTable {
    /** The first block of each table. A table has two at most. */
    public static final int LOW = 1, HIGH = 3;

    public static final Layout<VlArbitrationTable> LAYOUT = Layout.smp("VLArbitration", 0x18);
    public static final ArrayField<VlArbitrationTable> LANES = LAYOUT.array("VL", 4, 4, 32, 16, Format.DECIMAL);
    public static final ArrayField<VlArbitrationTable> WEIGHTS = LAYOUT.array("Weight", 8, 8, 32, 16, Format.DECIMAL);

    private VlArbitrationTable() {}

    public static int modifier(int port, int block) {
        return (block << 16) | port;
    }
}
