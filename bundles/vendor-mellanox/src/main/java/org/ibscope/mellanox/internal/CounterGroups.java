package org.ibscope.mellanox.internal;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** What an InfiniScale IV port's two groups of counters can count, and what they do count. The modifier is the port. */
final class CounterGroups {
    static final Layout<Void> INFO = Layout.of("CounterGroupInfo", GeneralInfo.CLASS, 0x90, 20);
    static final Field<Void> COUNT = INFO.field("Groups", 88, 8);
    static final ArrayField<Void> MASKS = INFO.array("Mask", 96, 32, 2);

    static final Layout<Void> CONFIG = Layout.of("ConfigCounterGroups", GeneralInfo.CLASS, 0x91, 20);
    static final ArrayField<Void> SELECTS = CONFIG.array("GroupSelect", 120, 8, 2, 32, Format.DECIMAL);

    private CounterGroups() {}
}
