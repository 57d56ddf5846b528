package org.ibscope.mad.cc;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** The marking of a block of a switch's ports; the modifier is the block. */
public final class SwitchPortCongestionSetting {
    public static final Layout<SwitchPortCongestionSetting> LAYOUT =
            Layout.of("SwitchPortCongestionSetting", MadClass.CC, 0x15, 192);
    public static final Entries<SwitchPortCongestionSetting, Element> PORTS =
            new Entries<>(LAYOUT, "Ports", 0, Element.ENTRY, 48);

    private SwitchPortCongestionSetting() {}

    /** One port's. */
    public static final class Element {
        public static final Layout<Element> ENTRY =
                Layout.of("SwitchPortCongestionSettingElement", MadClass.CC, 0x15, 4);
        public static final Field<Element> VALID = ENTRY.field("Valid", 0, 1);
        public static final Field<Element> CONTROL_TYPE = ENTRY.field("Control_Type", 1, 1);
        public static final Field<Element> THRESHOLD = ENTRY.field("Threshold", 4, 4, Format.HEX);
        public static final Field<Element> PACKET_SIZE = ENTRY.field("Packet_Size", 8, 8);
        public static final Field<Element> MARKING_RATE = ENTRY.field("Cong_Parm_Marking_Rate", 16, 16);

        private Element() {}
    }
}
