package org.ibscope.phy.internal.sim;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.IntStream;
import org.ibscope.fabric.sim.SimulatedPort;
import org.ibscope.fabric.sim.SimulatedState;
import org.ibscope.mad.layout.Data;
import org.ibscope.phy.internal.registers.BerKind;
import org.ibscope.phy.internal.registers.BitErrors;
import org.ibscope.phy.internal.registers.FecBins;
import org.ibscope.phy.internal.registers.FecHistogram;

/** The bit errors of a simulated port, which grow with time. A rate that is set before the first reading has always held. */
record SimulatedErrors(SimulatedPort port, double now) {
    /** Keys in a port's state. Those that end in a dot are followed by a kind of BER. */
    static final String RATE = "phy.ber.", TAIL = "phy.tail";

    private static final String COUNT = "phy.errors.", COUNTED_AT = "phy.counted";
    private static final double UPTIME_SECONDS = 10 * 3600,
            USUAL_RAW_BER = 2e-10,
            BITS_PER_SECOND = 2.125e11,
            CODEWORD_BITS = 2720;
    private static final int BINS = 8;

    private double bits() {
        return (UPTIME_SECONDS + now) * BITS_PER_SECOND;
    }

    Data<BitErrors> counts() {
        SimulatedState state = port.state();
        double oldBits = (UPTIME_SECONDS + state.decimal(COUNTED_AT, -UPTIME_SECONDS)) * BITS_PER_SECOND;
        state.setDecimal(COUNTED_AT, now);
        Data.Builder<BitErrors> answer = BitErrors.REGISTER
                .request()
                .set(BitErrors.MILLIS, (long) (1000 * (UPTIME_SECONDS + now)))
                .set(BitErrors.BITS, (long) bits());
        for (BerKind kind : BerKind.values()) {
            double usual = kind == BerKind.RAW ? USUAL_RAW_BER : 0;
            double planted = state.decimal(RATE + kind, -1);
            double count = planted < 0
                    ? bits() * usual
                    : state.decimal(COUNT + kind, oldBits * usual) + (bits() - oldBits) * planted;
            if (planted >= 0) {
                state.setDecimal(COUNT + kind, count);
            }
            BigDecimal rate = BigDecimal.valueOf(count / bits()).round(new MathContext(1));
            BitErrors.Fields fields = BitErrors.fields(kind);
            answer.set(fields.count(), (long) count)
                    .set(
                            fields.coefficient(),
                            count < 1 ? 15 : rate.unscaledValue().longValue())
                    .set(fields.magnitude(), count < 1 ? BitErrors.NO_ERRORS : rate.scale());
        }
        return answer.build();
    }

    /** The counts fall evenly on a scale of logarithms, to about a thousand in the last bin that is used. */
    Data<FecHistogram> histogram() {
        long last = port.state().number(TAIL, 2);
        Data.Builder<FecHistogram> answer = FecHistogram.REGISTER.request();
        for (int bin = 0; bin <= last; bin++) {
            answer.set(FecHistogram.COUNTS, bin, (long)
                    (bits() / CODEWORD_BITS * Math.pow(10, -9.5 * bin / Math.max(1, last))));
        }
        return answer.build();
    }

    static Data<FecBins> bins() {
        Data.Builder<FecBins> answer = FecBins.REGISTER
                .request()
                .set(FecBins.TYPE, FecBins.LOW_LATENCY)
                .set(FecBins.COUNT, BINS);
        IntStream.range(0, BINS)
                .forEach(bin -> answer.set(FecBins.LOW.get(bin), bin).set(FecBins.HIGH.get(bin), bin));
        return answer.build();
    }
}
