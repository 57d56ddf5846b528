package com.example.ibscope;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** A second made-up attribute. Its modifier is a port's number. */
final class PlugLatch {
    static final Layout<PlugLatch> LAYOUT = Layout.of("PlugLatch", ChipSensor.LAYOUT.madClass(), 0x11, 4);
    static final Field<PlugLatch> IS_OPEN = LAYOUT.field("IsOpen", 0, 1);

    private PlugLatch() {}
}
