package org.ibscope.phy.internal.read;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** Bit errors over some time, and whether there were enough bits for a verdict. */
public record ErrorRate(double rate, double errors, double bits, double seconds, boolean isGrowth) {
    /** With no error in this many times the bits that a limit allows one in, the rate is below it with 95% confidence. */
    private static final int ENOUGH = 3;

    /** Each error takes this many times those bits more, for the same confidence. */
    private static final double FOR_EACH_ERROR = 1.5;

    /** One burst can cause several errors, but not this many. */
    private static final int CERTAIN = 30;

    /** A link makes errors while it trains, so its first moments say nothing. */
    private static final double TRAINING_SECONDS = 5, TRAINING_BITS = 1e12;

    /** The device's own rate holds. Where it gives none, the counts do. */
    static ErrorRate total(double rate, double errors, double bits, double seconds) {
        return new ErrorRate(rate > 0 || bits == 0 ? rate : errors / bits, errors, bits, seconds, false);
    }

    /**
     * If the counters were cleared meanwhile, all that they hold is from within the window. Empty if the device gives a rate and no
     * count, since the growth is then unknown.
     */
    Optional<ErrorRate> since(ErrorRate start) {
        if (errors < start.errors || bits < start.bits || seconds < start.seconds) {
            return Optional.of(this);
        }
        if (errors == 0 && count() > 0) {
            return Optional.empty();
        }
        double newErrors = errors - start.errors;
        double newBits = bits - start.bits;
        return Optional.of(new ErrorRate(
                newBits == 0 ? 0 : newErrors / newBits, newErrors, newBits, seconds - start.seconds, true));
    }

    private double count() {
        return errors > 0 ? errors : Math.rint(rate * bits);
    }

    /** Whether the device's clock ran and no bit was counted, or the count is at its maximum. Even an idle link carries bits. */
    public boolean isStuck() {
        return (bits == 0 && seconds >= (isGrowth ? 1 : TRAINING_SECONDS)) || bits >= 0x1p64;
    }

    /** No errors in no bits are not a rate of 0. */
    public boolean isKnown() {
        return bits > 0 || rate > 0;
    }

    /** Whether it covers more than the link's training. */
    public boolean isSettled() {
        return isGrowth || (seconds >= TRAINING_SECONDS && bits >= TRAINING_BITS);
    }

    public boolean isSurelyAtLeast(double limit) {
        return isLikelyAtLeast(limit) && (count() >= CERTAIN || bits * limit >= 1);
    }

    /** One or two errors are chance. */
    public boolean isLikelyAtLeast(double limit) {
        return rate >= limit && isSettled() && count() >= ENOUGH;
    }

    public boolean isSurelyBelow(double limit) {
        return rate < limit && bits >= bitsNeeded(limit);
    }

    /** The one rule for how long a link must be measured. From {@link #CERTAIN} errors on, the rate alone decides. */
    private double bitsNeeded(double limit) {
        return expectedToDisprove(count() < CERTAIN ? count() : 0) / limit;
    }

    /** How many events a rate must predict, for so few as these to disprove it. */
    public static double expectedToDisprove(double events) {
        return ENOUGH + FOR_EACH_ERROR * events;
    }

    /** How much longer it takes to show that the link is below a limit, if no more errors come. */
    public Duration timeLeft(double limit, double bitsPerSecond) {
        double left =
                Math.max((bitsNeeded(limit) - bits) / bitsPerSecond, isSettled() ? 0 : TRAINING_SECONDS - seconds);
        return wholeSeconds(left);
    }

    /** The same for a new measurement. */
    public static Duration timeNeeded(double limit, double bitsPerSecond) {
        return wholeSeconds(ENOUGH / limit / bitsPerSecond);
    }

    /** A quotient such as 1500.0000000000002 is not rounded up. */
    private static Duration wholeSeconds(double seconds) {
        return Duration.ofSeconds(Math.max(1, (int) Math.ceil(seconds - 1e-6)));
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
