package org.ibscope.mad.smp;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Layout;

/** For 32 multicast LIDs, which of 16 ports a switch forwards to. Bit {@code b} is port position x 16 + b. */
public final class MulticastForwardingTable {
    public static final Layout<MulticastForwardingTable> LAYOUT = Layout.smp("MulticastForwardingTable", 0x1b);
    public static final ArrayField<MulticastForwardingTable> PORT_MASKS = LAYOUT.array("PortMask", 0, 16, 32);

    private MulticastForwardingTable() {}

    /** Block 0 begins at MLID 0xc000. */
    public static int modifier(int block, int position) {
        return (position << 28) | block;
    }

    /** How many positions hold a switch's ports, port 0 among them. */
    public static int positions(int portCount) {
        return portCount / PORT_MASKS.width() + 1;
    }
}
