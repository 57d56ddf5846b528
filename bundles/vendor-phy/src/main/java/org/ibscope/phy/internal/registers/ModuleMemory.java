package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** CableInfo: a module's memory. It is an SMP, so unlike a register it can be read at an adapter that has no link. */
public final class ModuleMemory {
    public static final Layout<ModuleMemory> LAYOUT = Layout.smp("CableInfo", 0xff60);
    private static final Field<ModuleMemory> I2C_ADDRESS = LAYOUT.field("i2c_device_address", 0, 8);
    private static final Field<ModuleMemory> SIZE = LAYOUT.field("size", 48, 16);
    public static final Field<ModuleMemory> FIRST_BYTE = LAYOUT.field("identifier", 128, 8);

    /** Whose attribute it is. Another maker may use its number for something else. */
    public static final int VENDOR = 0x2c9;

    /** The status of an empty cage. */
    public static final int NO_CABLE = 0x0300;

    /** Asks for byte 0 alone, which is the module's type. Later bytes hold alarms that a read clears. */
    public static final Data<ModuleMemory> IDENTIFIER =
            LAYOUT.builder().set(I2C_ADDRESS, 0x50).set(SIZE, 1).build();

    private ModuleMemory() {}
}
