package org.ibscope.phy.internal.registers;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** MFCR: which fans a switch has. A fan here is one rotor, by the number of its tachometer. */
public record FanList(Data<FanList> data) {
    public static final Register<FanList> REGISTER = new Register<>("MFCR", 0x9001, 8, FanList::new);
    public static final Field<FanList> HIGH = REGISTER.field("tacho_active_msb", 32, 6);
    public static final Field<FanList> LOW = REGISTER.field("tacho_active", 38, 10);

    public static final int MOST = 16;

    public List<Integer> numbers() {
        return IntStream.range(0, MOST)
                .filter(fan -> isSet(data, HIGH, LOW, fan))
                .boxed()
                .toList();
    }

    /** A mask of fans lies in two fields. */
    static <T> boolean isSet(Data<T> data, Field<T> high, Field<T> low, int fan) {
        long mask = (data.get(high) << low.width()) | data.get(low);
        return ((mask >> fan) & 1) == 1;
    }
}
