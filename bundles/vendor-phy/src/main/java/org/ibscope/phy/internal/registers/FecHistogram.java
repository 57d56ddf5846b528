package org.ibscope.phy.internal.registers;

import org.ibscope.mad.layout.ArrayField;
import org.ibscope.mad.layout.Data;

/** PPCNT's group 0x23: codewords, by how many symbols FEC corrected in them. {@link FecBins} says what each bin holds. */
public record FecHistogram(Data<FecHistogram> data) {
    public static final int BINS = 16;
    public static final Register<FecHistogram> REGISTER = new Register<>("PPCNT.0x23", 0x5008, 136, FecHistogram::new)
            .forPort()
            .with("grp", 26, 6, 0x23);
    public static final ArrayField<FecHistogram> COUNTS = REGISTER.layout().array("hist", 64, 64, BINS);

    public double count(int bin) {
        return Register.unsigned(data.get(COUNTS, bin));
    }

    /** It is -1 if all bins are empty. */
    public int lastUsedBin() {
        int bin = BINS - 1;
        while (bin >= 0 && data.get(COUNTS, bin) == 0) {
            bin--;
        }
        return bin;
    }
}
