package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PDDR's page 0: how a link runs. */
public record LinkStatus(Data<LinkStatus> data) {
    public static final Register<LinkStatus> REGISTER =
            new Register<>("PDDR.0", 0x5031, 40, LinkStatus::new).forPort().with("page_select", 56, 8, 0);
    public static final Field<LinkStatus> SPEED = REGISTER.field("link_speed_active", 240, 16);
    public static final Field<LinkStatus> FEC = REGISTER.field("fec_mode_active", 288, 16);

    public static final int EDR = 0x20, HDR = 0x40, NDR = 0x80, XDR = 0x100;

    /** A bit for each speed, as {@link #HDR}. It is 0 if the device does not say. */
    public int speed() {
        return data.getInt(SPEED);
    }

    public FecMode fec() {
        return new FecMode(data.getInt(FEC));
    }
}
