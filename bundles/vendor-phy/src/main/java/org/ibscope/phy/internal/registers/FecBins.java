package org.ibscope.phy.internal.registers;

import java.util.List;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;

/** PPHCR: how many corrected symbols each bin of the histogram stands for. */
public record FecBins(Data<FecBins> data) {
    public static final Register<FecBins> REGISTER = new Register<>("PPHCR", 0x503e, 80, FecBins::new).forPort();
    public static final Field<FecBins> TYPE = REGISTER.field("active_hist_type", 0, 4);
    public static final Field<FecBins> COUNT = REGISTER.field("num_of_bins", 40, 8);
    public static final List<Field<FecBins>> HIGH = REGISTER.series("high_val_", 140, 4, FecHistogram.BINS, 32);
    public static final List<Field<FecBins>> LOW = REGISTER.series("low_val_", 156, 4, FecHistogram.BINS, 32);

    public static final int KP4 = 1, LOW_LATENCY = 2, KR4 = 3;

    /** The most symbols that FEC corrects in a codeword. It is 0 if the link has no such code. */
    public int correctable() {
        return switch (data.getInt(TYPE)) {
            case KP4 -> 15;
            case LOW_LATENCY, KR4 -> 7;
            default -> 0;
        };
    }

    public int count() {
        return correctable() == 0 ? 0 : Math.min(data.getInt(COUNT), FecHistogram.BINS);
    }

    public int fewest(int bin) {
        return data.getInt(LOW.get(bin));
    }

    /** "3", or "4-7". */
    public String name(int bin) {
        long most = data.get(HIGH.get(bin));
        return fewest(bin) + (most > fewest(bin) ? "-" + most : "");
    }
}
