package org.ibscope.util;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeRangeTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-12-26T09:00+01:00[Europe/Berlin]");

    @ParameterizedTest
    @CsvSource({
        "90m, 2026-12-26T06:30:00Z",
        "7D, 2026-12-19T08:00:00Z",
        "03:10, 2026-12-26T02:10:00Z",
        "3:10, 2026-12-26T02:10:00Z",
        "23:00, 2026-12-25T22:00:00Z",
        "03:10 UTC, 2026-12-26T03:10:00Z",
        "2026-12-26 03:10, 2026-12-26T02:10:00Z",
        "2026-12-26, 2026-12-25T23:00:00Z",
        "2026-07-01 03:10, 2026-07-01T01:10:00Z",
        "2026-12-26T03:10:05.5Z, 2026-12-26T03:10:05.500Z",
        "2026-12-26T03:10:00+05:30, 2026-12-25T21:40:00Z",
        "2026-12-26t03:10-0800, 2026-12-26T11:10:00Z"
    })
    void anAgeOrATimeIsInLocalTimeUnlessItHasAZone(String text, Instant expected) {
        assertThat(TimeRange.parse(text, null, NOW).since()).isEqualTo(expected);
    }

    @Test
    void anUntilThatIsStillToComeFollowsItsSince() {
        assertThat(TimeRange.parse("08:30", "09:30", NOW).until()).isEqualTo("2026-12-26T08:30:00Z");
        assertThat(TimeRange.parse("22:00", "23:00", NOW).until()).isEqualTo("2026-12-25T22:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({"25:00,", "2026-02-30,", "12/26/2026,", "soon,", "5,", "1h, 2h"})
    void anythingElseIsRefused(String since, String until) {
        assertThatThrownBy(() -> TimeRange.parse(since, until, NOW))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(since);
    }
}
