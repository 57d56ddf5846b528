package org.ibscope.phy.internal.registers;

import java.util.List;
import java.util.Optional;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PDDR's page 0: how a link runs. */
public record LinkStatus(Data<LinkStatus> data) {
    public static final Register<LinkStatus> REGISTER =
            new Register<>("PDDR.0", 0x5031, 40, LinkStatus::new).forPort().with("page_select", 56, 8, 0);
    public static final Field<LinkStatus> CABLE_SPEEDS = REGISTER.field("cable_link_speed_cap", 208, 16);
    public static final Field<LinkStatus> SPEED = REGISTER.field("link_speed_active", 240, 16);
    public static final Field<LinkStatus> FEC = REGISTER.field("fec_mode_active", 288, 16);

    public static final int EDR = 0x20, HDR = 0x40, NDR = 0x80, XDR = 0x100;

    /** From bit 0 up. */
    public static final List<LinkSpeed> SPEED_BITS = List.of(
            LinkSpeed.SDR,
            LinkSpeed.DDR,
            LinkSpeed.QDR,
            LinkSpeed.FDR10,
            LinkSpeed.FDR,
            LinkSpeed.EDR,
            LinkSpeed.HDR,
            LinkSpeed.NDR,
            LinkSpeed.XDR);

    /** The highest speed that the firmware finds the cable fit for. */
    public Optional<LinkSpeed> cableSpeed() {
        return highest(data.getInt(CABLE_SPEEDS), SPEED_BITS);
    }

    /** Empty if no bit is set, or one that is not known. */
    static Optional<LinkSpeed> highest(int mask, List<LinkSpeed> bits) {
        int bit = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(mask);
        return bit < 0 || bit >= bits.size() ? Optional.empty() : Optional.of(bits.get(bit));
    }

    /** A bit for each speed, as {@link #HDR}. It is 0 if the device does not say. */
    public int speed() {
        return data.getInt(SPEED);
    }

    public FecMode fec() {
        return new FecMode(data.getInt(FEC));
    }
}
