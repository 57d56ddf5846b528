package org.ibscope.health.internal.checks;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.Port;
import org.ibscope.fabric.check.Severity;
import org.ibscope.fabric.hardware.LinkErrors;
import org.ibscope.mad.LinkRate;
import org.ibscope.mad.pm.Counter;
import org.ibscope.pma.Change;
import org.ibscope.pma.CounterValues;
import org.ibscope.util.Text;

/**
 * One error counter of one port that is worth telling of.
 *
 * @param text the counter with its count or rate
 * @param growing whether it grew within a window
 */
record ErrorExcess(Port port, Counter counter, Severity severity, String text, boolean growing) {
    static Stream<ErrorExcess> at(Port port, Counters counters, Thresholds thresholds) {
        CounterValues values = counters.latest().get(port.id());
        return values == null || isClean(values)
                ? Stream.empty()
                : LinkErrors.COUNTERS.stream()
                        .filter(counter -> values.get(counter).orElse(0) != 0)
                        .flatMap(counter ->
                                judge(port, counter, values, counters.change(port.id(), counter), thresholds).stream());
    }

    private static boolean isClean(CounterValues values) {
        for (Counter counter : LinkErrors.COUNTERS) {
            if (values.get(counter).orElse(0) != 0) {
                return false;
            }
        }
        return true;
    }

    private static Optional<ErrorExcess> judge(
            Port port, Counter counter, CounterValues values, Optional<Change> window, Thresholds thresholds) {
        long total = values.get(counter).orElseThrow();
        String count = counter + " " + Long.toUnsignedString(total);
        if (values.isSaturated(counter)) {
            // Its true count is unknown, so only a threshold of "never" passes it.
            return Optional.of(new ErrorExcess(
                            port, counter, Severity.ERROR, count + " (saturated: stuck at its maximum)", false))
                    .filter(any -> thresholds.exceeds(counter, -1, 0));
        }
        if (window.isPresent()) {
            // After a reset, all that it holds is new.
            Change change = window.get().kind() == Change.Kind.RESET
                    ? new Change(
                            counter, Change.Kind.COUNTED, total, window.get().elapsed())
                    : window.get();
            if (change.gain() != 0) {
                return thresholds.exceeds(counter, change.gain(), 0)
                                && change.perSecond().orElse(0) > thresholds.rate(counter, 0)
                        ? Optional.of(growth(port, change, total))
                        : Optional.empty();
            }
        }
        Severity severity = window.isPresent()
                ? Severity.INFO
                : Long.compareUnsigned(total, LinkErrors.grave(counter)) >= 0 ? Severity.ERROR : Severity.WARNING;
        return Optional.of(new ErrorExcess(
                        port,
                        counter,
                        severity,
                        count + (window.isPresent() ? " in total, with none since the reading before" : ""),
                        false))
                .filter(any -> thresholds.exceeds(
                        counter, total, counter == Counter.LINK_DOWNED ? LinkErrors.DOWNS_OF_A_RESTART : 0));
    }

    private static ErrorExcess growth(Port port, Change change, long total) {
        double perSecond = change.perSecond().orElse(0);
        OptionalDouble errorRate =
                change.counter() == Counter.SYMBOL_ERRORS ? bitErrorRate(port, perSecond) : OptionalDouble.empty();
        // One error in a short window says little of its rate.
        boolean grave = change.gain() != 1
                && (errorRate.isPresent()
                        ? errorRate.getAsDouble() >= LinkErrors.BIT_ERROR_RATE
                        : perSecond * 3600 >= LinkErrors.grave(change.counter()));
        String text = String.format(
                Locale.ROOT,
                "%s +%s in %.1f s (%s%s; %s in total)",
                change.counter(),
                Long.toUnsignedString(change.gain()),
                change.elapsed().toMillis() / 1e3,
                Text.scaled(perSecond, "/s").replace(" /", "/"),
                errorRate.isPresent()
                        ? String.format(Locale.ROOT, ", a bit error rate of %.1e", errorRate.getAsDouble())
                        : "",
                Long.toUnsignedString(total));
        return new ErrorExcess(port, change.counter(), grave ? Severity.ERROR : Severity.WARNING, text, true);
    }

    /** A link signals at its full rate even when idle. Each symbol error is taken as one bit, so this is the least it can be. */
    private static OptionalDouble bitErrorRate(Port port, double errorsPerSecond) {
        LinkRate rate = port.rate();
        return Stream.ofNullable(rate)
                .flatMapToDouble(known -> known.signalBytesPerSecond().stream())
                .map(bytes -> errorsPerSecond / bytes / Byte.SIZE)
                .findAny();
    }
}
