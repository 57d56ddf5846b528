package org.ibscope.mad.smp;

import static org.ibscope.mad.layout.Format.HEX;

import java.util.Arrays;
import java.util.Set;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** Mellanox's own link speeds; the modifier is the port. FDR10 reads as QDR everywhere else. */
public final class MlnxExtPortInfo {
    /** The bit for FDR10 in the three speed fields. */
    public static final int FDR10 = 1;

    public static final Layout<MlnxExtPortInfo> LAYOUT = Layout.smp("MlnxExtPortInfo", 0xff90);
    public static final Field<MlnxExtPortInfo> STATE_CHANGE_ENABLE = LAYOUT.field("StateChangeEnable", 24, 8, HEX);
    public static final Field<MlnxExtPortInfo> SPEED_SUPPORTED = LAYOUT.field("LinkSpeedSupported", 56, 8, HEX);
    public static final Field<MlnxExtPortInfo> SPEED_ENABLED = LAYOUT.field("LinkSpeedEnabled", 88, 8, HEX);
    public static final Field<MlnxExtPortInfo> SPEED_ACTIVE = LAYOUT.field("LinkSpeedActive", 120, 8, HEX);

    private static final int BULL = 0x119f;

    /** First and last device ids: SwitchX to Quantum, ConnectX-3 to ConnectX-6, and BlueField. */
    private static final int[][] DEVICES = {
        {0xc738, 0xc73b},
        {0xc839, 0xc839},
        {0xcb20, 0xcb20},
        {0xcf08, 0xcf09},
        {0xd2f0, 0xd2f0},
        {0x1003, 0x101b},
        {0xa2d2, 0xa2d2}
    };

    /** The same chips under Bull's ids. */
    private static final Set<Integer> BULL_DEVICES = Set.of(
            0x1b02, 0x1b33, 0x1b40, 0x1b41, 0x1b50, 0x1b60, 0x1b61, 0x1b73, 0x1b83, 0x1b93, 0x1b94, 0x1ba0, 0x1bb4,
            0x1bb5, 0x1bc4, 0x1bc5, 0x1bc6, 0x1bd0, 0x1bd1, 0x1bd2, 0x1bd3, 0x1bd4, 0x1bd5, 0x1bf0);

    private MlnxExtPortInfo() {}

    /** Whether infiniband-diags asks a device for it. Others may not take the question well. */
    public static boolean isKnownTo(Data<NodeInfo> node) {
        int device = node.getInt(NodeInfo.DEVICE_ID);
        return Arrays.stream(DEVICES).anyMatch(range -> device >= range[0] && device <= range[1])
                || (node.get(NodeInfo.VENDOR_ID) == BULL && BULL_DEVICES.contains(device));
    }
}
