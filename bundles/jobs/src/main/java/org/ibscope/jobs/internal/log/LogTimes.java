package org.ibscope.jobs.internal.log;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The times that libraries and launchers put before a line. One with no zone is in this host's. */
final class LogTimes {
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}[-/]\\d\\d[-/]\\d\\d)[T ](\\d\\d:\\d\\d:\\d\\d)(?:[.,]\\d+)?(?: ?(Z\\b|UTC|[+-]\\d\\d:?\\d\\d))?"
                    + "|\\[(\\d{10})\\.\\d+\\]"
                    + "|([A-Z][a-z]{2} +\\d\\d? \\d\\d:\\d\\d:\\d\\d \\d{4})");
    private static final DateTimeFormatter CTIME = DateTimeFormatter.ofPattern("MMM d HH:mm:ss uuuu", Locale.US);

    private LogTimes() {}

    static @Nullable Instant of(String line) {
        Matcher time = TIME.matcher(line);
        if (!time.find()) {
            return null;
        }
        if (time.group(4) != null) {
            return Instant.ofEpochSecond(Long.parseLong(time.group(4)));
        }
        try {
            LocalDateTime local = time.group(5) != null
                    ? LocalDateTime.parse(time.group(5).replaceAll(" +", " "), CTIME)
                    : LocalDateTime.parse(time.group(1).replace('/', '-') + "T" + time.group(2));
            return local.atZone(time.group(3) == null ? ZoneId.systemDefault() : ZoneId.of(time.group(3)))
                    .toInstant();
        } catch (DateTimeException e) {
            return null;
        }
    }
}
