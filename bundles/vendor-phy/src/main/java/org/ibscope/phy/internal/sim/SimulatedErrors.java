package org.ibscope.phy.internal.sim;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    static final String RATE = "phy.ber.", TAIL = "phy.tail", COUNTERS = "phy.counters";

    private static final String COUNT = "phy.errors.",
            COUNTED_AT = "phy.counted",
            BITS = "phy.bits",
            CLEARED_AT = "phy.cleared";
    private static final double UPTIME_SECONDS = 10 * 3600,
            USUAL_RAW_BER = 2e-10,
            LINE_BITS_PER_DATA_BYTE = 8.5,
            CODEWORD_BITS = 2720;
    private static final int BINS = 8;

    private double bits() {
        SimulatedState state = port.state();
        double bytesPerSecond = state.text(COUNTERS, "").equals("stuck") && state.decimal(BITS, -1) >= 0
                ? 0
                : port.rate()
                        .map(rate -> 1.0 * rate.dataBytesPerSecond().orElse(0))
                        .orElse(0.0);
        return state.decimal(BITS, 0)
                + (now - state.decimal(COUNTED_AT, -UPTIME_SECONDS)) * bytesPerSecond * LINE_BITS_PER_DATA_BYTE;
    }

    /** A fault does not know the time, so the counters are cleared at the next reading. */
    private void clearIfAsked() {
        SimulatedState state = port.state();
        if (state.text(COUNTERS, "").equals("cleared")) {
            state.setText(COUNTERS, "running");
            state.setDecimal(CLEARED_AT, now);
            state.setDecimal(COUNTED_AT, now);
            state.setDecimal(BITS, 0);
            Stream.of(BerKind.values()).forEach(kind -> state.setDecimal(COUNT + kind, 0));
        }
    }

    Data<BitErrors> counts() {
        clearIfAsked();
        SimulatedState state = port.state();
        double oldBits = state.decimal(BITS, 0);
        double bits = bits();
        state.setDecimal(BITS, bits);
        state.setDecimal(COUNTED_AT, now);
        Data.Builder<BitErrors> answer = BitErrors.REGISTER
                .request()
                .set(BitErrors.MILLIS, (long) (1000 * (now - state.decimal(CLEARED_AT, -UPTIME_SECONDS))))
                .set(BitErrors.BITS, (long) bits);

        for (BerKind kind : BerKind.values()) {
            double usual = kind == BerKind.RAW ? USUAL_RAW_BER : 0;
            double planted = state.decimal(RATE + kind, -1);
            double count = planted < 0
                    ? bits * usual
                    : state.decimal(COUNT + kind, oldBits * usual) + (bits - oldBits) * planted;
            if (planted >= 0) {
                state.setDecimal(COUNT + kind, count);
            }
            BigDecimal rate = BigDecimal.valueOf(count / Math.max(1, bits)).round(new MathContext(1));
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
