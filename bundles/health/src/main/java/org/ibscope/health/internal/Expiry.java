package org.ibscope.health.internal;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibscope.util.InputException;
import org.ibscope.util.Text;
import org.ibscope.util.TimeRange;

/** The end of a line of an --accept file, as in "until 2026-12-31 18:00". */
final class Expiry {
    private static final Pattern DAY_FIRST = Pattern.compile("^(\\d{1,2})\\.(\\d{1,2})\\.(\\d{4})"),
            YEAR_FIRST = Pattern.compile("^(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})");

    private Expiry() {}

    /** A date without a time includes that day. An age or a bare time is refused, since it would move each time that the file is read. */
    static Instant parse(String text, ZoneId zone) {
        Matcher date = YEAR_FIRST.matcher(DAY_FIRST.matcher(text).replaceFirst("$3-$2-$1"));
        if (!date.find()) {
            throw refusal(text);
        }
        String time = text.substring(date.end());
        try {
            LocalDate day = LocalDate.of(
                    Integer.parseInt(date.group(1)), Integer.parseInt(date.group(2)), Integer.parseInt(date.group(3)));
            return time.isBlank()
                    ? day.plusDays(1).atStartOfDay(zone).toInstant()
                    : TimeRange.parseTime("until", day + time, ZonedDateTime.now(zone));
        } catch (DateTimeException | InputException e) {
            throw refusal(text);
        }
    }

    private static InputException refusal(String text) {
        return new InputException(
                "after 'until' expected a date with the year first, such as 2026-12-31 or 2026-12-31 18:00, found "
                        + Text.quote(text));
    }
}
