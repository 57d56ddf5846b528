package org.ibscope.mad.sa;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** One direction of a cable. */
public final class LinkRecord {
    public static final Layout<LinkRecord> LAYOUT = Layout.sa("LinkRecord", 0x20, 6);
    public static final Field<LinkRecord> FROM_LID =
            LAYOUT.field("FromLID", 0, 16).mask(0);
    public static final Field<LinkRecord> FROM_PORT =
            LAYOUT.field("FromPort", 16, 8).mask(1);
    public static final Field<LinkRecord> TO_PORT =
            LAYOUT.field("ToPort", 24, 8).mask(2);
    public static final Field<LinkRecord> TO_LID = LAYOUT.field("ToLID", 32, 16).mask(3);

    private LinkRecord() {}
}
