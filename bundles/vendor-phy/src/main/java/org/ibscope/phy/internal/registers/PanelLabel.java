package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PLLP: where a port is on the front panel. */
public record PanelLabel(Data<PanelLabel> data) {
    public static final Register<PanelLabel> REGISTER =
            new Register<>("PLLP", 0x504a, 8, PanelLabel::new).forLocalPort();
    public static final Field<PanelLabel> CAGE = REGISTER.field("label_port", 22, 10);
    public static final Field<PanelLabel> IS_SPLIT = REGISTER.field("split_stat", 44, 4);
    public static final Field<PanelLabel> HALF = REGISTER.field("ipil_num", 52, 4);
    public static final Field<PanelLabel> SPLIT = REGISTER.field("split_num", 60, 4);

    /** It is 0 for a port that is not on the panel. */
    public int cage() {
        return data.getInt(CAGE);
    }

    /** Whether it says which part of its cage the port is. */
    public boolean namesPart() {
        return data.get(HALF) != 0 || data.get(IS_SPLIT) != 0;
    }

    @Override
    public String toString() {
        return cage()
                + (data.get(HALF) == 0 ? "" : "/" + data.get(HALF))
                + (data.get(IS_SPLIT) == 0 ? "" : "/" + (data.get(SPLIT) + 1));
    }
}
