package org.ibscope.mad.cc;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** When a switch marks packets. In the two masks, port 0 is the lowest bit of the last byte. */
public final class SwitchCongestionSetting {
    public static final Layout<SwitchCongestionSetting> LAYOUT =
            Layout.of("SwitchCongestionSetting", MadClass.CC, 0x14, 76);

    /** What a Set changes, from bit 0: the victims, the credits, threshold and size, credit starvation, the rate. */
    public static final Field<SwitchCongestionSetting> CONTROL_MAP = LAYOUT.field("Control_Map", 0, 32, Format.HEX);

    public static final BytesField<SwitchCongestionSetting> VICTIM_MASK = LAYOUT.bytes("Victim_Mask", 32, 256);
    public static final BytesField<SwitchCongestionSetting> CREDIT_MASK = LAYOUT.bytes("Credit_Mask", 288, 256);
    public static final Field<SwitchCongestionSetting> THRESHOLD = LAYOUT.field("Threshold", 544, 4, Format.HEX);
    public static final Field<SwitchCongestionSetting> PACKET_SIZE = LAYOUT.field("Packet_Size", 552, 8);
    public static final Field<SwitchCongestionSetting> STARVATION_THRESHOLD =
            LAYOUT.field("CS_Threshold", 560, 4, Format.HEX);

    /** Coded as an entry of the {@link CongestionControlTable} is. */
    public static final Field<SwitchCongestionSetting> STARVATION_DELAY =
            LAYOUT.field("CS_ReturnDelay", 576, 16, Format.HEX);

    public static final Field<SwitchCongestionSetting> MARKING_RATE = LAYOUT.field("Marking_Rate", 592, 16);

    private SwitchCongestionSetting() {}
}
