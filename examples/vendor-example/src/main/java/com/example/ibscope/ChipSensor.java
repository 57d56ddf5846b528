package com.example.ibscope;

import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.layout.MadClass;

/** A made-up attribute in a made-up vendor class. No real device has it, but {@link ChipSensorAgent} simulates it. */
final class ChipSensor {
    /** Put your own OUI here. */
    private static final int OUI = 0x02acbe;

    static final Layout<ChipSensor> LAYOUT = Layout.of("ChipSensor", MadClass.vendor(0x40, OUI), 0x10, 4);
    static final Field<ChipSensor> CELSIUS = LAYOUT.field("Celsius", 0, 16);

    private ChipSensor() {}
}
