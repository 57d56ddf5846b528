package org.ibscope.phy.internal.registers;

import java.util.List;
import java.util.stream.Stream;
import org.ibscope.fabric.check.SerialNumbers;
import org.ibscope.mad.layout.BytesField;
import org.ibscope.mad.layout.Layout;
import org.ibscope.mad.transport.MadHeader;
import org.osgi.service.component.annotations.Component;

/** The serial numbers of devices and modules. */
@Component
public final class RegisterSerials implements SerialNumbers {
    @Override
    public boolean knows(byte[] mad) {
        return Registers.ALL.stream().anyMatch(register -> isAbout(mad, register));
    }

    private static boolean isAbout(byte[] mad, Register<?> register) {
        return MadHeader.CLASS.read(mad) == register.layout().madClass().id()
                && MadHeader.ATTRIBUTE.read(mad) == register.layout().id()
                && MadHeader.MODIFIER.read(mad) == register.id();
    }

    @Override
    public List<Place> in(byte[] answer) {
        return Stream.concat(
                        in(answer, Product.REGISTER, Product.SERIAL),
                        in(answer, ModuleInfo.REGISTER, ModuleInfo.SERIAL))
                .toList();
    }

    private static <T> Stream<Place> in(byte[] mad, Register<T> register, BytesField<T> serial) {
        Layout<T> layout = register.layout();
        int start = layout.madClass().dataOffset();
        return isAbout(mad, register)
                        && mad.length >= start + layout.size()
                        && register.isPageOf(layout.decode(mad, start))
                ? Stream.of(new Place(start + serial.offset() / 8, serial.width() / 8))
                : Stream.empty();
    }
}
