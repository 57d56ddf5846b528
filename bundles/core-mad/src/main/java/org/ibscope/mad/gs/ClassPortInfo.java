package org.ibscope.mad.gs;

import static org.ibscope.mad.layout.Format.HEX;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** What an agent can do, and where it redirects to. Every general service has it: see {@link Layout#inClass}. */
public final class ClassPortInfo {
    public static final Layout<ClassPortInfo> LAYOUT = Layout.pm("ClassPortInfo", 0x01, 72);
    public static final Field<ClassPortInfo> BASE_VERSION = LAYOUT.field("BaseVersion", 0, 8);
    public static final Field<ClassPortInfo> CLASS_VERSION = LAYOUT.field("ClassVersion", 8, 8);
    public static final Field<ClassPortInfo> CAPABILITY_MASK = LAYOUT.field("CapabilityMask", 16, 16, HEX);
    public static final Field<ClassPortInfo> CAPABILITY_MASK2 = LAYOUT.field("CapabilityMask2", 32, 27, HEX);
    public static final Field<ClassPortInfo> RESPONSE_TIME = LAYOUT.field("RespTimeVal", 59, 5);
    public static final BytesField<ClassPortInfo> REDIRECT_GID = LAYOUT.bytes("RedirectGID", 64, 128);
    public static final Field<ClassPortInfo> REDIRECT_TC = LAYOUT.field("RedirectTC", 192, 8, HEX);
    public static final Field<ClassPortInfo> REDIRECT_SL = LAYOUT.field("RedirectSL", 200, 4);
    public static final Field<ClassPortInfo> REDIRECT_FL = LAYOUT.field("RedirectFL", 204, 20, HEX);
    public static final Field<ClassPortInfo> REDIRECT_LID = LAYOUT.field("RedirectLID", 224, 16);
    public static final Field<ClassPortInfo> REDIRECT_P_KEY = LAYOUT.field("RedirectPKey", 240, 16, HEX);
    public static final Field<ClassPortInfo> REDIRECT_QP = LAYOUT.field("RedirectQP", 264, 24, HEX);
    public static final Field<ClassPortInfo> REDIRECT_Q_KEY = LAYOUT.field("RedirectQKey", 288, 32, HEX);
    public static final BytesField<ClassPortInfo> TRAP_GID = LAYOUT.bytes("TrapGID", 320, 128);
    public static final Field<ClassPortInfo> TRAP_TC = LAYOUT.field("TrapTC", 448, 8, HEX);
    public static final Field<ClassPortInfo> TRAP_SL = LAYOUT.field("TrapSL", 456, 4);
    public static final Field<ClassPortInfo> TRAP_FL = LAYOUT.field("TrapFL", 460, 20, HEX);
    public static final Field<ClassPortInfo> TRAP_LID = LAYOUT.field("TrapLID", 480, 16);
    public static final Field<ClassPortInfo> TRAP_P_KEY = LAYOUT.field("TrapPKey", 496, 16, HEX);
    public static final Field<ClassPortInfo> TRAP_HL = LAYOUT.field("TrapHL", 512, 8);
    public static final Field<ClassPortInfo> TRAP_QP = LAYOUT.field("TrapQP", 520, 24, HEX);
    public static final Field<ClassPortInfo> TRAP_Q_KEY = LAYOUT.field("TrapQKey", 544, 32, HEX);

    private ClassPortInfo() {}
}
