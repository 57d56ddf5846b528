package org.ibscope.report.internal;

import java.util.Optional;
import java.util.stream.Stream;
import org.ibscope.subnet.recording.Recording;

/** A kind of reading that tells how good a link is. A higher level is worse. */
enum Signal {
    RAW_BER(1e-10, Double.POSITIVE_INFINITY),
    EFFECTIVE_BER(1e-14, 5e-12),
    SYMBOL_BER(1e-14, 5e-15),
    LIGHT(0, Double.POSITIVE_INFINITY);

    /** Below this a laser is off or a fibre is out, which is an outage and no trend. */
    private static final double DARK_DBM = -25;

    /** Lower rates are all alike. After FEC, they are a few errors in a reading. */
    private final double floor;
    /** The mean above which a cable is among the worst. It is the default of the check. */
    final double limit;

    Signal(double floor, double limit) {
        this.floor = floor;
        this.limit = limit;
    }

    static Optional<Signal> of(Recording.Series series) {
        return series.unit().equals("dbm")
                ? Optional.of(LIGHT)
                : Stream.of(values())
                        .filter(signal ->
                                signal.name().equalsIgnoreCase(series.quantity().replace("_recent", "")))
                        .findFirst();
    }

    /** One level is ten times the errors, or 1 dB less light. */
    double level(double value) {
        return this == LIGHT ? -value : Math.log10(Math.max(floor, value));
    }

    boolean isUsable(Recording.Sample sample) {
        return Double.isFinite(sample.mean()) && (this != LIGHT || sample.low() > DARK_DBM);
    }
}
