package org.ibscope.porttools.internal.cc;

import org.ibscope.util.InputException;
import org.ibscope.util.Text;

/** The attributes of congestion control, by the short names that the tools take beside the long ones. */
enum Attribute {
    CP("ClassPortInfo"),
    CI("CongestionInfo"),
    CK("CongestionKeyInfo"),
    CL("CongestionLog"),
    SS("SwitchCongestionSetting"),
    SP("SwitchPortCongestionSetting"),
    CS("CACongestionSetting"),
    CT("CongestionControlTable"),
    TI("Timestamp");

    final String longName;

    Attribute(String longName) {
        this.longName = longName;
    }

    static Attribute named(String name) {
        for (Attribute each : values()) {
            if (each.name().equalsIgnoreCase(name) || each.longName.equalsIgnoreCase(name)) {
                return each;
            }
        }
        throw new InputException("There is no operation " + Text.quote(name) + "; --help lists them");
    }
}
