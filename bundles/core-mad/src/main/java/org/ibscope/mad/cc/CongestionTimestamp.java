package org.ibscope.mad.cc;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** The clock by which a node stamps its log, in units of 1.024 microseconds. */
public final class CongestionTimestamp {
    public static final Layout<CongestionTimestamp> LAYOUT = Layout.of("Timestamp", MadClass.CC, 0x18, 4);
    public static final Field<CongestionTimestamp> TIME = LAYOUT.field("Timestamp", 0, 32);

    private CongestionTimestamp() {}
}
