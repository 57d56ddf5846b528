package org.ibscope.mad.cc;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** The key that guards a node's congestion control. A Set clears the violations with 0, and else leaves them. */
public final class CongestionKeyInfo {
    public static final Layout<CongestionKeyInfo> LAYOUT = Layout.of("CongestionKeyInfo", MadClass.CC, 0x12, 16);
    public static final Field<CongestionKeyInfo> KEY =
            LAYOUT.field("CC_Key", 0, 64, Format.HEX).secret();
    public static final Field<CongestionKeyInfo> PROTECT_BIT = LAYOUT.field("CC_KeyProtectBit", 64, 1);
    public static final Field<CongestionKeyInfo> LEASE_PERIOD = LAYOUT.field("CC_KeyLeasePeriod", 80, 16);
    public static final Field<CongestionKeyInfo> VIOLATIONS = LAYOUT.field("CC_KeyViolations", 96, 16);

    private CongestionKeyInfo() {}
}
