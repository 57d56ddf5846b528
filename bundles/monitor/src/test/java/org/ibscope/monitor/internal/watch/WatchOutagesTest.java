package org.ibscope.monitor.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ibscope.fabric.PortId;
import org.ibscope.fabric.check.Finding;
import org.ibscope.fabric.check.Severity;
import org.ibscope.mad.Guid;
import org.junit.jupiter.api.Test;

/** One cause is one event. */
class WatchOutagesTest extends WatchFixture {
    private List<String> changes() {
        return events().stream().filter(type -> !type.startsWith("finding-")).toList();
    }

    private void powerCycle() {
        sim.plant("pull s2 5", "pull s2 6", "pull s2 1", "pull s2 2");
        sweep(3);
        sim.plant("plug s2 5", "plug s2 6", "plug s2 1");
        sweep(2);
        sim.plant("plug s2 2");
        sweep(3);
    }

    @Test
    void aPowerCycleIsTwoEventsAndEachCableHasItsOwnDetails() {
        powerCycle();
        assertThat(changes()).containsExactly("switch-down", "switch-up");
        assertThat(events.get(0).message()).isEqualTo("s2 went down or was cut off, with 4 cables and 2 other nodes");
        assertThat(details)
                .filteredOn(event -> event.type().equals("link-down"))
                .hasSize(4);
        assertThat(details).filteredOn(event -> event.type().equals("link-up")).hasSize(4);
        powerCycle();
        assertThat(changes()).containsExactly("switch-down", "switch-up", "switch-down", "switch-up");
    }

    @Test
    void whatASwitchDiscardsWhileItIsAwayIsNoCongestionButWhatItDiscardsLaterIs() {
        sweep(2);
        sim.plant("pull s2 5", "pull s2 6", "pull s2 1", "pull s2 2");
        sweep(3);
        sim.plant("plug s2 5", "plug s2 6", "plug s2 1", "plug s2 2");
        sim.plant("counter s2 5 LinkDownedCounter=0", "counter s2 5 PortXmitDiscards=24");
        sweep(6);
        assertThat(events).noneMatch(event -> event.message().startsWith("congestion"));
        sim.plant("counter s2 5 PortXmitDiscards=50");
        sweep(1);
        assertThat(events).anyMatch(event -> event.message().startsWith("congestion"));
    }

    @Test
    void soIsARebootThatNoScanSawButACableThatFallsAgainIsTold() {
        sim.plant("reboot s2");
        sweep(2);
        assertThat(changes()).containsExactly("switch-down", "switch-up");
        sim.plant("flap s2 5");
        sweep(2);
        assertThat(changes()).containsExactly("switch-down", "switch-up", "link-down", "link-up");
    }

    @Test
    void twoCablesOfASwitchThatStaysUpAreTheirOwnEvents() {
        sim.plant("flap s2 1", "flap s2 2");
        sweep(2);
        assertThat(changes()).containsExactly("link-down", "link-down", "link-up", "link-up");
    }

    @Test
    void aFaultThatWaversIsNewsOnlyWhenItIsWorseThanEverOrHasEased() {
        List<PortId> ports = IntStream.range(1, 9)
                .mapToObj(port -> new PortId(new Guid(1), port))
                .toList();
        Finding grave = new Finding(Severity.ERROR, "grave", "", ports.subList(0, 1));
        Finding wide = new Finding(Severity.WARNING, "wide", "", ports);
        TrackedFinding tracked = new TrackedFinding("check", wide, now);
        Function<IntFunction<Finding>, List<String>> announced = findings -> IntStream.range(0, 30)
                .boxed()
                .flatMap(sweep -> {
                    now += Duration.ofSeconds(10).toNanos();
                    tracked.update(findings.apply(sweep), now);
                    return tracked.announceIfChanged(HOLD, now)
                            ? Stream.of(tracked.announced.message())
                            : Stream.empty();
                })
                .toList();
        assertThat(announced.apply(sweep -> sweep % 2 == 0 ? wide : grave)).containsExactly("grave");
        assertThat(announced.apply(sweep -> wide)).containsExactly("wide");
    }
}
