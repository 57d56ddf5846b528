package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.pm.PortSamplesControl;
import org.ibscope.mad.pm.PortSamplesResult;

/** A node's PortSamplesControl, which samples one port at a time. It has five counters of 32 bits. */
final class Sampler {
    private static final int TICK = 255, WIDTH_32 = 4, COUNTERS = 5;
    /** CounterMasks1to9 has three bits for each counter. 001 marks counters 1 to 4 as present. */
    private static final int MASKS_1_TO_9 = 0b001_001_001_001 << 15;

    private Data<PortSamplesControl> programmed =
            PortSamplesControl.LAYOUT.builder().build();
    private final long[] counts = new long[COUNTERS];
    private double begins;
    private double ends;

    private int status(double now) {
        return now >= ends
                ? PortSamplesControl.DONE
                : now < begins ? PortSamplesControl.STARTED : PortSamplesControl.RUNNING;
    }

    Data<PortSamplesControl> control(int port, double now) {
        return programmed.toBuilder()
                .set(PortSamplesControl.PORT_SELECT, port)
                .set(PortSamplesControl.TICK, TICK)
                .set(PortSamplesControl.COUNTER_WIDTH, WIDTH_32)
                .set(PortSamplesControl.COUNTER_MASK0, 1)
                .set(PortSamplesControl.COUNTER_MASKS_1_TO_9, MASKS_1_TO_9)
                .set(PortSamplesControl.STATUS, status(now))
                .build();
    }

    /** Ignored while a sample runs. The counts follow from the rates at which the port's counters grow. */
    void program(SimPort port, Data<PortSamplesControl> control, double now) {
        if (status(now) != PortSamplesControl.DONE) {
            return;
        }
        programmed = control;
        double tick =
                PortSamplesControl.tickNanos(control(port.number, now), requireNonNull(port.active.speed())) / 1e9;
        begins = now + control.get(PortSamplesControl.START) * tick;
        double seconds = control.get(PortSamplesControl.INTERVAL) * tick;
        ends = begins + seconds;
        for (int i = 0; i < COUNTERS; i++) {
            int quantity = control.getInt(PortSamplesControl.SELECTORS.get(i)) - 1;
            boolean known = quantity >= 0 && quantity < PortSamplesControl.QUANTITIES.size();
            counts[i] = known
                    ? Math.round(seconds
                            * port.counters.perSecond(
                                    PortSamplesControl.QUANTITIES.get(quantity).toString()))
                    : 0;
        }
    }

    Data<PortSamplesResult> result(double now) {
        Data.Builder<PortSamplesResult> result = PortSamplesResult.LAYOUT
                .builder()
                .set(PortSamplesResult.TAG, programmed.get(PortSamplesControl.TAG))
                .set(PortSamplesResult.STATUS, status(now));
        for (int i = 0; i < COUNTERS && status(now) == PortSamplesControl.DONE; i++) {
            Field<PortSamplesResult> field = PortSamplesResult.COUNTERS.get(i);
            result.set(field, Math.min(counts[i], field.max()));
        }
        return result.build();
    }
}
