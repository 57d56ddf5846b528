package org.ibscope.mad.smp;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Layout;

/** 32 of a port's partition keys. */
public final class PKeyTable {
    public static final Layout<PKeyTable> LAYOUT = Layout.smp("PKeyTable", 0x16);
    public static final ArrayField<PKeyTable> KEYS = LAYOUT.array("PKey", 0, 16, 32);

    private PKeyTable() {}

    public static int modifier(int port, int block) {
        return (port << 16) | block;
    }
}
