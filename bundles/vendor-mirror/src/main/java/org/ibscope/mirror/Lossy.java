package org.ibscope.mirror;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** The virtual lanes on which a port does without flow control. The modifier is the port. */
public final class Lossy {
    public static final Layout<Lossy> LAYOUT = Layout.smp("Lossy", 0xff80);
    /** A bit for each lane on which the port, as receiver, drops packets when its buffer is full. */
    public static final Field<Lossy> IGNORE_BUFFER = LAYOUT.field("IgnoreBufferVLMask", 0, 16, Format.HEX);
    /** A bit for each lane on which the port sends without waiting for credits. */
    public static final Field<Lossy> IGNORE_CREDIT = LAYOUT.field("IgnoreCreditVLMask", 16, 16, Format.HEX);

    private Lossy() {}
}
