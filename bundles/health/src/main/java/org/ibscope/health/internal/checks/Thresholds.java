package org.ibscope.health.internal.checks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.counters.Counters;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Snapshot;
import org.ibscope.fabric.check.Threshold;
import org.ibscope.mad.pm.Counter;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.UserFiles;

/** The counts and rates above which a counter is reported. */
public final class Thresholds {
    private static final Pattern LIMIT = Pattern.compile(
            "(\\w+) *= *(-1|0x\\p{XDigit}{1,16}|\\d{1,20}(?:\\.\\d+)?(?:e\\d{1,2})?) *(?:/ *(s|min|h))?",
            Pattern.CASE_INSENSITIVE);
    private static final Map<String, Integer> SECONDS = Map.of("s", 1, "min", 60, "h", 3600);

    private final Map<Counter, Double> counts = new EnumMap<>(Counter.class);
    private final Map<Counter, Double> rates = new EnumMap<>(Counter.class);

    /** Takes NAME=COUNT and NAME=RATE/UNIT. Of two for one counter, the later holds. */
    Thresholds(List<String> limits) {
        this(limits, List.of());
    }

    /** @param declared the checks' own thresholds. Limits with their names are only tested here */
    public Thresholds(List<String> limits, List<Threshold> declared) {
        for (String limit : limits) {
            try {
                if (declared.stream().noneMatch(own -> own.parse(limit).isPresent())) {
                    add(limit);
                }
            } catch (InputException e) {
                throw declared.isEmpty()
                        ? e
                        : new InputException(
                                e.getMessage() + ". The checks' own thresholds are "
                                        + Text.all(declared.stream()
                                                .map(Threshold::name)
                                                .toList()),
                                e);
            }
        }
    }

    /** The lines of a file, which may be that of ibqueryerrors. */
    public static List<String> lines(Path file, List<Threshold> declared) {
        List<String> lines = new ArrayList<>();
        UserFiles.eachLine(file, line -> {
            String limit = line.replaceFirst("\\s*[#;].*", "");
            if (!limit.isEmpty()) {
                // Parsed here too, so that an error names its line.
                Thresholds unused = new Thresholds(List.of(limit), declared);
                lines.add(limit);
            }
        });
        return lines;
    }

    public static Thresholds of(Snapshot snapshot) {
        return snapshot.settings().parsed("threshold", Thresholds.class).orElseGet(() -> new Thresholds(List.of()));
    }

    private void add(String limit) {
        Matcher parts = LIMIT.matcher(limit.strip().toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            throw new InputException(
                    "expected a threshold such as SymbolErrorCounter=100 or PortRcvErrors=5/min, found "
                            + Text.quote(limit));
        }
        Counter counter = Counter.parse(parts.group(1));
        String number = parts.group(2);
        // As for ibqueryerrors, -1 is never.
        double value = number.equals("-1")
                ? Double.POSITIVE_INFINITY
                : Double.parseDouble(number.startsWith("0x") ? number + "p0" : number);
        if (parts.group(3) == null) {
            counts.put(counter, value);
        } else {
            rates.put(counter, value / requireNonNull(SECONDS.get(parts.group(3))));
        }
    }

    /** Whether an unsigned total, or a gain within a window, is above its threshold. */
    boolean exceeds(Counter counter, long count, double byDefault) {
        return (count < 0 ? count + 0x1p64 : count) > counts.getOrDefault(counter, byDefault);
    }

    /** In counts a second. */
    double rate(Counter counter, double byDefault) {
        return rates.getOrDefault(counter, byDefault);
    }

    /** Whether the user has given a count or a rate for a counter. */
    boolean isSet(Counter counter) {
        return counts.containsKey(counter) || rates.containsKey(counter);
    }

    boolean limitsTotal(Counter counter) {
        return counts.containsKey(counter);
    }

    boolean limitsRate(Counter counter) {
        return rates.containsKey(counter);
    }

    /** Whether the user has turned a counter off with -1. */
    boolean isOff(Counter counter) {
        return Double.isInfinite(counts.getOrDefault(counter, 0.0)) || Double.isInfinite(rate(counter, 0));
    }

    /** Whether any is a rate, which needs a window. */
    public boolean hasRates() {
        return !rates.isEmpty();
    }

    /**
     * A counter with its growth, or without a window its total, if that is above the thresholds. With none set, any growth
     * is, but no total. Data counters count in their own unit here.
     */
    Optional<String> excess(PortId port, Counter counter, Counters counters) {
        long total = counters.total(port, counter).orElse(0);
        if (total == 0) {
            return Optional.empty();
        }
        if (!counters.hasWindow()) {
            boolean isStuck = requireNonNull(counters.latest().get(port)).isSaturated(counter);
            return limitsTotal(counter) && exceeds(counter, isStuck ? -1 : total, 0)
                    ? Optional.of(
                            counter + " " + Long.toUnsignedString(total) + (isStuck ? " (stuck at its maximum)" : ""))
                    : Optional.empty();
        }
        return counters.growth(port, counter)
                .filter(growth -> exceeds(counter, growth.gain(), 0)
                        && growth.gain() * 1e9 / Math.max(1, growth.elapsed().toNanos()) > rate(counter, 0))
                .map(growth -> String.format(
                        Locale.ROOT,
                        "%s +%s in %.1f s",
                        counter,
                        Long.toUnsignedString(growth.gain()),
                        growth.elapsed().toMillis() / 1e3));
    }
}
