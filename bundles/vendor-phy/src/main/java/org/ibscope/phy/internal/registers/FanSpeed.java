package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** MFSM: one fan's speed. */
public record FanSpeed(Data<FanSpeed> data) {
    public static final Register<FanSpeed> REGISTER = new Register<>("MFSM", 0x9003, 8, FanSpeed::new);
    public static final Field<FanSpeed> FAN = REGISTER.field("tacho", 4, 4);
    public static final Field<FanSpeed> RPM = REGISTER.field("rpm", 48, 16);

    public int number() {
        return data.getInt(FAN);
    }

    public int rpm() {
        return data.getInt(RPM);
    }
}
