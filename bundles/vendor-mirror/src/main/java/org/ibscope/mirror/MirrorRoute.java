package org.ibscope.mirror;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;

/** Where a switch sends the copies. */
public final class MirrorRoute {
    /** Values of {@link #TYPE}. */
    public static final int OFF = 0, NATIVE = 2, ENCAPSULATED = 6;

    public static final Layout<MirrorRoute> LAYOUT = Layout.smp("PortMirrorRoute", 0xff30);
    public static final Field<MirrorRoute> ETHER_TYPE = hex("EncapRawEthType", 0, 16);
    public static final Field<MirrorRoute> MAX_LENGTH = hex("MaxMirrorLen", 20, 12);
    public static final Field<MirrorRoute> TYPE = hex("MT", 32, 3);
    public static final Field<MirrorRoute> BF = hex("BF", 35, 1);
    public static final Field<MirrorRoute> PORT = hex("NMPort", 56, 8);
    public static final Field<MirrorRoute> VL = hex("EncapLRHVL", 64, 4);
    public static final Field<MirrorRoute> LINK_VERSION = hex("EncapLRHLVer", 68, 4);
    public static final Field<MirrorRoute> SL = hex("EncapLRHSL", 72, 4);
    public static final Field<MirrorRoute> NEXT_HEADER = hex("EncapLRHLNH", 78, 2);
    public static final Field<MirrorRoute> DLID = hex("EncapLRHDLID", 80, 16);
    public static final Field<MirrorRoute> LENGTH = hex("EncapLRHLength", 101, 11);
    public static final Field<MirrorRoute> SLID = hex("EncapLRHSLID", 112, 16);

    private MirrorRoute() {}

    private static Field<MirrorRoute> hex(String name, int offset, int width) {
        return LAYOUT.field(name, offset, width, Format.HEX);
    }
}
