package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** FORE: the fans that are outside the switch's own limits. */
public record FanAlarms(Data<FanAlarms> data) {
    public static final Register<FanAlarms> REGISTER = new Register<>("FORE", 0x9007, 12, FanAlarms::new);
    public static final Field<FanAlarms> SLOW_HIGH = REGISTER.field("fan_under_limit_msb", 0, 6);
    public static final Field<FanAlarms> SLOW_LOW = REGISTER.field("fan_under_limit", 6, 10);
    public static final Field<FanAlarms> FAST_HIGH = REGISTER.field("fan_over_limit_msb", 32, 6);
    public static final Field<FanAlarms> FAST_LOW = REGISTER.field("fan_over_limit", 38, 10);

    public boolean isSlow(int fan) {
        return FanList.isSet(data, SLOW_HIGH, SLOW_LOW, fan);
    }

    public boolean isFast(int fan) {
        return FanList.isSet(data, FAST_HIGH, FAST_LOW, fan);
    }
}
