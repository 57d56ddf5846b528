package org.ibscope.phy.internal.registers;

import java.util.OptionalDouble;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** MTMP's sensor 0, which is the chip. Values are signed, in eighths of a degree. */
public record ChipTemperature(Data<ChipTemperature> data) {
    public static final Register<ChipTemperature> REGISTER = new Register<>("MTMP", 0x900a, 16, ChipTemperature::new);
    public static final Field<ChipTemperature> NOW = REGISTER.field("temperature", 48, 16);
    public static final Field<ChipTemperature> LIMIT = REGISTER.field("temperature_threshold_hi", 112, 16);

    public double celsius() {
        return (short) data.get(NOW) / 8.0;
    }

    /** Where the device raises its own alarm. Empty if it has set none. */
    public OptionalDouble limit() {
        double limit = (short) data.get(LIMIT) / 8.0;
        return limit > 0 ? OptionalDouble.of(limit) : OptionalDouble.empty();
    }
}
