package org.ibscope.mad.transport;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** The headers of a MAD, as offsets into its bytes. Those past the first 24 bytes depend on the class. */
public final class MadHeader {
    /** The length of one MAD. */
    public static final int SIZE = 256;
    /** The length of the header that every class has. */
    public static final int COMMON_SIZE = 24;
    /** The class of an SMP that is directed. */
    public static final int DIRECTED_CLASS = 0x81;
    /** NVIDIA's vendor class, whose data begins with {@link #VENDOR_KEY}. */
    public static final int KEYED_VENDOR_CLASS = 0x0a;

    /** The LID that stands for "whoever is there" in a directed route. */
    public static final int PERMISSIVE_LID = 0xffff;
    /** Values of {@link #METHOD}. */
    public static final int GET = 0x01, SET = 0x02, REPORT = 0x06, GET_TABLE = 0x12;
    /** Values of {@link #STATUS}. The last three are codes in bits 2 to 4, not flags. */
    public static final int BUSY = 0x01, REDIRECT = 0x02, BAD_METHOD = 0x08, BAD_ATTRIBUTE = 0x0c, BAD_VALUE = 0x1c;
    /** The SA's own values of {@link #STATUS}. */
    public static final int NO_RESOURCES = 0x0100,
            REQUEST_INVALID = 0x0200,
            NO_RECORDS = 0x0300,
            TOO_MANY_RECORDS = 0x0400;

    public static final Layout<MadHeader> LAYOUT = Layout.of("MAD", new MadClass(0, 0, 0, 0), 0, SIZE);
    public static final Field<MadHeader> BASE_VERSION = LAYOUT.field("BaseVersion", 0, 8);
    public static final Field<MadHeader> CLASS = LAYOUT.field("MgmtClass", 8, 8);
    public static final Field<MadHeader> CLASS_VERSION = LAYOUT.field("ClassVersion", 16, 8);
    public static final Field<MadHeader> RESPONSE = LAYOUT.field("Response", 24, 1);
    public static final Field<MadHeader> METHOD = LAYOUT.field("Method", 25, 7);
    public static final Field<MadHeader> STATUS = LAYOUT.field("Status", 32, 16);
    /** The lower half of the transaction id. The kernel owns the upper. */
    public static final Field<MadHeader> TID = LAYOUT.field("TID", 96, 32);

    public static final Field<MadHeader> ATTRIBUTE = LAYOUT.field("AttributeID", 128, 16);
    public static final Field<MadHeader> MODIFIER = LAYOUT.field("AttributeModifier", 160, 32);

    public static final Field<MadHeader> M_KEY = LAYOUT.field("M_Key", 192, 64).secret();

    public static final Field<MadHeader> DR_DIRECTION = LAYOUT.field("Direction", 32, 1);
    public static final Field<MadHeader> DR_STATUS = LAYOUT.field("DrStatus", 33, 15);
    public static final Field<MadHeader> DR_HOP_POINTER = LAYOUT.field("HopPointer", 48, 8);
    public static final Field<MadHeader> DR_HOP_COUNT = LAYOUT.field("HopCount", 56, 8);
    public static final Field<MadHeader> DR_SLID = LAYOUT.field("DrSLID", 256, 16);
    public static final Field<MadHeader> DR_DLID = LAYOUT.field("DrDLID", 272, 16);
    public static final ArrayField<MadHeader> DR_PATH = LAYOUT.array("InitialPath", 1024, 8, 64);

    public static final Field<MadHeader> SM_KEY =
            LAYOUT.field("SM_Key", 288, 64).secret();
    /** How far apart the records of a table lie, in units of 8 bytes. */
    public static final Field<MadHeader> SA_RECORD_STRIDE = LAYOUT.field("AttributeOffset", 352, 16);

    public static final Field<MadHeader> SA_COMPONENT_MASK = LAYOUT.field("ComponentMask", 384, 64);

    public static final Field<MadHeader> VENDOR_OUI = LAYOUT.field("OUI", 296, 24);

    public static final Field<MadHeader> VENDOR_KEY =
            LAYOUT.field("VS_Key", 192, 64).secret();
    public static final Field<MadHeader> CC_KEY =
            LAYOUT.field("CC_Key", 192, 64).secret();

    public static final Field<MadHeader> RMPP_VERSION = LAYOUT.field("RMPPVersion", 192, 8);
    public static final Field<MadHeader> RMPP_TYPE = LAYOUT.field("RMPPType", 200, 8);
    public static final Field<MadHeader> RMPP_ACTIVE = LAYOUT.field("RMPPActive", 215, 1);

    private MadHeader() {}

    /** Whether a MAD belongs to subnet management, routed by LID or directed. */
    public static boolean isSmp(byte[] mad) {
        return CLASS.read(mad) == MadClass.SMP.id() || CLASS.read(mad) == DIRECTED_CLASS;
    }

    /** A MAD's status, without the direction bit that a directed route keeps there. */
    public static int status(byte[] mad) {
        return (int) (CLASS.read(mad) == DIRECTED_CLASS ? DR_STATUS : STATUS).read(mad);
    }
}
