package org.ibscope.adaptive.internal;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** The adaptive forwarding entries of 16 LIDs. That the modifier is the LID divided by 16 is inferred. */
final class ArLft {
    static final int LIDS = 16;

    /** Two of the states. The others, 0 for bounded and 3 for hashed, choose within a group as FREE does. */
    static final int FREE = 1, STATIC = 2;

    static final Layout<ArLft> LAYOUT = Layout.smp("ARLinearForwardingTable", 0xff23);
    static final ArrayField<ArLft> STATES = LAYOUT.array("State", 0, 2, LIDS, 32, Format.DECIMAL);
    static final ArrayField<ArLft> TABLES = LAYOUT.array("Table", 4, 4, LIDS, 32, Format.DECIMAL);
    static final ArrayField<ArLft> PORTS = LAYOUT.array("StaticPort", 8, 8, LIDS, 32, Format.DECIMAL);
    static final ArrayField<ArLft> GROUPS = LAYOUT.array("Group", 16, 16, LIDS, 32, Format.DECIMAL);

    private ArLft() {}

    /** @param group negative for none */
    static void set(Data.Builder<ArLft> block, int lid, int port, int group) {
        block.set(STATES, lid % LIDS, group < 0 ? STATIC : FREE)
                .set(PORTS, lid % LIDS, port)
                .set(GROUPS, lid % LIDS, Math.max(0, group));
    }
}
