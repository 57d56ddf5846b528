package org.ibscope.mad.cc;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** What a node's congestion control can do. */
public final class CongestionInfo {
    public static final Layout<CongestionInfo> LAYOUT = Layout.of("CongestionInfo", MadClass.CC, 0x11, 4);
    public static final Field<CongestionInfo> INFO = LAYOUT.field("CongestionInfo", 0, 16, Format.HEX);

    /** The length of an adapter's table, in blocks. */
    public static final Field<CongestionInfo> TABLE_CAP = LAYOUT.field("ControlTableCap", 16, 8);

    private CongestionInfo() {}
}
