package org.ibscope.phy.internal.registers;

import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;

/** MSPS. NVIDIA names none of its fields: their meaning is unconfirmed, and rests on what others saw on real switches. */
public record PowerSupplies(Data<PowerSupplies> data) {
    public static final Register<PowerSupplies> REGISTER = new Register<>("MSPS", 0x900d, 92, PowerSupplies::new);
    public static final List<ArrayField<PowerSupplies>> WORDS =
            List.of(REGISTER.layout().array("psu0", 0, 32, 3), REGISTER.layout().array("psu1", 640, 32, 3));

    public static final int STATUS = 0, FAN = 1, WATTS = 2;
    public static final long PRESENT = 0x5000_0000, DC_GOOD = 0x10, FAN_GOOD = 2;

    /** What managed switches give, whose own software watches the fan. */
    private static final long FAN_NOT_TOLD = 3;

    /** Only the patterns that are plain have a meaning. */
    public enum State {
        OK,
        NO_POWER,
        ABSENT,
        UNKNOWN;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /**
     * One slot.
     *
     * @param number from 1, as on the switch
     */
    public record Supply(int number, State state, OptionalInt watts, boolean hasBadFan) {
        public boolean isGood() {
            return state == State.OK && !hasBadFan;
        }
    }

    /** None where all is zero, as when a chassis feeds the switch. */
    public List<Supply> all() {
        List<Supply> supplies =
                IntStream.range(0, WORDS.size()).mapToObj(this::supply).toList();
        return supplies.stream().allMatch(supply -> supply.state == State.ABSENT) ? List.of() : supplies;
    }

    private Supply supply(int index) {
        long status = data.get(WORDS.get(index), STATUS);
        long watts = data.get(WORDS.get(index), WATTS) & 0x7fff_ffff;
        long known = status & 0xf000_00f0L;
        State state = status == 0
                ? State.ABSENT
                : known == (PRESENT | DC_GOOD) ? State.OK : known == PRESENT ? State.NO_POWER : State.UNKNOWN;
        return new Supply(
                index + 1,
                state,
                state == State.OK && watts > 0 ? OptionalInt.of((int) watts) : OptionalInt.empty(),
                state == State.OK && hasBadFan(index));
    }

    /** A 0 counts only beside a good fan, since firmware that does not tell leaves both at 0. */
    private boolean hasBadFan(int index) {
        long fan = fan(index);
        return fan == 0 ? fan(1 - index) == FAN_GOOD : fan != FAN_GOOD && fan != FAN_NOT_TOLD;
    }

    private long fan(int index) {
        return data.get(WORDS.get(index), FAN) & 0xf;
    }
}
