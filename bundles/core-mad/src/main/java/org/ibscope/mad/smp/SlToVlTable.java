package org.ibscope.mad.smp;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** The virtual lane for each service level, from one port to another. */
public final class SlToVlTable {
    public static final Layout<SlToVlTable> LAYOUT = Layout.smp("SL2VLTable", 0x17);
    public static final ArrayField<SlToVlTable> LANES = LAYOUT.array("VL", 0, 4, 16, 4, Format.DECIMAL);

    private SlToVlTable() {}

    public static int modifier(int inPort, int outPort) {
        return (inPort << 8) | outPort;
    }
}
