package org.ibscope.mad.pm;

import java.util.List;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** What the last sample counted. The tag tells whose it was. */
public final class PortSamplesResult {
    public static final Layout<PortSamplesResult> LAYOUT = Layout.pm("PortSamplesResult", 0x11, 64);
    public static final Field<PortSamplesResult> TAG = LAYOUT.field("Tag", 0, 16, Format.HEX);
    public static final Field<PortSamplesResult> STATUS = LAYOUT.field("SampleStatus", 30, 2, Format.HEX);
    public static final List<Field<PortSamplesResult>> COUNTERS = LAYOUT.series("Counter", 32, 32, 15, Format.DECIMAL);

    private PortSamplesResult() {}
}
