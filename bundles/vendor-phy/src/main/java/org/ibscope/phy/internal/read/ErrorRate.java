package org.ibscope.phy.internal.read;

import java.util.Locale;

/** Bit errors over some time, and whether there were enough bits for a verdict. */
public record ErrorRate(double rate, double errors, double bits, double seconds, boolean isGrowth) {
    /** With no error in this many times the bits that a limit allows one in, the rate is below it with 95% confidence. */
    private static final int ENOUGH = 3;

    /** One burst can cause several errors, but not this many. */
    private static final int CERTAIN = 30;

    /** A link makes errors while it trains, so its first moments say nothing. */
    private static final double TRAINING_SECONDS = 5, TRAINING_BITS = 1e12;

    /** The device's own rate holds. Where it gives none, the counts do. */
    static ErrorRate total(double rate, double errors, double bits, double seconds) {
        return new ErrorRate(rate > 0 || bits == 0 ? rate : errors / bits, errors, bits, seconds, false);
    }

    /** If the counters were cleared meanwhile, all that they hold is from within the window. */
    ErrorRate since(ErrorRate start) {
        if (errors < start.errors || bits < start.bits || seconds < start.seconds) {
            return this;
        }
        double newErrors = errors - start.errors;
        double newBits = bits - start.bits;
        return new ErrorRate(newBits == 0 ? 0 : newErrors / newBits, newErrors, newBits, seconds - start.seconds, true);
    }

    /** Whether it covers more than the link's training. */
    public boolean isSettled() {
        return isGrowth || (seconds >= TRAINING_SECONDS && bits >= TRAINING_BITS);
    }

    public boolean isSurelyAtLeast(double limit) {
        double count = errors > 0 ? errors : Math.rint(rate * bits);
        return rate >= limit && isSettled() && (count >= CERTAIN || (count >= ENOUGH && bits * limit >= 1));
    }

    public boolean isSurelyBelow(double limit) {
        return rate < limit && bits * limit >= ENOUGH;
    }

    /** How long this link must be measured to show that it is below a limit, in whole minutes. */
    public long secondsNeeded(double limit) {
        return 60 * (long) Math.ceil(ENOUGH / limit / (bits / seconds) / 60);
    }

    /** To two digits: "2e-11", "1.5e-14" or "0". */
    public static String text(double rate) {
        return rate == 0
                ? "0"
                : String.format(Locale.ROOT, "%.1e", rate).replace(".0e", "e").replaceFirst("e\\+?(-?)0?", "e$1");
    }

    /** "10 hours", "25 minutes" or "2 s". */
    public String duration() {
        return seconds >= 172_800
                ? Math.round(seconds / 86_400) + " days"
                : seconds >= 7200
                        ? Math.round(seconds / 3600) + " hours"
                        : seconds >= 120 ? Math.round(seconds / 60) + " minutes" : Math.round(seconds) + " s";
    }
}
