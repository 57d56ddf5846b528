package org.ibscope.report.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;
import org.jspecify.annotations.Nullable;

/** The time that a report is about, from what the user typed. */
final class ReportPeriod {
    private static final Pattern
            MONTH =
                    Pattern.compile(
                            "(?:(?<before>\\d{4})[-/., ]*)?(?<month>[a-z]{3,}|(?<!\\d)\\d\\d?(?!\\d))[-/., ]*(?<after>\\d{4})?"),
            RELATIVE = Pattern.compile("(last|previous|this|current)([-_ ]?month)?"),
            DATE = Pattern.compile("(\\d{4}-\\d\\d)-(\\d\\d)");

    private ReportPeriod() {}

    /** @throws InputException if the words are no time, or if the time is yet to come */
    static TimeRange parse(@Nullable String month, @Nullable String since, @Nullable String until, ZonedDateTime now) {
        Instant from, to;
        if (month != null) {
            if (since != null || until != null) {
                throw new InputException("give either a month, or --since and --until");
            }
            YearMonth whole = month(month, now)
                    .orElseThrow(
                            () -> new InputException(
                                    Text.quote(month)
                                            + " is not a month such as 2026-12, December, 'Dec 2026' or last. For another time, use --since"));
            from = start(whole, now);
            to = start(whole.plusMonths(1), now);
        } else {
            to = until == null
                    ? now.toInstant()
                    : month(until, now)
                            .or(() -> endedBy(until, now))
                            .map(whole -> start(whole.plusMonths(1), now))
                            .orElseGet(() -> since == null || month(since, now).isPresent()
                                    ? TimeRange.parseTime("until", until, now)
                                    : TimeRange.parse(since, until, now).until());
            from = since == null
                    ? to.minus(Duration.ofDays(30))
                    : month(since, now)
                            .map(whole -> start(whole, now))
                            .orElseGet(() -> TimeRange.parseTime("since", since, now));
        }
        if (!from.isBefore(now.toInstant())) {
            throw new InputException("that time has not begun yet");
        }
        if (!from.isBefore(to)) {
            throw new InputException("--until must be later than --since");
        }
        return new TimeRange(from, to.isAfter(now.toInstant()) ? now.toInstant() : to);
    }

    private static Instant start(YearMonth month, ZonedDateTime now) {
        return month.atDay(1).atStartOfDay(now.getZone()).toInstant();
    }

    /** Whoever reports until the 31st means that day too. */
    private static Optional<YearMonth> endedBy(String text, ZonedDateTime now) {
        Matcher date = DATE.matcher(text.strip());
        return date.matches()
                ? month(date.group(1), now).filter(month -> month.lengthOfMonth() == Integer.parseInt(date.group(2)))
                : Optional.empty();
    }

    /** A name without a year is the last such month that has begun. */
    private static Optional<YearMonth> month(String text, ZonedDateTime now) {
        String words = text.strip().toLowerCase(Locale.ROOT);
        YearMonth current = YearMonth.from(now);
        if (RELATIVE.matcher(words).matches()) {
            return Optional.of(current.minusMonths(words.startsWith("last") || words.startsWith("previous") ? 1 : 0));
        }
        Matcher parts = MONTH.matcher(words);
        if (!parts.matches() || (parts.group("before") != null && parts.group("after") != null)) {
            return Optional.empty();
        }
        String name = parts.group("month"), year = parts.group(parts.group("before") != null ? "before" : "after");
        boolean isNumber = Character.isDigit(name.charAt(0));
        return Stream.of(Month.values())
                .filter(month -> isNumber
                        ? year != null && month.getValue() == Integer.parseInt(name)
                        : month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .map(month -> YearMonth.of(
                        year != null
                                ? Integer.parseInt(year)
                                : now.getYear() - (month.compareTo(now.getMonth()) > 0 ? 1 : 0),
                        month));
    }
}
