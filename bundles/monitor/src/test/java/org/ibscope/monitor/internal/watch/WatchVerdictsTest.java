package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.ibscope.fabric.check.Status;
import org.ibscope.mad.Address;
import org.ibscope.mad.MadSession;
import org.ibscope.mad.Request;
import org.ibscope.mad.SessionOptions;
import org.ibscope.mad.layout.Data;
import org.ibscope.mad.pm.PortCounters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the watch must not pass, and whom its findings name. */
class WatchVerdictsTest extends WatchFixture {
    @Override
    String cables() {
        return "s1:1-h1:1 s2:1-h2:1 s2:2-h3:1 s1:5-s3:1 s2:5-s3:2 s1:6-s4:1 s2:6-s4:2 s1:7-s3:3";
    }

    private Status status(String check) {
        return status.report().outcomes().stream()
                .filter(outcome -> outcome.id().equals(check))
                .findAny()
                .orElseThrow()
                .status();
    }

    /** A switch that reboots begins to count again, so only its neighbours show it. Either may be a cable's first end. */
    @ParameterizedTest
    @CsvSource({"s3, s1 5;s2 5;s1 7", "s1, h1 1;s3 1;s4 1;s3 3"})
    void aSwitchThatKeepsRebootingBetweenSweepsIsOneFinding(String rebooting, String neighbours) {
        for (int times = 1; times <= 3; times++) {
            for (String port : neighbours.split(";", -1)) {
                sim.plant("counter " + port + " LinkDownedCounter=" + times);
            }
            sweep(1);
        }
        assertThat(messages())
                .filteredOn(message -> !message.startsWith("info"))
                .singleElement()
                .asString()
                .startsWith("error link-flapping: " + rebooting + ": ")
                .contains("3 times", "rebooting");
    }

    @Test
    void aFallThatTheEndsShowInDifferentSweepsCountsOnce() {
        for (int times = 1; times <= 2; times++) {
            sim.plant("counter s1 5 LinkDownedCounter=" + times);
            sweep(1);
            sim.plant("counter s3 1 LinkDownedCounter=" + times);
            sweep(2);
        }
        assertThat(events()).filteredOn("link-down"::equals).hasSize(2);
    }

    @Test
    void fallsShowAtOneEndWhileTheOthersCounterIsStuck() {
        sim.plant("counter s1 5 LinkDownedCounter=255");
        restart();
        sim.plant("counter s3 1 LinkDownedCounter=3");
        sweep(1);
        assertThat(findings()).contains("link-flapping");
    }

    @Test
    void aCableThatFellBeforeTheStartIsUnprovenUntilItHasBeenQuiet() throws IOException {
        assertThat(status("link-flapping")).isEqualTo(Status.PASSED);
        sim.plant("flap s1 5 9");
        restart();
        assertThat(status("link-flapping")).isEqualTo(Status.UNPROVEN);
        assertThat(metrics())
                .contains(
                        "ibscope_check_status{check=\"link-flapping\",status=\"unproven\"} 1",
                        "ibscope_check_subjects{check=\"link-flapping\",state=\"unproven\"} 1");
        sweep(7);
        assertThat(status("link-flapping")).isEqualTo(Status.PASSED);
    }

    @Test
    void aFindingStaysOpenWhileItsCounterIsStuck() {
        sim.plant("counter s1 5 PortXmitDiscards=65535");
        sweep(20);
        assertThat(status.open())
                .singleElement()
                .matches(each -> each.check().equals("congestion") && each.isUnknown());
        sim.plant("counter s1 5 PortXmitDiscards=0");
        sweep(8);
        assertThat(status.open()).isEmpty();
    }

    @Test
    void aFaultThatWaitsForItsSecondScanIsNoPass() {
        sim.plant("rate s1 5 1xHDR");
        sweep(1);
        assertThat(status("link-width")).isEqualTo(Status.UNPROVEN);
        sweep(2);
        assertThat(status("link-width")).isEqualTo(Status.FAILED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dead s2", "pull s2 5;pull s2 6"})
    void aDeadLeafsFindingNamesTheHostsThatItCutsOff(String faults) {
        sim.plant(faults.split(";", -1));
        sweep(4);
        assertThat(messages()).singleElement().asString().endsWith("Cut off: h[2-3]");
    }

    @Test
    void aWriteIsFollowedByAScan() {
        long scans = status.scans();
        try (MadSession session = sim.open(SessionOptions.DEFAULT.withWrites())) {
            Data<PortCounters> none = PortCounters.LAYOUT
                    .builder()
                    .set(PortCounters.PORT_SELECT, 1)
                    .build();
            session.write(Request.set(Address.of(session.localPort().lid()), none, 0), any -> false);
        }
        sweep(1);
        assertThat(status.scans()).isEqualTo(scans + 1);
    }
}
