package org.ibscope.mad.cc;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** A block of the delays that an adapter puts between packets; the modifier is the block. */
public final class CongestionControlTable {
    public static final Layout<CongestionControlTable> LAYOUT =
            Layout.of("CongestionControlTable", MadClass.CC, 0x17, 132);

    /** The index of the whole table's last entry. */
    public static final Field<CongestionControlTable> LIMIT = LAYOUT.field("CCTI_Limit", 0, 16);

    public static final Entries<CongestionControlTable, Delay> DELAYS =
            new Entries<>(LAYOUT, "Delays", 32, Delay.ENTRY, 64);

    private CongestionControlTable() {}

    /** One entry. */
    public static final class Delay {
        public static final Layout<Delay> ENTRY = Layout.of("CongestionControlTableEntry", MadClass.CC, 0x17, 2);
        public static final Field<Delay> SHIFT = ENTRY.field("CCT_Shift", 0, 2);
        public static final Field<Delay> MULTIPLIER = ENTRY.field("CCT_Multiplier", 2, 14);

        private Delay() {}
    }
}
