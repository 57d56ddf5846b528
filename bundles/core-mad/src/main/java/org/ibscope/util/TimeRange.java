package org.ibscope.util;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The time between --since and --until, both included. */
public record TimeRange(Instant since, Instant until) {
    public static final String
            SINCE_HELP =
                    "From this age or time on: 90m, 12h, 7d, 03:10, '2026-12-26 03:10' or ISO 8601. Local time unless a zone is given.",
            UNTIL_HELP = "Up to this age or time.";

    /** The end of a range that has none. */
    public static final Instant NO_END = Instant.ofEpochMilli(Long.MAX_VALUE);

    private static final Pattern AGE = Pattern.compile("(?i)(\\d{1,6}) ?(s|m|min|h|d|w)");
    private static final Map<String, Integer> SECONDS =
            Map.of("s", 1, "m", 60, "min", 60, "h", 3600, "d", 86_400, "w", 604_800);
    private static final Pattern DATE = Pattern.compile("(?i)(\\d{4}-\\d\\d-\\d\\d)(?:[T ] *(.+))?");
    private static final DateTimeFormatter CLOCK = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][ ][VV][XX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /**
     * Reads both ends. A time without a date is the last such time, but that an {@code until} comes after its {@code since}.
     *
     * @param since null for the beginning
     * @param until null for no end
     * @throws InputException if one is no age or time, or if they are in the wrong order
     */
    public static TimeRange parse(@Nullable String since, @Nullable String until, ZonedDateTime now) {
        Instant from = since == null ? Instant.EPOCH : moment("since", since, now, Instant.MIN);
        Instant to = until == null ? NO_END : moment("until", until, now, from);
        if (to.isBefore(from)) {
            throw new InputException("--until " + Text.quote(String.valueOf(until)) + " is earlier than --since "
                    + Text.quote(String.valueOf(since)));
        }
        return new TimeRange(from, to);
    }

    /** Reads one age or time. {@code option} names it in the error, without its dashes. */
    public static Instant parseTime(String option, String text, ZonedDateTime now) {
        return moment(option, text, now, Instant.MIN);
    }

    /**
     * Reads a length of time, such as 90m, 12h or 7d.
     *
     * @param what names it in the error
     */
    public static Duration parseAge(String what, String text) {
        return age(text)
                .orElseThrow(() -> new InputException(
                        what + " " + Text.quote(text) + " is not a length of time such as 90m, 12h or 7d"));
    }

    private static Optional<Duration> age(String text) {
        Matcher parts = AGE.matcher(text.strip());
        return parts.matches()
                ? Optional.of(Duration.ofSeconds(Long.parseLong(parts.group(1))
                        * Objects.requireNonNull(SECONDS.get(parts.group(2).toLowerCase(Locale.ROOT)))))
                : Optional.empty();
    }

    private static Instant moment(String what, String text, ZonedDateTime now, Instant notBefore) {
        try {
            return age(text).map(now.toInstant()::minus).orElseGet(() -> clockTime(text.strip(), now, notBefore));
        } catch (DateTimeException e) {
            throw new InputException(
                    "--" + what + " " + Text.quote(text)
                            + " is not an age such as 90m, 12h or 7d, or a time such as 03:10 or 2026-12-26 03:10",
                    e);
        }
    }

    private static Instant clockTime(String text, ZonedDateTime now, Instant notBefore) {
        Matcher dated = DATE.matcher(text);
        boolean hasDate = dated.matches();
        TemporalAccessor clock = CLOCK.parse(hasDate ? Objects.requireNonNullElse(dated.group(2), "0:00") : text);
        ZoneId zone = Objects.requireNonNullElse(clock.query(TemporalQueries.zone()), now.getZone());
        ZonedDateTime time = ZonedDateTime.of(
                hasDate
                        ? LocalDate.parse(dated.group(1))
                        : now.withZoneSameInstant(zone).toLocalDate(),
                LocalTime.from(clock),
                zone);
        return (!hasDate && time.isAfter(now) && !time.minusDays(1).toInstant().isBefore(notBefore)
                        ? time.minusDays(1)
                        : time)
                .toInstant();
    }

    public boolean contains(Instant time) {
        return !time.isBefore(since) && !time.isAfter(until);
    }
}
