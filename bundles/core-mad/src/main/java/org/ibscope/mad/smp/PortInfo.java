package org.ibscope.mad.smp;

import static org.ibscope.mad.layout.Format.HEX;

import java.util.stream.Stream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/**
 * A port's addresses, state and link settings; the modifier is the port. A switch's LID, LMC and capability masks are
 * those of its port 0. On a port that is Down, only the two states mean anything.
 */
public final class PortInfo {
    /** Values of {@link #STATE}. */
    public static final int DOWN = 1, INITIALIZE = 2, ARMED = 3, ACTIVE = 4;
    /** Values of {@link #PHYSICAL_STATE}. */
    public static final int POLLING = 2, DISABLED = 3, LINK_UP = 5;
    /** Bits of {@link #CAPABILITY_MASK}. */
    public static final int IS_SM = 0x2, SM_DISABLED = 0x400, HAS_EXTENDED_SPEEDS = 0x4000, HAS_MASK2 = 0x8000;
    /** Bits of {@link #CAPABILITY_MASK2}. */
    public static final int HAS_PORT_INFO_EXTENDED = 0x2, HAS_EXTENDED_SPEEDS2 = 0x800;
    /** A bit of the modifier, by which the sender says that it knows extended speeds. */
    public static final int KNOWS_EXTENDED_SPEEDS = 1 << 31;

    public static final Layout<PortInfo> LAYOUT = Layout.smp("PortInfo", 0x15);
    public static final Field<PortInfo> M_KEY = LAYOUT.field("Mkey", 0, 64, HEX).secret();
    public static final Field<PortInfo> GID_PREFIX = LAYOUT.field("GidPrefix", 64, 64, HEX);
    public static final Field<PortInfo> LID = LAYOUT.field("Lid", 128, 16);
    public static final Field<PortInfo> SM_LID = LAYOUT.field("SMLid", 144, 16);
    public static final Field<PortInfo> CAPABILITY_MASK = LAYOUT.field("CapMask", 160, 32, PortFormats.CAPABILITIES);
    public static final Field<PortInfo> DIAG_CODE = LAYOUT.field("DiagCode", 192, 16, HEX);
    public static final Field<PortInfo> M_KEY_LEASE_PERIOD = LAYOUT.field("MkeyLeasePeriod", 208, 16);
    public static final Field<PortInfo> LOCAL_PORT = LAYOUT.field("LocalPort", 224, 8);
    public static final Field<PortInfo> WIDTH_ENABLED = LAYOUT.field("LinkWidthEnabled", 232, 8, PortFormats.WIDTHS);
    public static final Field<PortInfo> WIDTH_SUPPORTED =
            LAYOUT.field("LinkWidthSupported", 240, 8, PortFormats.SUPPORTED_WIDTHS);
    public static final Field<PortInfo> WIDTH_ACTIVE = LAYOUT.field("LinkWidthActive", 248, 8, PortFormats.WIDTH);
    public static final Field<PortInfo> SPEED_SUPPORTED =
            LAYOUT.field("LinkSpeedSupported", 256, 4, PortFormats.SPEEDS);
    public static final Field<PortInfo> STATE = LAYOUT.field("LinkState", 260, 4, PortFormats.STATE);
    public static final Field<PortInfo> PHYSICAL_STATE =
            LAYOUT.field("PhysLinkState", 264, 4, PortFormats.PHYSICAL_STATE);
    public static final Field<PortInfo> LINK_DOWN_DEFAULT =
            LAYOUT.field("LinkDownDefState", 268, 4, PortFormats.DOWN_DEFAULT);
    public static final Field<PortInfo> M_KEY_PROTECT_BITS = LAYOUT.field("ProtectBits", 272, 2);
    public static final Field<PortInfo> LMC = LAYOUT.field("LMC", 277, 3);
    public static final Field<PortInfo> SPEED_ACTIVE = LAYOUT.field("LinkSpeedActive", 280, 4, PortFormats.SPEED);
    public static final Field<PortInfo> SPEED_ENABLED = LAYOUT.field("LinkSpeedEnabled", 284, 4, PortFormats.SPEEDS);
    public static final Field<PortInfo> NEIGHBOR_MTU = LAYOUT.field("NeighborMTU", 288, 4, PortFormats.MTU);
    public static final Field<PortInfo> SM_SL = LAYOUT.field("SMSL", 292, 4);
    public static final Field<PortInfo> VL_CAP = LAYOUT.field("VLCap", 296, 4, PortFormats.VL_CAP);
    public static final Field<PortInfo> INIT_TYPE = LAYOUT.field("InitType", 300, 4, HEX);
    public static final Field<PortInfo> VL_HIGH_LIMIT = LAYOUT.field("VLHighLimit", 304, 8);
    public static final Field<PortInfo> VL_ARBITRATION_HIGH_CAP = LAYOUT.field("VLArbHighCap", 312, 8);
    public static final Field<PortInfo> VL_ARBITRATION_LOW_CAP = LAYOUT.field("VLArbLowCap", 320, 8);
    public static final Field<PortInfo> INIT_REPLY = LAYOUT.field("InitReply", 328, 4, HEX);
    public static final Field<PortInfo> MTU_CAP = LAYOUT.field("MtuCap", 332, 4, PortFormats.MTU);
    public static final Field<PortInfo> VL_STALL_COUNT = LAYOUT.field("VLStallCount", 336, 3);
    public static final Field<PortInfo> HOQ_LIFE = LAYOUT.field("HoqLife", 339, 5);
    public static final Field<PortInfo> OPERATIONAL_VLS = LAYOUT.field("OperVLs", 344, 4, PortFormats.OPERATIONAL_VLS);
    public static final Field<PortInfo> ENFORCE_INBOUND = LAYOUT.field("PartEnforceInb", 348, 1);
    public static final Field<PortInfo> ENFORCE_OUTBOUND = LAYOUT.field("PartEnforceOutb", 349, 1);
    public static final Field<PortInfo> FILTER_RAW_INBOUND = LAYOUT.field("FilterRawInb", 350, 1);
    public static final Field<PortInfo> FILTER_RAW_OUTBOUND = LAYOUT.field("FilterRawOutb", 351, 1);
    public static final Field<PortInfo> M_KEY_VIOLATIONS = LAYOUT.field("MkeyViolations", 352, 16);
    public static final Field<PortInfo> P_KEY_VIOLATIONS = LAYOUT.field("PkeyViolations", 368, 16);
    public static final Field<PortInfo> Q_KEY_VIOLATIONS = LAYOUT.field("QkeyViolations", 384, 16);
    public static final Field<PortInfo> GUID_CAP = LAYOUT.field("GuidCap", 400, 8);
    public static final Field<PortInfo> CLIENT_REREGISTER = LAYOUT.field("ClientReregister", 408, 1);
    public static final Field<PortInfo> P_KEY_TRAP_SUPPRESSION =
            LAYOUT.field("McastPkeyTrapSuppressionEnabled", 409, 2);
    public static final Field<PortInfo> SUBNET_TIMEOUT = LAYOUT.field("SubnetTimeout", 411, 5);
    public static final Field<PortInfo> RESPONSE_TIME = LAYOUT.field("RespTimeVal", 419, 5);
    public static final Field<PortInfo> LOCAL_PHYSICAL_ERRORS = LAYOUT.field("LocalPhysErr", 424, 4);
    public static final Field<PortInfo> OVERRUN_ERRORS = LAYOUT.field("OverrunErr", 428, 4);
    public static final Field<PortInfo> MAX_CREDIT_HINT = LAYOUT.field("MaxCreditHint", 432, 16);
    public static final Field<PortInfo> ROUND_TRIP = LAYOUT.field("RoundTrip", 456, 24);
    public static final Field<PortInfo> CAPABILITY_MASK2 =
            LAYOUT.field("CapabilityMask2", 480, 16, PortFormats.CAPABILITIES2);
    public static final Field<PortInfo> EXT_SPEED_ACTIVE =
            LAYOUT.field("LinkSpeedExtActive", 496, 4, PortFormats.EXT_SPEED);
    public static final Field<PortInfo> EXT_SPEED_SUPPORTED =
            LAYOUT.field("LinkSpeedExtSupported", 500, 4, PortFormats.EXT_SPEEDS);
    public static final Field<PortInfo> EXT_SPEED_ENABLED =
            LAYOUT.field("LinkSpeedExtEnabled", 507, 5, PortFormats.ENABLED_EXT_SPEEDS);
    public static final Field<PortInfo> EXT2_SPEED_ACTIVE =
            LAYOUT.field("LinkSpeedExtActive2", 449, 2, PortFormats.EXT2_SPEED);
    public static final Field<PortInfo> EXT2_SPEED_SUPPORTED =
            LAYOUT.field("LinkSpeedExtSupported2", 451, 2, PortFormats.EXT2_SPEEDS);
    public static final Field<PortInfo> EXT2_SPEED_ENABLED =
            LAYOUT.field("LinkSpeedExtEnabled2", 453, 3, PortFormats.EXT2_SPEEDS);

    private PortInfo() {}

    /** Whether the second capability mask is valid and has a bit. */
    public static boolean hasCapability2(Data<PortInfo> info, int bit) {
        return (info.get(CAPABILITY_MASK) & HAS_MASK2) != 0 && (info.get(CAPABILITY_MASK2) & bit) != 0;
    }

    /** The start of a Set that leaves a port as it is: 0 in the states and in the enabled rates means no change. */
    public static Data.Builder<PortInfo> unchanged(Data<PortInfo> now) {
        Data.Builder<PortInfo> set = now.toBuilder();
        Stream.of(STATE, PHYSICAL_STATE, WIDTH_ENABLED, SPEED_ENABLED, EXT_SPEED_ENABLED, EXT2_SPEED_ENABLED)
                .forEach(field -> set.set(field, 0));
        // A port refuses a Set without valid LIDs, so one that has none gets some, as from ibportstate.
        Stream.of(LID, SM_LID)
                .filter(field -> now.get(field) == 0 || now.get(field) == field.max())
                .forEach(field -> set.set(field, 0x1234));
        return set;
    }
}
