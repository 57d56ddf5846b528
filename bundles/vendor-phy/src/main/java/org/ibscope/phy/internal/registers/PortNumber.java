package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PLIB: the InfiniBand number of one of the chip's ports. */
public record PortNumber(Data<PortNumber> data) {
    public static final Register<PortNumber> REGISTER =
            new Register<>("PLIB", 0x500a, 4, PortNumber::new).forLocalPort();
    public static final Field<PortNumber> IB_PORT = REGISTER.field("ib_port", 22, 10);

    /** The highest of any chip's own numbers, which is Quantum-3's. */
    public static final int LAST_LOCAL_PORT = 148;
}
