package org.ibscope.mad.cc;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Format;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** A node's latest congestion events. Its type says whether the fields of a switch or of an adapter follow. */
public final class CongestionLog {
    /** Values of {@link #TYPE}. */
    public static final int SWITCH = 1, ADAPTER = 2;

    /** Unlike the other attributes of its class, it begins right after the key. */
    public static final Layout<CongestionLog> LAYOUT =
            Layout.of("CongestionLog", new MadClass(MadClass.CC.id(), MadClass.CC.version(), 32, 0), 0x13, 224);

    public static final Field<CongestionLog> TYPE = LAYOUT.field("LogType", 0, 8);
    public static final Field<CongestionLog> FLAGS = LAYOUT.field("CongestionFlags", 8, 8, Format.HEX);

    public static final Field<CongestionLog> SWITCH_EVENT_COUNT = LAYOUT.field("LogEventsCounter", 16, 16);
    public static final Field<CongestionLog> SWITCH_TIME = LAYOUT.field("CurrentTimeStamp", 32, 32);
    public static final BytesField<CongestionLog> SWITCH_PORTS = LAYOUT.bytes("PortMap", 64, 256);
    public static final Entries<CongestionLog, SwitchEvent> SWITCH_EVENTS =
            new Entries<>(LAYOUT, "SwitchEvents", 320, SwitchEvent.ENTRY, 15);

    public static final Field<CongestionLog> ADAPTER_EVENT_COUNT = LAYOUT.field("ThresholdEventCounter", 16, 16);
    public static final Field<CongestionLog> ADAPTER_LEVELS =
            LAYOUT.field("ThresholdCongestionEventMap", 32, 16, Format.HEX);
    public static final Field<CongestionLog> ADAPTER_TIME = LAYOUT.field("CurrentTimeStamp", 64, 32);
    public static final Entries<CongestionLog, AdapterEvent> ADAPTER_EVENTS =
            new Entries<>(LAYOUT, "AdapterEvents", 96, AdapterEvent.ENTRY, 13);

    private CongestionLog() {}

    /** A packet that a switch marked. All zeros is no event. */
    public static final class SwitchEvent {
        public static final Layout<SwitchEvent> ENTRY = Layout.of("CongestionLogEventSwitch", MadClass.CC, 0x13, 12);
        public static final Field<SwitchEvent> SLID = ENTRY.field("SLID", 0, 16);
        public static final Field<SwitchEvent> DLID = ENTRY.field("DLID", 16, 16);
        public static final Field<SwitchEvent> SL = ENTRY.field("SL", 32, 4);
        public static final Field<SwitchEvent> TIME = ENTRY.field("Timestamp", 64, 32);

        private SwitchEvent() {}
    }

    /** A flow that passed an adapter's threshold. All zeros is no event. */
    public static final class AdapterEvent {
        public static final Layout<AdapterEvent> ENTRY = Layout.of("CongestionLogEventCA", MadClass.CC, 0x13, 16);
        public static final Field<AdapterEvent> LOCAL_QP = ENTRY.field("Local_QP_CN_Entry", 0, 24);
        public static final Field<AdapterEvent> SL = ENTRY.field("SL_CN_Entry", 24, 4);
        public static final Field<AdapterEvent> SERVICE_TYPE = ENTRY.field("Service_Type_CN_Entry", 28, 4, Format.HEX);
        public static final Field<AdapterEvent> REMOTE_QP = ENTRY.field("Remote_QP_Number_CN_Entry", 32, 24);
        public static final Field<AdapterEvent> LOCAL_LID = ENTRY.field("Local_LID_CN", 64, 16);
        public static final Field<AdapterEvent> REMOTE_LID = ENTRY.field("Remote_LID_CN_Entry", 80, 16);
        public static final Field<AdapterEvent> TIME = ENTRY.field("Timestamp_CN_Entry", 96, 32);

        private AdapterEvent() {}
    }
}
