package org.ibscope.mad.sa;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** A trap, as the SA reports it to a subscriber. */
public final class Notice {
    /** Values of {@link #TRAP_NUMBER}, if it is generic. */
    public static final int PORT_CAME = 64, PORT_WENT = 65, LINK_CHANGED = 128;

    public static final Layout<Notice> LAYOUT = Layout.sa("Notice", 0x02, 80);
    public static final Field<Notice> IS_GENERIC = LAYOUT.field("IsGeneric", 0, 1);
    public static final Field<Notice> TRAP_NUMBER = LAYOUT.field("TrapNumber", 32, 16);
    public static final Field<Notice> ISSUER_LID = LAYOUT.field("IssuerLID", 48, 16);
    /** Only in {@link #LINK_CHANGED}, which names no port. */
    public static final Field<Notice> SWITCH_LID = LAYOUT.field("SwitchLID", 80, 16);
    /** Only in {@link #PORT_CAME} and {@link #PORT_WENT}. */
    public static final BytesField<Notice> PORT_GID = LAYOUT.gid("PortGID", 128);

    private Notice() {}
}
