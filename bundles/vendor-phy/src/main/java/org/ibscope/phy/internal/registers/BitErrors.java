package org.ibscope.phy.internal.registers;

import java.util.List;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PPCNT's group 0x16: a port's bit errors since they were last cleared. */
public record BitErrors(Data<BitErrors> data) {
    public static final Register<BitErrors> REGISTER =
            new Register<>("PPCNT.0x16", 0x5008, 140, BitErrors::new).forPort().with("grp", 26, 6, 0x16);
    public static final Field<BitErrors> MILLIS = REGISTER.field("time_since_last_clear", 64, 64);
    public static final Field<BitErrors> BITS = REGISTER.field("phy_received_bits", 128, 64);
    public static final Field<BitErrors> CORRECTED = REGISTER.field("phy_corrected_bits", 256, 64);
    public static final List<Field<BitErrors>> LANE_ERRORS = REGISTER.series("phy_raw_errors_lane", 320, 64, 8, 64);

    /** The rate is coefficient times 10^-magnitude. */
    public record Fields(Field<BitErrors> count, Field<BitErrors> magnitude, Field<BitErrors> coefficient) {}

    private static final Fields RAW = declare(BerKind.RAW, CORRECTED, 848),
            EFFECTIVE = declare(BerKind.EFFECTIVE, REGISTER.field("phy_effective_errors", 1056, 64), 880),
            SYMBOL = declare(BerKind.SYMBOL, REGISTER.field("phy_symbol_errors", 192, 64), 912);

    /** The magnitude of a link that has had no errors. */
    public static final int NO_ERRORS = 255;

    private static Fields declare(BerKind kind, Field<BitErrors> count, int offset) {
        return new Fields(
                count,
                REGISTER.field(kind + "_ber_magnitude", offset, 8),
                REGISTER.field(kind + "_ber_coef", offset + 12, 4));
    }

    public static Fields fields(BerKind kind) {
        return switch (kind) {
            case RAW -> RAW;
            case EFFECTIVE -> EFFECTIVE;
            case SYMBOL -> SYMBOL;
        };
    }

    public double seconds() {
        return Register.unsigned(data.get(MILLIS)) / 1000;
    }

    public double bits() {
        return Register.unsigned(data.get(BITS));
    }

    /** The rate as the device gives it, to one digit. */
    public double rate(BerKind kind) {
        int magnitude = data.getInt(fields(kind).magnitude);
        return magnitude == NO_ERRORS ? 0 : data.get(fields(kind).coefficient) / Math.pow(10, magnitude);
    }

    public double count(BerKind kind) {
        double count = Register.unsigned(data.get(fields(kind).count));
        if (kind != BerKind.RAW) {
            return count;
        }
        double lanes = 0;
        for (int lane = 0; lane < LANE_ERRORS.size(); lane++) {
            lanes += laneErrors(lane);
        }
        return Math.max(count, lanes);
    }

    public double laneErrors(int lane) {
        return Register.unsigned(data.get(LANE_ERRORS.get(lane)));
    }
}
