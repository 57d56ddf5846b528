package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** What is Set at the SA to begin or end a subscription to a trap. */
public final class InformInfo {
    public static final Layout<InformInfo> LAYOUT = Layout.sa("InformInfo", 0x03, 36);
    public static final Field<InformInfo> LID_RANGE_BEGIN = LAYOUT.field("LIDRangeBegin", 128, 16);
    public static final Field<InformInfo> IS_GENERIC = LAYOUT.field("IsGeneric", 176, 8);
    public static final Field<InformInfo> SUBSCRIBE = LAYOUT.field("Subscribe", 184, 8);
    public static final Field<InformInfo> TYPE = LAYOUT.field("Type", 192, 16);
    public static final Field<InformInfo> TRAP_NUMBER = LAYOUT.field("TrapNumber", 208, 16);
    public static final Field<InformInfo> QPN = LAYOUT.field("QPN", 224, 24);
    public static final Field<InformInfo> RESPONSE_TIME = LAYOUT.field("RespTimeValue", 251, 5);
    public static final Field<InformInfo> PRODUCER_TYPE = LAYOUT.field("ProducerType", 264, 24);

    private InformInfo() {}
}
