package org.ibscope.mad.sa;

import static org.ibscope.mad.layout.Format.HEX;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** A subscription to traps. For a vendor's trap, TrapNumber is the device id and ProducerType the vendor id. */
public final class InformInfoRecord {
    public static final Layout<InformInfoRecord> LAYOUT = Layout.sa("InformInfoRecord", 0xf3, 60);
    public static final BytesField<InformInfoRecord> SUBSCRIBER_GID =
            LAYOUT.gid("SubscriberGID", 0).mask(0);
    public static final Field<InformInfoRecord> ENUM =
            LAYOUT.field("SubscriberEnum", 128, 16).mask(1);
    public static final BytesField<InformInfoRecord> GID =
            LAYOUT.gid("GID", 192).mask(3);
    public static final Field<InformInfoRecord> LID_RANGE_BEGIN =
            LAYOUT.field("LIDRangeBegin", 320, 16).mask(4);
    public static final Field<InformInfoRecord> LID_RANGE_END =
            LAYOUT.field("LIDRangeEnd", 336, 16).mask(5);
    public static final Field<InformInfoRecord> IS_GENERIC =
            LAYOUT.field("IsGeneric", 368, 8).mask(7);
    public static final Field<InformInfoRecord> SUBSCRIBE =
            LAYOUT.field("Subscribe", 376, 8).mask(8);
    public static final Field<InformInfoRecord> TYPE =
            LAYOUT.field("Type", 384, 16, HEX).mask(9);
    public static final Field<InformInfoRecord> TRAP_NUMBER =
            LAYOUT.field("TrapNumber", 400, 16).mask(10);
    public static final Field<InformInfoRecord> QPN =
            LAYOUT.field("QPN", 416, 24, HEX).mask(11).secret();
    public static final Field<InformInfoRecord> RESPONSE_TIME =
            LAYOUT.field("RespTimeValue", 443, 5).mask(13);
    public static final Field<InformInfoRecord> PRODUCER_TYPE =
            LAYOUT.field("ProducerType", 456, 24, HEX).mask(15);

    private InformInfoRecord() {}
}
