package org.ibscope.mad.cc;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** How an adapter slows down when it is told of congestion. */
public final class CaCongestionSetting {
    public static final Layout<CaCongestionSetting> LAYOUT = Layout.of("CACongestionSetting", MadClass.CC, 0x16, 132);
    public static final Field<CaCongestionSetting> PORT_CONTROL = LAYOUT.field("Port_Control", 0, 16, Format.HEX);

    /** The service levels that a Set changes, from bit 0. */
    public static final Field<CaCongestionSetting> CONTROL_MAP = LAYOUT.field("Control_Map", 16, 16, Format.HEX);

    public static final Entries<CaCongestionSetting, Level> LEVELS =
            new Entries<>(LAYOUT, "Levels", 32, Level.ENTRY, 16);

    private CaCongestionSetting() {}

    /** One service level's. */
    public static final class Level {
        public static final Layout<Level> ENTRY = Layout.of("CACongestionEntry", MadClass.CC, 0x16, 8);
        public static final Field<Level> TIMER = ENTRY.field("CCTI_Timer", 0, 16);
        public static final Field<Level> INCREASE = ENTRY.field("CCTI_Increase", 16, 8);
        public static final Field<Level> TRIGGER_THRESHOLD = ENTRY.field("Trigger_Threshold", 24, 8);
        public static final Field<Level> MINIMUM = ENTRY.field("CCTI_Min", 32, 8);

        private Level() {}
    }
}
