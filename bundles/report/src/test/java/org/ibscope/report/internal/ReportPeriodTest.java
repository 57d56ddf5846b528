package org.ibscope.report.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import org.ibscope.util.TimeRange;
import org.junit.jupiter.api.Test;

class ReportPeriodTest {
    private static final ZonedDateTime NOW = ZonedDateTime.parse("2026-11-03T09:00+01:00[Europe/Berlin]");
    /** Summer time ends in it. */
    private static final TimeRange OCTOBER =
            new TimeRange(Instant.parse("2026-09-30T22:00:00Z"), Instant.parse("2026-10-31T23:00:00Z"));

    @Test
    void aMonthIsTakenAsPeopleTypeIt() {
        for (String typed : List.of(
                "2026-10",
                "2026/10",
                "10/2026",
                "10.2026",
                "October",
                " oct ",
                "OCT 2026",
                "Oct. 2026",
                "October, 2026",
                "oct-2026",
                "2026 Oct",
                "last",
                "last month",
                "Last-Month")) {
            assertThat(ReportPeriod.parse(typed, null, null, NOW)).as(typed).isEqualTo(OCTOBER);
            assertThat(ReportPeriod.parse(null, typed, typed, NOW)).as(typed).isEqualTo(OCTOBER);
        }
        assertThat(ReportPeriod.parse(null, "2026-10-01", "2026-10-31", NOW)).isEqualTo(OCTOBER);
        assertThat(ReportPeriod.parse(null, "2026-10-01", "2026-11-01", NOW)).isEqualTo(OCTOBER);
    }

    @Test
    void itIsNeverInTheFuture() {
        assertThat(ReportPeriod.parse("December", null, null, NOW).since()).isEqualTo("2025-11-30T23:00:00Z");
        assertThat(ReportPeriod.parse("this month", null, null, NOW))
                .isEqualTo(new TimeRange(OCTOBER.until(), NOW.toInstant()));
        assertThatThrownBy(() -> ReportPeriod.parse("2026-12", null, null, NOW)).hasMessageContaining("not begun");
    }

    @Test
    void theDefaultIsThirtyDays() {
        assertThat(ReportPeriod.parse(null, null, null, NOW)).isEqualTo(ReportPeriod.parse(null, "30d", null, NOW));
    }

    @Test
    void whatIsNoMonthIsRefused() {
        for (String typed : List.of("2026-13", "10", "2026", "10/26", "ju", "Octember", "", "30d", "2026-10-05")) {
            assertThatThrownBy(() -> ReportPeriod.parse(typed, null, null, NOW))
                    .as(typed)
                    .hasMessageContaining("is not a month");
        }
        assertThatThrownBy(() -> ReportPeriod.parse("oct", "3d", null, NOW)).hasMessageContaining("either");
        assertThatThrownBy(() -> ReportPeriod.parse(null, "oct", "sept", NOW)).hasMessageContaining("later than");
    }
}
