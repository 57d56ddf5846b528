package org.ibscope.jobs.internal.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class JobLogTest {
    @Test
    void markedLinesAreFoundWhereverABlockEnds() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 20; round++) {
            StringBuilder text = new StringBuilder();
            List<String> expected = new ArrayList<>(), found = new ArrayList<>();
            for (int number = 1; number < 3000; number++) {
                String line = "x".repeat(random.nextInt(3) * random.nextInt(200))
                        + List.of("", "MARK", "MARKING", "MARKING é MARKING.").get(random.nextInt(4));
                text.append(number == 1 ? "" : "\n")
                        .append(random.nextInt(500) == 0 ? "#".repeat(200_000) + "\r" : "")
                        .append(line);
                if (line.contains("MARKING")) {
                    expected.add(number + line);
                }
            }
            MarkedLines.read(
                    new ByteArrayInputStream(text.toString().getBytes(UTF_8)),
                    List.of("MARKING"),
                    (line, number) -> found.add(number + line));
            assertThat(found).isEqualTo(expected);
        }
    }

    @Test
    void aResolverThatHangsIsLeftBehind() {
        Semaphore never = new Semaphore(0);
        try {
            assertThat(AddressNames.resolve(
                            List.of("192.0.2.1"),
                            address -> {
                                never.acquireUninterruptibly();
                                return "late";
                            },
                            Duration.ofMillis(10)))
                    .isEmpty();
        } finally {
            never.release();
        }
    }

    @Test
    void aLinkLocalAddressHoldsAGuid() {
        assertThat(AddressNames.portGuid("fe80::a288:c203:10:e00%ib0")
                        .orElseThrow()
                        .value())
                .isEqualTo(0xa088c20300100e00L);
        assertThat(AddressNames.portGuid("192.0.2.1")).isEmpty();
    }

    @Test
    void timesInTheirSpellings() {
        Instant time = Instant.parse("2026-01-02T03:10:12Z");
        assertThat(LogTimes.of("2026-01-02T05:10:12.123+02:00 x")).isEqualTo(time);
        assertThat(LogTimes.of("[" + time.getEpochSecond() + ".977459] x")).isEqualTo(time);
        assertThat(LogTimes.of("Fri Jan  2 03:10:12 2026[1,3]"))
                .isNotNull()
                .isEqualTo(LogTimes.of("[2026-01-02 03:10:12]"));
        assertThat(LogTimes.of("2026-13-45 03:10:12")).isNull();
    }
}
