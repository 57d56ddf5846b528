package org.ibscope.certify.internal;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.ibscope.util.JsonInput;

/** Lengths of time and moments, for people and from the saved progress. */
final class Times {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss z", Locale.ROOT);

    private Times() {}

    /** Rounded up. */
    static long seconds(Duration time) {
        return time.plusMillis(999).toSeconds();
    }

    /** "40 s", "25 min" or "2 h 5 min". */
    static String text(Duration time) {
        long seconds = time.plusMillis(500).toSeconds(), minutes = (seconds + 30) / 60;
        return seconds < 120
                ? seconds + " s"
                : minutes < 120 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    static String text(Instant time) {
        return TIME.format(time.atZone(ZoneId.systemDefault()));
    }

    static Duration longest(Duration one, Duration other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    static Instant instant(JsonInput saved) {
        try {
            return Instant.parse(saved.text());
        } catch (DateTimeParseException e) {
            throw saved.problem("expected a time");
        }
    }
}
