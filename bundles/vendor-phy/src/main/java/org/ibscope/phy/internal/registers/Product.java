package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Data;

/** MSGI: what is printed on a device. */
public record Product(Data<Product> data) {
    public static final Register<Product> REGISTER = new Register<>("MSGI", 0x9021, 52, Product::new);
    public static final BytesField<Product> SERIAL = REGISTER.layout().text("serial_number", 0, 192);
    public static final BytesField<Product> PART = REGISTER.layout().text("part_number", 256, 160);

    public String serial() {
        return Register.text(data, SERIAL);
    }

    public String part() {
        return Register.text(data, PART);
    }
}
