package org.ibscope.sim.internal;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.stream.IntStream;
import org.ibscope.mad.LinkRate;

/** How the SA compares an MTU, a rate or a packet lifetime: each comes with a selector. */
final class Selectors {
    static final int GREATER = 0, LESS = 1, EXACTLY = 2;
    static final int PACKET_LIFE = 18;

    /** The gigabits a second that each rate code stands for. The codes are not in order. */
    private static final double[] RATES = {
        0, 0, 2.5, 10, 30, 5, 20, 40, 60, 80, 120, 14, 56, 112, 168, 25, 100, 200, 300, 28, 50, 400, 600, 800, 1200
    };

    private Selectors() {}

    /** The code of the highest rate that a link reaches. */
    static int rateCode(LinkRate rate) {
        double gbps = requireNonNull(rate.speed()).gbps()
                * requireNonNull(rate.width()).lanes();
        return IntStream.range(0, RATES.length)
                .filter(code -> RATES[code] <= gbps)
                .boxed()
                .max(Comparator.comparingDouble(code -> RATES[code]))
                .orElseThrow();
    }

    static double gbps(long code) {
        return code < RATES.length ? RATES[(int) code] : Double.MAX_VALUE;
    }

    static boolean accepts(long selector, double wanted, double actual) {
        return switch ((int) selector) {
            case GREATER -> actual > wanted;
            case LESS -> actual < wanted;
            case EXACTLY -> actual == wanted;
            default -> true;
        };
    }
}
