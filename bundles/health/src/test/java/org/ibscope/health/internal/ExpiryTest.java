package org.ibscope.health.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    @Property(seed = "18", tries = 100)
    void eachSpellingOfADayEndsWithThatDay(@ForAll @IntRange(min = 10_000, max = 40_000) int epochDay) {
        LocalDate day = LocalDate.ofEpochDay(epochDay);
        for (String pattern : List.of("uuuu-MM-dd", "uuuu/M/d", "d.M.uuuu")) {
            String text = day.format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT));
            assertThat(Expiry.parse(text, ZoneId.of("UTC"))).isEqualTo(Instant.ofEpochSecond((epochDay + 1) * 86_400L));
            assertThat(Expiry.parse(text + " 03:00", ZoneId.of("+02:00")))
                    .isEqualTo(Instant.ofEpochSecond(epochDay * 86_400L + 3600));
        }
    }

    @Test
    void whatIsAmbiguousOrMovesIsRefused() {
        Stream.of("01/02/2027", "18:00", "2h", "", "2027-02-30")
                .forEach(text -> assertThatThrownBy(() -> Expiry.parse(text, ZoneId.of("UTC")))
                        .hasMessageContaining("year first"));
    }
}
