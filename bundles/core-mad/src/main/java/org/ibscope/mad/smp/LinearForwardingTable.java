package org.ibscope.mad.smp;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** A switch's out ports for 64 LIDs; the modifier is the LID divided by 64. */
public final class LinearForwardingTable {
    /** The entry of a LID that has no route. */
    public static final int NO_PORT = 255;

    public static final Layout<LinearForwardingTable> LAYOUT = Layout.smp("LinearForwardingTable", 0x19);
    public static final ArrayField<LinearForwardingTable> PORTS = LAYOUT.array("Port", 0, 8, 64, 8, Format.DECIMAL);

    private LinearForwardingTable() {}
}
