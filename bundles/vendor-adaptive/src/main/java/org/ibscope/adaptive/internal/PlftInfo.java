package org.ibscope.adaptive.internal;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** Whether a switch has private forwarding tables, which make a route depend on the port that a packet came in by. */
final class PlftInfo {
    static final Layout<PlftInfo> LAYOUT = Layout.smp("PLFTInfo", 0xff10);
    static final Field<PlftInfo> COUNT = LAYOUT.field("Count", 8, 8);
    static final Field<PlftInfo> MODE_CAP = LAYOUT.field("ModeCap", 16, 8);
    static final Field<PlftInfo> ACTIVE_MODE = LAYOUT.field("ActiveMode", 24, 8);

    private PlftInfo() {}
}
