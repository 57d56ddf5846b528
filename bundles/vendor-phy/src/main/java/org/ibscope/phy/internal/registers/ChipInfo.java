package org.ibscope.phy.internal.registers;

import java.util.List;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** What GeneralInfo says about a device's registers. */
public record ChipInfo(Data<ChipInfo> data) {
    public static final Layout<ChipInfo> LAYOUT = Layout.of("GeneralInfo", MadClass.vendor(0x0a, 0), 0x17, 140);
    public static final Field<ChipInfo> DEVICE = LAYOUT.field("device_id", 80, 16);
    public static final Field<ChipInfo> TECHNOLOGY = LAYOUT.field("technology", 112, 5);
    public static final BytesField<ChipInfo> BOARD = LAYOUT.text("psid", 448, 128);
    public static final Field<ChipInfo> HAS_BLOCK_GMP = LAYOUT.field("access_register", 1099, 1);

    private static final int NM_40 = 1, NM_28 = 2;

    public boolean hasRegisters() {
        return data.get(HAS_BLOCK_GMP) == 1;
    }

    /** EDR's chips have no retransmission, and so no symbol errors apart from the effective ones. */
    public boolean countsSymbolErrors() {
        return data.get(TECHNOLOGY) != NM_28 && data.get(TECHNOLOGY) != NM_40;
    }

    /** Equal for devices that are built alike. */
    public List<Object> board() {
        return List.of(data.get(DEVICE), data.text(BOARD));
    }
}
