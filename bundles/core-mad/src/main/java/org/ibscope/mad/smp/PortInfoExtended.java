package org.ibscope.mad.smp;

import static org.ibscope.mad.layout.Format.HEX;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** A port's forward error correction modes; the modifier is the port. */
public final class PortInfoExtended {
    public static final Layout<PortInfoExtended> LAYOUT = Layout.smp("PortInfoExtended", 0x33);
    public static final Field<PortInfoExtended> CAPABILITY_MASK = LAYOUT.field("CapMask", 0, 32, HEX);
    public static final Field<PortInfoExtended> FEC_ACTIVE = LAYOUT.field("FECModeActive", 32, 16);
    public static final Field<PortInfoExtended> FDR_SUPPORTED = LAYOUT.field("FDRFECModeSupported", 48, 16, HEX);
    public static final Field<PortInfoExtended> FDR_ENABLED = LAYOUT.field("FDRFECModeEnabled", 64, 16, HEX);
    public static final Field<PortInfoExtended> EDR_SUPPORTED = LAYOUT.field("EDRFECModeSupported", 80, 16, HEX);
    public static final Field<PortInfoExtended> EDR_ENABLED = LAYOUT.field("EDRFECModeEnabled", 96, 16, HEX);
    public static final Field<PortInfoExtended> HDR_SUPPORTED = LAYOUT.field("HDRFECModeSupported", 112, 16, HEX);
    public static final Field<PortInfoExtended> HDR_ENABLED = LAYOUT.field("HDRFECModeEnabled", 128, 16, HEX);
    public static final Field<PortInfoExtended> NDR_SUPPORTED = LAYOUT.field("NDRFECModeSupported", 144, 16, HEX);
    public static final Field<PortInfoExtended> NDR_ENABLED = LAYOUT.field("NDRFECModeEnabled", 160, 16, HEX);

    private PortInfoExtended() {}

    /** Whether the link runs Reed-Solomon FEC, which is mode 2 or 4. */
    public static boolean usesRsFec(Data<PortInfoExtended> info) {
        return (info.get(CAPABILITY_MASK) & 1) != 0 && (info.get(FEC_ACTIVE) == 2 || info.get(FEC_ACTIVE) == 4);
    }
}
