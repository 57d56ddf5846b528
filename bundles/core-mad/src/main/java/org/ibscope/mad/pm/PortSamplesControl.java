package org.ibscope.mad.pm;

import static org.ibscope.mad.layout.Format.HEX;

import java.util.List;
import java.util.stream.IntStream;
import org.ibscope.mad.LinkSpeed;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.layout.Field;
import org.ibscope.mad.layout.Layout;

/** Programs a sample: what a port's counters gain within an exact time. An agent runs one at a time. */
public final class PortSamplesControl {
    /** Values of {@link #STATUS}, here and in the result. */
    public static final int DONE = 0, STARTED = 1, RUNNING = 2;
    /** What every agent that samples can count. A selector is the place in this list plus one. */
    public static final List<Counter> QUANTITIES =
            List.of(Counter.XMIT_DATA, Counter.RCV_DATA, Counter.XMIT_PACKETS, Counter.RCV_PACKETS, Counter.XMIT_WAIT);

    public static final Layout<PortSamplesControl> LAYOUT = Layout.pm("PortSamplesControl", 0x10, 80);
    public static final Field<PortSamplesControl> OP_CODE = LAYOUT.field("OpCode", 0, 8, HEX);
    public static final Field<PortSamplesControl> PORT_SELECT = LAYOUT.field("PortSelect", 8, 8);
    public static final Field<PortSamplesControl> TICK = LAYOUT.field("Tick", 16, 8, HEX);
    public static final Field<PortSamplesControl> COUNTER_WIDTH = LAYOUT.field("CounterWidth", 29, 3);
    public static final Field<PortSamplesControl> COUNTER_MASK0 = LAYOUT.field("CounterMask0", 34, 3, HEX);
    public static final Field<PortSamplesControl> COUNTER_MASKS_1_TO_9 = LAYOUT.field("CounterMasks1to9", 37, 27, HEX);
    public static final Field<PortSamplesControl> COUNTER_MASKS_10_TO_14 =
            LAYOUT.field("CounterMasks10to14", 65, 15, HEX);
    public static final Field<PortSamplesControl> MECHANISMS = LAYOUT.field("SampleMechanisms", 80, 8);
    public static final Field<PortSamplesControl> STATUS = LAYOUT.field("SampleStatus", 94, 2);
    public static final Field<PortSamplesControl> OPTION_MASK = LAYOUT.field("OptionMask", 96, 64, HEX);
    public static final Field<PortSamplesControl> VENDOR_MASK = LAYOUT.field("VendorMask", 160, 64, HEX);
    public static final Field<PortSamplesControl> START = LAYOUT.field("SampleStart", 224, 32);
    public static final Field<PortSamplesControl> INTERVAL = LAYOUT.field("SampleInterval", 256, 32);
    public static final Field<PortSamplesControl> TAG = LAYOUT.field("Tag", 288, 16, HEX);
    public static final List<Field<PortSamplesControl>> SELECTORS = LAYOUT.series("CounterSelect", 304, 16, 15, HEX);
    public static final Field<PortSamplesControl> SAMPLES_ONLY_OPTION_MASK =
            LAYOUT.field("SamplesOnlyOptionMask", 576, 64, HEX);

    private PortSamplesControl() {}

    /** The unit of the start and the interval: Tick plus one, times ten bit times of a lane. */
    public static double tickNanos(Data<PortSamplesControl> control, LinkSpeed speed) {
        return (control.get(TICK) + 1) * 10 / speed.signalGbps();
    }

    /** How many counters one sample has. Each has a mask of three bits, which is zero if it is not there. */
    public static int counterCount(Data<PortSamplesControl> control) {
        long masks = (control.get(COUNTER_MASK0) << 42)
                | (control.get(COUNTER_MASKS_1_TO_9) << 15)
                | control.get(COUNTER_MASKS_10_TO_14);
        return (int) IntStream.range(0, SELECTORS.size())
                .takeWhile(i -> ((masks >> (42 - 3 * i)) & 7) != 0)
                .count();
    }

    /** The value at which a sample's counters stick. They are 16 to 32 bits wide. */
    public static long counterMax(Data<PortSamplesControl> control) {
        return (1L << Math.min(32, 16 + 4 * control.get(COUNTER_WIDTH))) - 1;
    }
}
